"""ERG and MRC: points of minutes and of watts or percent, joined by straight lines."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from training.library.steps import Target, Unit
from training.library.written import (
    MAX_NAME,
    Draft,
    UnreadableWorkout,
    Written,
    assemble,
    check_count,
)
from training.metrics.thresholds import Thresholds
from training.readers.tables.cells import quoted
from training.readers.workouts.cues import Message, with_cues
from training.sports import CYCLING

SECTION = re.compile(r"\W*\[\s*([a-z ]+?)\s*\]\W*", re.IGNORECASE)
COLUMNS = re.compile(r"\W*(minutes|seconds)\W+(watts?|percent\w*|ftp)\b", re.IGNORECASE)
NUMBER = re.compile(r"\d{1,9}(?:[.,]\d*)?|\.\d+", re.ASCII)
LAP = re.compile(r"(\S+)\s+lap\b(.*)", re.IGNORECASE)
# TrainerRoad's Workout Creator leaves these in every file.
PLACEHOLDERS = ("a description", "blah.mrc", "blah.erg", "none")
# It also follows a title with the intensity, the load and the author's number.
FIGURES = re.compile(r",[\d.]+,\d+\. Created by \d+\.$")
LONGEST_LINE = 2000
# Some writers never give one time twice, so a jump takes them a hundredth of a minute or a second.
LONGEST_JUMP_S = 1.25
LEAST_FTP, MOST_FTP = 30, 700

Lines = list[tuple[int, str]]


class Point(NamedTuple):
    seconds: float
    value: float
    unit: Unit
    line: int


def read(text: str, extension: str, thresholds: Thresholds) -> Written:
    sections, notes = _sections(text), list[str]()
    if "course data" not in sections:
        raise UnreadableWorkout("It is not an ERG or MRC workout: it has no [COURSE DATA].")
    if list(sections)[-1] == "course data":
        notes.append("It has no [END COURSE DATA], so it may be cut short. Check its length.")
    header = _header(sections["course header"])
    per_row, unit = _columns(sections, extension, notes)
    points, laps = _points(sections["course data"], per_row, unit)
    if any(point.unit == "watts" for point in points) and (ftp := _ftp(header)):
        points = [
            each._replace(value=100 * each.value / ftp, unit="percent")
            if each.unit == "watts"
            else each
            for each in points
        ]
        if thresholds.ftp and round(thresholds.ftp) != round(ftp):
            notes.append(f"It was written for an FTP of {ftp:g} W, and is scaled to yours.")
    elif points and max(point.value for point in points) < 5:
        raise UnreadableWorkout("Its targets are all below 5. Write 75 for 75% of FTP.")
    drafts = with_cues(_drafts(points), [*laps, *_messages(sections["course text"])], notes)
    name, purpose = _name_and_purpose(header)
    return assemble(drafts, CYCLING, thresholds, name=name, purpose=purpose, notes=notes)


def _sections(text: str) -> defaultdict[str, Lines]:
    sections: defaultdict[str, Lines] = defaultdict(list)
    name = "course header"
    for number, raw in enumerate(text.splitlines(), 1):
        line = raw[:LONGEST_LINE].replace("\ufeff", "").replace("\u200b", "").strip()
        if found := SECTION.fullmatch(" ".join(line.split())):
            name = found[1].lower()
            if name == "course data" and sections.get(name):
                raise UnreadableWorkout("A file can hold only one workout.", number)
            sections[name] = sections.pop(name, [])
        elif name == "end course data" and len(NUMBER.findall(line)) == len(line.split()) == 2:
            raise UnreadableWorkout("This point comes after [END COURSE DATA].", number)
        elif line:
            sections[name].append((number, line))
    return sections


def _header(rows: Lines) -> dict[str, str]:
    pairs = (line.partition("=") for _, line in rows if line[0] != ";")
    fields = [(key.strip().lower(), _unquoted(value)) for key, equals, value in pairs if equals]
    # A long description is given a line at a time.
    description = " ".join(FIGURES.sub("", words) for key, words in fields if key == "description")
    return dict(fields, description=description)


def _columns(sections: dict[str, Lines], extension: str, notes: list[str]) -> tuple[int, Unit]:
    """The seconds in a unit of the first column, and the unit of the second."""
    for name in ("course header", "end course header", "course data"):
        for number, line in sections[name]:
            if found := COLUMNS.match(line):
                unit: Unit = "watts" if found[2].lower().startswith("watt") else "percent"
                return 60 if found[1].lower() == "minutes" else 1, unit
            if re.match(r"(?i)\W*(minutes|seconds|hours|distance|miles|km)\s+\w[^=]*$", line):
                raise UnreadableWorkout(
                    f"Its columns are {quoted(line)}, not minutes and watts or percent.",
                    number,
                )
    if extension not in ("erg", "mrc"):
        raise UnreadableWorkout("Its header needs a line MINUTES WATTS or MINUTES PERCENT.")
    unit = "watts" if extension == "erg" else "percent"
    notes.append(f"Its header names no columns, so they were read as minutes and {unit}.")
    return 60, unit


def _ftp(header: dict[str, str]) -> float:
    """That of the rider whom the watts were written for, or 0."""
    given = re.sub(r"(?i)\s*w(atts)?$", "", header.get("ftp", "")) or "0"
    if not NUMBER.fullmatch(given) or (
        (ftp := _number(given)) and not LEAST_FTP <= ftp <= MOST_FTP
    ):
        raise UnreadableWorkout(
            f"Its FTP, {quoted(given)}, is not from {LEAST_FTP} to {MOST_FTP} W."
        )
    return ftp


def _points(rows: Lines, per_row: int, unit: Unit) -> tuple[list[Point], list[Message]]:
    points: list[Point] = []
    laps = []
    for number, row in rows:
        if row.startswith((";", "#", "//")) or COLUMNS.match(row):
            continue
        if (lap := LAP.fullmatch(row)) and NUMBER.fullmatch(lap[1]):
            laps += [Message(round(per_row * _number(lap[1])), lap[2])] * bool(lap[2])
            continue
        cells = [cell.strip('",') for cell in re.split(r"[\s;]+", row.replace(" %", "%"))]
        if len(cells) == 1 and row.count(",") == 1:
            cells = [cell.strip('"') for cell in cells[0].split(",")]
        time, value = [*cells, ""][:2]
        if not (NUMBER.fullmatch(time) and NUMBER.fullmatch(value.removesuffix("%"))):
            raise UnreadableWorkout(f"{quoted(row)} is not a time and a target.", number)
        seconds, before = per_row * _number(time), points[-1].seconds if points else 0
        if seconds < before - LONGEST_JUMP_S:
            raise UnreadableWorkout("Its time is earlier than that of the line above.", number)
        its_unit = "percent" if value.endswith("%") else unit
        points.append(Point(max(seconds, before), _number(value.rstrip("%")), its_unit, number))
    return points, laps


def _drafts(points: list[Point]) -> list[Draft]:
    if points and points[0].seconds:
        points = [points[0]._replace(seconds=0), *points]
    drafts = []
    for start, end in _lines(points):
        if start.unit != end.unit:
            raise UnreadableWorkout("A step cannot run from watts to percent.", end.line)
        # Rounded at its ends, so that no error builds up.
        if seconds := round(end.seconds) - round(start.seconds):
            low, high = sorted((round(start.value, 2), round(end.value, 2)))
            target, falls = Target(start.unit, low, high), start.value > end.value
            drafts.append(Draft(seconds, target=target, ramp=True, falls=falls, line=end.line))
            check_count(len(drafts), end.line)
    return drafts


def _lines(points: list[Point]) -> Iterator[tuple[Point, Point]]:
    """The ends of each step. Along a level, only a point that is given twice parts two."""
    corners = [
        point
        for before, point, after in zip([None, *points], points, [*points[1:], None], strict=False)
        if not (before and after and _is_midway(before, point, after))
    ]
    lines = list(pairwise(corners))
    lengths = [0, *(end.seconds - start.seconds for start, end in lines), 0]
    early = None
    for place, (start, end) in enumerate(lines):
        before, length, after = lengths[place : place + 3]
        if length <= LONGEST_JUMP_S < min(before, after):
            early = start.seconds
        elif length:
            yield start if early is None else start._replace(seconds=early), end
            early = None


def _is_midway(before: Point, point: Point, after: Point) -> bool:
    is_level = before.value == point.value == after.value
    return is_level and before.seconds < point.seconds < after.seconds


def _messages(rows: Lines) -> Iterator[Message]:
    """Each is its second, its words, and numbers for how it is shown."""
    for _, row in rows:
        time, *cells = row.split("\t") if "\t" in row else row.split(maxsplit=1)
        words = next((cell for cell in cells if not cell.strip().isdigit()), "")
        if words and NUMBER.fullmatch(time.strip()):
            yield Message(_number(time), words if "\t" in row else re.sub(r" \d+$", "", words))


def _name_and_purpose(header: dict[str, str]) -> tuple[str, str]:
    """Most writers put the title in DESCRIPTION, and some in FILE NAME."""
    description, file_name = (
        "" if (words := header.get(key, "")).lower() in PLACEHOLDERS else words
        for key in ("description", "file name")
    )
    is_title = not re.search(r"(?i)\.(erg|mrc|txt)$", file_name)
    name = header.get("name") or (file_name if is_title else "")
    name = name or (description if len(description) <= MAX_NAME else "")
    return name, "" if description == name else description


def _unquoted(value: str) -> str:
    return re.sub(r'^"([^"]*)"$', r"\1", value.strip())


def _number(text: str) -> float:
    return float(text.replace(",", "."))
