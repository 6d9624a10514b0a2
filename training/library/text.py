"""A workout as text, in intervals.icu's form.

`read` gives a `written.Written`, or raises `written.UnreadableWorkout`, which names the line.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from training.library.repeats import folded
from training.library.roles import Section, roles_of, section_named
from training.library.scale import Scale
from training.library.steps import Session, Step
from training.library.text_line import (
    FIELD,
    FRACTION,
    MAX_LINE,
    NESTED,
    NOTES,
    SETS,
    Line,
    read_line,
)
from training.library.text_step import TIMES, has_target, lengths_in, read_step, write_step
from training.library.written import (
    MAX_CUE,
    Draft,
    UnreadableWorkout,
    Written,
    assemble,
    check_count,
    effort_by_feel,
    repeated,
)
from training.metrics.thresholds import Thresholds
from training.readers.sports import sport_named
from training.sports import CYCLING, PLANNED, RUNNING, SWIMMING, get_sport

MAX_CHARACTERS = 100_000

DAY = re.compile(r"(?i)((mon|tues|wednes|thurs|fri|satur|sun)day|day \d+)\b")
HEADINGS = {"warmup": "Warmup", "main": "Main set", "cooldown": "Cooldown"}


def read(text: str, sport: str = "", thresholds: Thresholds = Thresholds()) -> Written:  # noqa: B008
    """Without a sport, it is taken from the text's targets and words, or else is cycling."""
    if len(text) > MAX_CHARACTERS:
        raise UnreadableWorkout(f"The text is longer than {MAX_CHARACTERS:,} characters.")
    lines = [read_line(number, each) for number, each in enumerate(text.splitlines(), 1)]
    reader = _Reader(sport or _sport_of(lines))
    reader.has_repeats = any(
        TIMES.search(each.text) and not SETS.search(each.text) for each in lines
    )
    for place, line in enumerate(lines):
        try:
            reader.take(line, _steps_below(lines, place))
        except UnreadableWorkout as problem:
            raise UnreadableWorkout(problem.cause, problem.line or line.number) from None
    reader.close()
    if not reader.drafts:
        raise UnreadableWorkout("It has no steps. Write each on a line, as in “- 10m 75%”.")
    return assemble(
        reader.drafts,
        reader.sport,
        thresholds,
        name=reader.name,
        purpose=" ".join(reader.prose),
        notes=reader.notes,
    )


def has_steps(text: str) -> bool:
    """Whether it is meant as a workout, however faulty, and is not a letter or a log."""
    lines = [read_line(0, re.sub(FRACTION, "", raw[:MAX_LINE])) for raw in text.splitlines()[:200]]
    steps = [line for line in lines if line.is_step]
    is_mostly_steps = 2 * len(steps) > sum(bool(line.text) for line in lines) - 2
    # "- 10:00 75%" is no step, but its author is owed the reason.
    timed = [line for line in lines if re.match(r"\d+:\d\d", line.text)]
    is_listed = any(line.has_bullet and has_target(line.text) for line in steps + timed)
    return is_listed or (bool(steps) and is_mostly_steps)


def _steps_below(lines: Sequence[Line], place: int) -> Iterator[Line]:
    """Up to the next line that is neither a step nor blank."""
    for line in (lines[each] for each in range(place + 1, len(lines))):
        if line.text and not line.is_step:
            return
        yield line


def _sport_of(lines: Sequence[Line]) -> str:
    for line in lines:
        if stated := _sport_stated(line):
            return stated
    steps = " ".join(line.text for line in lines if line.is_step).lower()
    title = next((line.text for line in lines if line.text), "")
    named = sport_named(title) if not has_target(title) else ""
    if re.search(r"/ ?100[my]|\bswim|\bcss\b", steps) or named == SWIMMING:
        return SWIMMING
    if re.search(
        r"[\d%] ?((min)? ?/ ?(km|mi)|\(?pace\b)|pace z\d|threshold pace|/\d+m pace", steps
    ):
        return RUNNING
    if re.search(r"\d ?(w|watts|rpm)\b|\bftp\b|free ?ride", steps):
        return CYCLING
    on_foot = re.search(r"\b(run|jog|walk|strides?)\b|\dmtr", steps)
    return named if named in PLANNED else RUNNING if on_foot else CYCLING


def _sport_stated(line: Line) -> str:
    """By "Sport: run", or by a line that is only the sport's name."""
    if (stated := FIELD.fullmatch(line.text)) and stated[1].lower() in ("sport", "type"):
        sport = sport_named(stated[2])
        return sport if get_sport(sport).fit else ""
    is_sport = line.text.lower() in PLANNED and not line.has_bullet
    return line.text.lower() if is_sport else ""


