"""Zwift's workout XML, in which each element of <workout> is a step or a repeated pair."""

import re
from dataclasses import dataclass, field, replace
from operator import attrgetter

from training.library.files.zwo import RACE_SPEEDS
from training.library.roles import Section
from training.library.steps import Target
from training.library.written import (
    MOST_CADENCE,
    MOST_POWER,
    Draft,
    UnreadableWorkout,
    Written,
    assemble,
    check_count,
    repeated,
)
from training.metrics.thresholds import Thresholds
from training.readers.sports import sport_named
from training.readers.tables.cells import quoted
from training.readers.workouts.cues import Message, with_cues
from training.readers.workouts.zwo_tags import Document, Tag, parse
from training.sports import CYCLING, RUNNING, get_sport

RAMPS = ("warmup", "cooldown", "ramp")
STEADY, FREE = ("steadystate", "solidstate"), ("freeride", "freerun", "maxeffort")
MESSAGES = ("textevent", "textnotification")
QUARTER_MILE_M = 402.336
CADENCE = re.compile(r"(\d{1,3})(?:\.\d*)?(?: ?- ?(\d{1,3}))?(?: ?rpm)?", re.ASCII | re.IGNORECASE)
TEST = re.compile(r"(?i)\b(ftp|ramp|step|power|min\w*) test\b")


def read(text: str, thresholds: Thresholds) -> Written:
    document = parse(text)
    about = document.about
    # TrainingPeaks gives a run its threshold pace, and then goes by that and by time.
    has_pace = bool(about.get("thresholdsecperkm", "").strip("0."))
    sport = sport_named(about.get("sporttype") or (RUNNING if has_pace else CYCLING))
    if not get_sport(sport).fit:
        raise UnreadableWorkout(f"The sport {quoted(about['sporttype'])} is not known.")
    reader = _Reader(_fixed_ftp(about) if sport == CYCLING else 0)
    reader.by_race = sport == RUNNING and not has_pace
    reader.by_distance = _is_by_distance(document, reader.by_race, reader.notes)
    for tag in document.tags:
        reader.take(tag)
    drafts = with_cues(reader.with_ends(), reader.messages, reader.notes)
    name, purpose = about.get("name") or about.get("n", ""), about.get("description", "")
    purpose = "" if purpose == name else purpose
    if TEST.search(name):
        drafts = _with_test(drafts)
    return assemble(
        drafts,
        sport,
        thresholds,
        name=name,
        purpose=purpose,
        notes=reader.notes,
        assumed_ftp=reader.fixed_ftp,
    )


def _fixed_ftp(about: dict[str, str]) -> int:
    """With one, Zwift asks for the same watts of every rider."""
    return round(Tag("", about, None).number("ftpoverride") or 0)


def _with_test(drafts: list[Draft]) -> list[Draft]:
    """Zwift's editor cannot mark a test, so its users leave it as the longest free ride."""
    longest = max(
        (each for each in drafts if not each.target), key=attrgetter("seconds"), default=None
    )
    return [
        replace(each, cue=f"Test: {each.cue}".rstrip(": "))
        if each is longest and "test" not in each.cue.lower()
        else each
        for each in drafts
    ]


def _is_by_distance(document: Document, is_zwift_run: bool, notes: list[str]) -> bool:
    if stated := document.about.get("durationtype", "").lower():
        if stated not in ("time", "distance"):
            raise UnreadableWorkout(f"Its durationType is {quoted(stated)}, not time or distance.")
        return stated == "distance"
    if not is_zwift_run:
        return False
    if any("distoffset" in tag.attributes for tag in document.tags):
        return True
    # Zwift's older runs are in metres, and those of other programs in seconds.
    lengths = [
        round(length)
        for tag in document.tags
        if tag.name not in MESSAGES
        for name in ("duration", "onduration", "offduration")
        if (length := tag.number(name))
    ]
    as_metres = sum(not n % 100 or (n + 2) % (QUARTER_MILE_M / 2) < 4 for n in lengths)
    by_distance = as_metres > sum(not n % 15 for n in lengths)
    unit, other = ("metres", "time") if by_distance else ("seconds", "distance")
    notes.append(
        f"Its lengths have no unit, and were read as {unit}. "
        f"If that is wrong, add <durationType>{other}</durationType>."
    )
    return by_distance


