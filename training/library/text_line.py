"""One line of the text form, rid of what word processors and chat models add to it."""

import re
import unicodedata
from dataclasses import dataclass

from training.library.text_step import COUNTS, TIMES, has_target, lengths_in
from training.library.written import UnreadableWorkout

MAX_LINE = 1000
NESTED = "Repeats do not nest. Write the set out each time."

PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("×✕✖", "x")
    | dict.fromkeys("’‘′", "'")
    | dict.fromkeys("”“″", '"')
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad`\\", "")
    | {"→": "->"}
)
BULLET = re.compile(r"[-•◦▪‣·●]\s*|[*+]\s+|\d{1,3}[.)]\s+")
FRACTION = re.compile("[¼-¾⅐-⅞]")
RULE = re.compile(r"\s*(```.*|~~~.*|[-=_*\s]*)")
# A count and a length, as in "Threshold 3x10". It is a title, and repeats nothing.
SETS = re.compile(
    r"(?<![\w.])(\d{1,6})(?: ?x ?(?!\(\d+ ?min\w*( total)?\))\(?\d"
    r"| (?:intervals|efforts)\b| (?:sets|rounds) of (?!the following)[a-z])",
    re.IGNORECASE,
)
UNCLEAR_COUNT = re.compile(r"(?i)\d(?:[-.,]| (?:to|or) )\d+ ?(?:x|times|rounds|reps|sets)\b")
FIELD = re.compile(r"(name|title|workout|workout name|sport|type)\s*:\s*(.+)", re.IGNORECASE)
NOTES = re.compile(r"((coach\S* )?(notes?|tips?)|description|purpose|goal|summary|total)\b", re.I)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    indent: int = 0
    has_bullet: bool = False
    is_marked_heading: bool = False

    @property
    def times(self) -> int | None:
        if self.is_sentence or NOTES.match(self.text):
            return None
        if UNCLEAR_COUNT.search(self.text):
            raise UnreadableWorkout("Give one whole number of repeats, as in “4x”.", self.number)
        if SETS.search(self.text) or not (found := list(TIMES.finditer(self.text))):
            return None
        if len(found) > 1:
            raise UnreadableWorkout(NESTED, self.number)
        figure = next(filter(None, found[0].groups())).lower()
        return None if self.is_step else COUNTS.get(figure) or int(figure)

    @property
    def is_sentence(self) -> bool:
        """Such as "You will do 3 rounds today.", which tells of a repeat and does not give one."""
        is_order = re.match(r"(?i)(then,? )?(repeat|do)\b", self.text)
        return self.text.endswith((".", "!")) and self.text.count(" ") > 3 and not is_order

    @property
    def is_step(self) -> bool:
        """Bullets are lost in copying, so a length with a target is a step even without one."""
        if self.is_marked_heading or not lengths_in(self.text):
            return False
        return self.has_bullet or (has_target(self.text) and not NOTES.match(self.text))


def read_line(number: int, raw: str) -> Line:
    if len(raw) > MAX_LINE:
        raise UnreadableWorkout(f"It is longer than {MAX_LINE:,} characters.", number)
    if RULE.fullmatch(raw):
        return Line(number, "")
    if FRACTION.search(raw):
        raise UnreadableWorkout("Write a fraction as a decimal, as in 1.5km.", number)
    raw = unicodedata.normalize("NFKC", raw.translate(PLAIN)).replace("''", '"').expandtabs(4)
    # Within an emoji or a Persian word, a joiner belongs.
    raw = re.sub(r"^(> ?)+|(?<![^\0-\x7f])[\u200c\u200d]+", "", raw)
    # A Cyrillic keyboard's x looks the same.
    text = re.sub(r"(?<=\d)( ?)[\u0445\u0425]\b", r"\1x", " ".join(raw.split()))
    bullet = BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    # After a bullet, "#1" or "#hills" is a cue.
    is_marked = not bullet and text.startswith("#")
    text = text.lstrip("# ") if is_marked else text
    text = re.sub(r"^([^*]*\d) ?\*$", r"\1x", text)
    text = re.sub(r"(?<!\d)\*|\*(?!\d)|(?<!\w)_+|_+(?!\w)", "", text).strip()
    return Line(number, text, len(raw) - len(raw.lstrip()), bool(bullet), is_marked)