@dataclass
class _Reader:
    sport: str
    name: str = ""
    drafts: list[Draft] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The heading in force, and the steps that have come below it.
    heading: Line | None = None
    section: Section = ""
    block: list[tuple[Line, Draft]] = field(default_factory=list)
    # The line that began the notes, while they last.
    notes_heading: Line | None = None
    has_repeats: bool = False

    @property
    def times(self) -> int | None:
        return self.heading.times if self.heading else None

    def take(self, line: Line, below: Iterator[Line]) -> None:
        if not line.text:
            self._blank(below)
        elif self._is_note(line):
            self._keep(line)
        elif line.is_step and not self._is_title(line):
            self._step(line)
        elif stated := _sport_stated(line):
            if stated != self.sport:
                raise UnreadableWorkout(f"It says {stated}, but the workout is {self.sport}.")
        else:
            self._words(line, [each for each in below if each.text])

    def close(self) -> None:
        drafts, times = [draft for _, draft in self.block], self.times
        if self.heading and times is not None:
            if not drafts:
                raise UnreadableWorkout("This repeat has no steps below it.", self.heading.number)
            drafts = repeated(drafts, times, self.heading.number)
        self.drafts += drafts
        check_count(len(self.drafts), self.block[-1][0].number if self.block else None)
        self.heading, self.section, self.block = None, "", []

    def _is_note(self, line: Line) -> bool:
        if not (self.notes_heading and line.has_bullet):
            return False
        # After the steps, a list that is headed "Notes" is advice, whatever figures it has.
        is_advice = bool(self.drafts) and not self.notes_heading.text.partition(":")[2]
        return is_advice or not (line.is_step and has_target(line.text))

    def _is_title(self, line: Line) -> bool:
        is_first = not (self.name or self.drafts or self.block or self.heading or line.has_bullet)
        is_titled = FIELD.match(line.text) or (SETS.search(line.text) and line.text[0].isalpha())
        return is_first and bool(is_titled) and not section_named(line.text)

    def _blank(self, below: Iterator[Line]) -> None:
        if not self.block:
            return
        if self.heading and self.times and len(self.block) == 1:
            is_spaced = self.block[0][0].number > self.heading.number + 1
            if is_spaced and any(each.text for each in below):
                raise UnreadableWorkout(
                    "Leave no blank line among the steps that are repeated.", self.heading.number
                )
        self.close()

    def _step(self, line: Line) -> None:
        draft = read_step(line.text, self.sport)
        # Steps that are set in below their heading end where the margin comes back.
        if (
            self.heading
            and self.block
            and line.indent <= self.heading.indent < self.block[0][0].indent
        ):
            self.close()
        begins_cooldown = section_named(draft.cue) == "cooldown" != self.section and not draft.role
        if self.times and self.block and begins_cooldown:
            raise UnreadableWorkout("Leave a blank line above it, or it would be repeated.")
        if not draft.target and not draft.by_feel and self.sport != SWIMMING:
            self.notes.append(f"Line {line.number} has no target, so it is done by feel.")
        self.notes_heading = None
        self.block.append((line, replace(draft, section=self.section, line=line.number)))
        check_count(len(self.block))

    def _words(self, line: Line, steps: Sequence[Line]) -> None:
        """A repeat, a heading, the name, or a remark."""
        section, is_remark = section_named(line.text), bool(NOTES.match(line.text))
        is_repeat = line.times is not None
        is_first = not (self.name or self.drafts or self.block or self.heading or self.prose)
        is_heading = bool(section or is_repeat or line.is_marked_heading or line.text[-1] == ":")
        self._check_words(line, steps, is_heading=is_heading, is_first=is_first and not section)
        named = FIELD.fullmatch(line.text)
        if named and named[1].lower() not in ("sport", "type") and not is_repeat:
            self.name = named[2]
            return
        # "Warmup" and then "3x" are one heading.
        inherited = self.section if is_repeat and not self.block else ""
        if self.times and not self.block and not is_heading:
            self._keep(line)
            return
        self.close()
        self.notes_heading = line if is_remark else None
        if section or is_repeat:
            self.heading, self.section = line, section or inherited
            if not steps and not is_repeat and not line.is_marked_heading and line.text[-1] == ".":
                self._keep(line)
        elif is_first and not is_remark and line.text[-1] not in ".:":
            self.name = line.text
        elif not (is_heading and (steps or is_remark)):
            self._keep(line)

    def _check_words(
        self, line: Line, steps: Sequence[Line], *, is_heading: bool, is_first: bool
    ) -> None:
        if NOTES.match(line.text):
            return
        is_next = bool(steps) and steps[0].number == line.number + 1
        if self.heading and self.times:
            if line.times is not None and (not self.block or line.indent > self.heading.indent):
                raise UnreadableWorkout(NESTED)
            if self.block and is_next and not is_heading:
                raise UnreadableWorkout("Is the repeat over? Leave a blank line, or remove this.")
        if line.times is not None and self._looks_back(line, steps[0] if is_next else None):
            raise UnreadableWorkout("Put a repeat above its steps, with a blank line above it.")
        if DAY.match(line.text) and steps and (self.drafts or self.block):
            raise UnreadableWorkout("Another day begins here. Give one workout at a time.")
        sets = SETS.search(line.text)
        stands_for_steps = is_next and not self.has_repeats if is_first else steps or not is_heading
        if sets and stands_for_steps and _most_alike(steps) < int(sets[1]):
            raise UnreadableWorkout(
                f"Put “{sets[1]}x” on a line of its own, and each of its steps on one below."
            )
        if line.has_bullet and not is_heading and not FIELD.match(line.text):
            read_step(line.text, self.sport)
        begins_as_step = section_named(line.text) or line.text[0].isdigit()
        is_step_like = lengths_in(line.text) or has_target(line.text)
        is_title = is_first or line.is_marked_heading or (steps and is_heading)
        if begins_as_step and is_step_like and not is_title:
            raise UnreadableWorkout("If this is a step, write it as in “- 10m 75%”.")

    def _looks_back(self, repeat: Line, next_step: Line | None) -> bool:
        """Whether it may be meant for the steps above it, as "Repeat 4 times" often is."""
        if re.search(r"(?i)\b(above|previous)$|\bthe (above|previous)\b", repeat.text):
            return True
        if not self.block or self.block[-1][0].number != repeat.number - 1:
            return False
        if section_named(repeat.text) or repeat.is_marked_heading or repeat.text[-1] == ":":
            return False
        if not next_step:
            return True
        return "repeat" in repeat.text.lower() and next_step.indent <= repeat.indent

    def _keep(self, line: Line) -> None:
        self.prose.append(line.text)
        if re.search(r"\d", line.text) or TIMES.search(line.text):
            self.notes.append(f"Line {line.number} is kept as a remark, and is not a step.")


