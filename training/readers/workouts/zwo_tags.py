"""Parses ZWO as loosely as Zwift does, which an XML parser would not.

Published files have names in any case, a bare & or < in their words, and attributes run together.
"""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from training.library.written import UnreadableWorkout
from training.readers.tables.cells import quoted

MAX_TAGS = 10_000
ABOUT = {"name", "n", "description", "sporttype", "durationtype", "ftpoverride"}
ABOUT |= {"thresholdsecperkm"}
STEPS = {"warmup", "cooldown", "ramp", "steadystate", "solidstate", "intervalst"}
STEPS |= {"freeride", "freerun", "maxeffort"}
# A program that prints floats gives a tiny one an exponent.
NUMBER = re.compile(
    r"((?:\d{1,9}(?:[.,]\d*)?|\.\d+)(?:[eE](?:-\d{1,3}|\+?0{0,2}\d))?)(%?)", re.ASCII
)
CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)


@dataclass
class Tag:
    """Its name and its attributes' names are in lower case."""

    name: str
    attributes: dict[str, str]
    line: int | None
    # Within a step, as most messages are.
    is_inner: bool = False
    has_steps: bool = False

    def number(self, name: str) -> float | None:
        if not (value := self.attributes.get(name)):
            return None
        is_grouped = "duration" in name and re.fullmatch(r"\d+,\d{3}", value)
        if is_grouped or not (found := NUMBER.fullmatch(value)):
            raise UnreadableWorkout(f"Its {name}, {quoted(value)}, is not a number.", self.line)
        return float(found[1].replace(",", ".")) / (100 if found[2] else 1)


@dataclass
class Document:
    about: dict[str, str] = field(default_factory=dict)
    # Everything within <workout>, in order.
    tags: list[Tag] = field(default_factory=list)


def parse(text: str) -> Document:
    parser = _Parser()
    text = CDATA.sub(lambda found: found[1].replace("&", "&amp;").replace("<", "&lt;"), text)
    if text.count("<") > 2 * MAX_TAGS:
        raise UnreadableWorkout(f"A workout file can have {MAX_TAGS:,} elements at most.")
    # Never closed: what is left over at the end is no tag, and searching it for one is slow.
    parser.feed(re.sub(r"\r\n?", "\n", text).replace("<![", "&lt;!["))
    if not parser.workouts:
        raise UnreadableWorkout("It is not a Zwift workout: it has no <workout> element.")
    if parser.is_in_workout:
        raise UnreadableWorkout("The file is cut short or damaged: its <workout> never ends.")
    about = parser.document.about
    return Document({name: words.strip() for name, words in about.items()}, parser.document.tags)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.document, self.workouts, self.is_in_workout = Document(), 0, False
        self.field = ""
        self.open: Tag | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        name, line = tag.rpartition(":")[2], self.getpos()[0]
        if name == "workout":
            if self.document.tags:
                raise UnreadableWorkout("A file can hold only one workout.", line)
            self.workouts, self.is_in_workout = self.workouts + 1, True
        elif self.is_in_workout:
            self._add(Tag(name, {key: (value or "").strip() for key, value in attrs}, line))
        elif name in STEPS and attrs:
            raise UnreadableWorkout("This step is outside the <workout> element.", line)
        elif name in ABOUT and name not in self.document.about:
            self.field, self.document.about[name] = name, ""

    def handle_endtag(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if name == "workout":
            self.is_in_workout = False
        elif name == self.field:
            self.field = ""
        elif self.open and name == self.open.name:
            self.open = None

    def handle_data(self, data: str) -> None:
        if self.field and not self.is_in_workout:
            self.document.about[self.field] += data
        elif self.is_in_workout and re.search(r"(?i)duration\s*=", data):
            raise UnreadableWorkout("This step's tag is damaged.", self.getpos()[0])

    def _add(self, tag: Tag) -> None:
        self.document.tags.append(tag)
        if self.open and tag.name in STEPS:
            self.open.has_steps = True
        tag.is_inner = bool(self.open and self.open.name in STEPS and tag.name not in STEPS)
        if not tag.is_inner:
            self.open = tag