@dataclass
class _Reader:
    fixed_ftp: int
    by_distance: bool = False
    by_race: bool = False
    drafts: list[Draft] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Where the latest element began and ended.
    start: int = 0
    end: int = 0

    def take(self, tag: Tag) -> None:
        if tag.name in MESSAGES:
            self._message(tag)
        elif drafts := self._steps(tag):
            self.drafts += drafts
            check_count(len(self.drafts), tag.line)
            self.start = self.end
            self.end += sum(draft.seconds or draft.metres for draft in drafts)

    def with_ends(self) -> list[Draft]:
        """Zwift's editor calls any rising ramp a Warmup and any falling one a Cooldown."""
        sections = [draft.section for draft in self.drafts]
        first = next((n for n, each in enumerate(sections) if each != "warmup"), len(sections))
        last = max((n for n, each in enumerate(sections) if each != "cooldown"), default=-1)
        drafts = [
            replace(draft, section="") if first <= place <= last else draft
            for place, draft in enumerate(self.drafts)
        ]
        if drafts and drafts[-1].section == "cooldown":
            # Its older files give a cool-down's ends in the order of their names.
            drafts[-1] = replace(drafts[-1], falls=True)
        return drafts

    def _message(self, tag: Tag) -> None:
        offset = tag.attributes.get("timeoffset") or tag.attributes.get("distoffset") or "0"
        words = tag.attributes.get("message") or tag.attributes.get("text")
        if words and (at := re.match(r"\d{1,9}", offset)):
            self.messages.append(Message(int(at[0]) + self.start * tag.is_inner, words))

    def _steps(self, tag: Tag) -> list[Draft]:
        if tag.name == "restday":
            raise UnreadableWorkout("It is a rest day, which has no steps.")
        if tag.name == "intervalst":
            on = self._step(tag, "onduration", "on", self._cadence(tag))
            resting = self._cadence(tag, "cadenceresting")
            has_rest = tag.attributes.keys() & {"offduration", "offpower"}
            off = self._step(tag, "offduration", "off", resting) if has_rest else []
            times = tag.number("repeat")
            if times is not None and times % 1:
                raise UnreadableWorkout("Repeat must be a whole number.", tag.line)
            return repeated(on + off, 1 if times is None else int(times), tag.line)
        if tag.name in RAMPS + STEADY + FREE:
            times = tag.number("repeat") or 1
            step = self._step(tag, "duration", "", self._cadence(tag))
            return repeated(step, int(times), tag.line)
        is_step = tag.attributes.keys() & {"duration", "onduration", "repeat", "power"}
        if tag.name != "gameplayevent" and (is_step or tag.has_steps) and not tag.is_inner:
            raise UnreadableWorkout(f"A step called {quoted(tag.name)} is not known.", tag.line)
        return []

    def _step(
        self, tag: Tag, lasting: str, side: str, cadence: tuple[int, int] | None
    ) -> list[Draft]:
        """Empty if it lasts no time, as the rest of a single effort may."""
        if (length := tag.number(lasting)) is None:
            raise UnreadableWorkout(f"This step has no {lasting}.", tag.line)
        if not (whole := round(length)):
            return []
        sections: dict[str, Section] = {"warmup": "warmup", "cooldown": "cooldown"}
        draft = Draft(
            seconds=0 if self.by_distance else whole,
            metres=whole if self.by_distance else 0,
            cadence=cadence,
            section=sections.get(tag.name, ""),
            line=tag.line,
        )
        if tag.name in FREE:
            cue = "FTP test" if tag.attributes.get("ftptest") == "1" else ""
            return [replace(draft, cue="All out" if tag.name == "maxeffort" else cue)]
        if ends := self._ends(tag, side):
            low, high = (round((self.fixed_ftp or 100) * end, 2) for end in sorted(ends))
            target = Target("watts" if self.fixed_ftp else "percent", low, high)
            is_ramp = tag.name in RAMPS
            return [replace(draft, target=target, ramp=is_ramp, falls=ends[0] > ends[1])]
        if zone := tag.number(f"power{side}zone") or tag.number("zone"):
            return [replace(draft, target=Target("zone", zone, zone))]
        self.notes.append(f"Line {tag.line} has no target, so it is done by feel.")
        return [draft]

    def _ends(self, tag: Tag, side: str) -> tuple[float, float] | None:
        """PowerLow is where a ramp starts, even on the way down. Elsewhere the two are a range."""
        names = (f"{side}power", f"power{side}low", f"power{side}high")
        power, first, last = given = [tag.number(name) for name in names]
        if not any(given):
            given.append(tag.number("target"))
        if not (known := [each for each in given if each is not None]):
            return None
        if max(known) > MOST_POWER:
            raise UnreadableWorkout(
                f"A power is a fraction of FTP, such as 0.75, and {max(known):g} is not.", tag.line
            )
        ends = (power or max(known),) * 2
        if first is not None and last is not None:
            is_range = first and last and (not power or abs(first + last - 2 * power) < 0.002)
            if is_range or (tag.name in RAMPS and (first or last)):
                ends = first, last
        speed = self._race_speed(tag)
        return ends[0] * speed, ends[1] * speed

    def _race_speed(self, tag: Tag) -> float:
        # Zwift's editor leaves any number here when no race was chosen.
        if not self.by_race or (race := tag.attributes.get("pace")) not in RACE_SPEEDS:
            return 1
        self.notes.append("Its targets go by race paces, which were estimated from threshold pace.")
        return RACE_SPEEDS[race]

    def _cadence(self, tag: Tag, name: str = "cadence") -> tuple[int, int] | None:
        """It is only advice, so a faulty one does not cost the workout."""
        usual, low, high = (self._rpm(tag, name + end) for end in ("", "low", "high"))
        known = low + high if low and high else usual + low + high
        return (min(known), max(known)) if known else None

    def _rpm(self, tag: Tag, name: str) -> list[int]:
        found = CADENCE.fullmatch(given := tag.attributes.get(name) or "0")
        ends = [int(each) for each in found.groups() if each] if found else []
        if not ends or max(ends) > MOST_CADENCE:
            self.notes.append(f"Left out the cadence {quoted(given)}, which is not understood.")
            return []
        return [each for each in ends if each]