def _most_alike(steps: Sequence[Line]) -> int:
    """How many have the commonest length."""
    return max(Counter(lengths_in(step.text)[0][0] for step in steps).values(), default=0)


def write(session: Session) -> str:
    """`read` makes the same steps of it. RPE, the purpose and a gym's sets are not in the form."""
    steps, sport = session.steps, session.sport
    sections: list[Section] = [
        step.role if step.role == "warmup" or step.role == "cooldown" else "main" for step in steps
    ]
    bodies = {step: _body(step, sport) for step in set(steps)}
    as_read = [replace(step, label=read_step(bodies[step], sport).cue) for step in steps]
    lines = [
        # intervals.icu's own word, for the few steps whose place does not show what they are.
        f"- {bodies[step]}" + (f" intensity={_intensity(step)}" if role != step.role else "")
        for step, role in zip(steps, roles_of(as_read, sections, sport), strict=True)
    ]
    blocks = []
    for section, run in groupby(zip(sections, lines, strict=True), key=lambda each: each[0]):
        part = [line for _, line in run]
        for start, size, times in folded(part):
            heading = HEADINGS[section] + (f" {times}x" if times > 1 else "")
            blocks.append("\n".join([heading, *part[start : start + size]]))
    text = "\n\n".join(blocks) + "\n"
    is_plain = _sport_of([read_line(0, each[:MAX_LINE]) for each in lines]) == sport
    return text if is_plain or not sport else f"Sport: {get_sport(sport).label}\n\n{text}"


def _body(step: Step, sport: str) -> str:
    guess = effort_by_feel(
        step.label, 0 if step.metres else step.seconds, Scale(sport, Thresholds())
    )
    is_guess = step.by_feel and not step.given and step.low == step.high == guess
    # As it will be read: a cue from a file may have "4×" or "½" in it.
    cue = FRACTION.sub("", step.label)
    while (plain := read_line(0, f"- {cue}").text[:MAX_CUE]) != cue:
        cue = plain
    step = replace(step, label=cue)
    bare = write_step(step, sport, with_target=False)
    return bare if is_guess and bare.startswith(step.label) else write_step(step, sport)


def _intensity(step: Step) -> str:
    return "active" if step.role == "work" else step.role
