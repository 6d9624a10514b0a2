"""A FIT workout: a file_id, a workout, and a workout_step for each step."""

import struct
import zlib
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from fastcrc import crc16

from training.library import targeting
from training.library.repeats import Block, folded
from training.library.steps import Exercise, Session, Step
from training.metrics.thresholds import Thresholds
from training.sports import get_sport

PROTOCOL_VERSION, PROFILE_VERSION = 0x10, 2100
FILE_ID, WORKOUT, WORKOUT_STEP = 0, 26, 27
WORKOUT_FILE, DEVELOPMENT_MANUFACTURER = 5, 255
START_OF_2020, YEAR_S = 946_771_200, 365 * 86_400
TIMED, DISTANCE, REPEAT = 0, 1, 6
# Garmin's devices take no more.
MOST_STEPS = 50
LAP_SWIMMING, RESTING = 17, 1
SPEED, HEART_RATE, OPEN, CADENCE, POWER = 0, 1, 2, 3, 4
# Below these offsets, a target is read as a percentage of FTP or of maximum heart rate.
WATTS_OFFSET, BPM_OFFSET = 1000, 100
INTENSITIES = {"work": 0, "warmup": 2, "cooldown": 3, "recovery": 4}


class Type(NamedTuple):
    code: int
    format: str


ENUM, UINT16, UINT32, UINT32Z = Type(0, "B"), Type(0x84, "H"), Type(0x86, "I"), Type(0x8C, "I")
TEXT_BYTES = 80
TEXT = Type(7, f"{TEXT_BYTES}s")


class Field(NamedTuple):
    number: int
    type: Type
    value: int | bytes


Row = tuple[Field, ...]


def write(name: str, sport: str, session: Session, thresholds: Thresholds) -> bytes:
    exercises = {exercise.name: exercise for exercise in session.exercises}
    steps = [_step(step, exercises.get(step.label), sport, thresholds) for step in session.steps]
    rows = [[Field(254, UINT16, index), *row] for index, row in enumerate(_with_repeats(steps))]
    body = _messages(WORKOUT, [_workout(name, sport, session, len(rows))])
    body += _messages(WORKOUT_STEP, rows)
    body = _messages(FILE_ID, [_file_id(body)]) + body
    header = struct.pack("<BBHI4s", 14, PROTOCOL_VERSION, PROFILE_VERSION, len(body), b".FIT")
    return _with_checksum(_with_checksum(header) + body)


def _with_repeats(steps: Sequence[Row]) -> list[Row]:
    """Only where they are needed, since not every program that reads FIT knows them."""
    rows: list[Row] = []
    for start, size, times in (
        folded(steps) if len(steps) > MOST_STEPS else [Block(0, len(steps), 1)]
    ):
        first = len(rows)
        rows += steps[start : start + size]
        if times > 1:
            rows.append(
                (
                    Field(1, ENUM, REPEAT),
                    Field(2, UINT32, first),
                    Field(3, ENUM, OPEN),
                    Field(4, UINT32, times),
                )
            )
    return rows


def _file_id(content: bytes) -> list[Field]:
    """Serial number and time tell a device which file this is, so both follow from the content."""
    digest = zlib.crc32(content)
    return [
        Field(0, ENUM, WORKOUT_FILE),
        Field(1, UINT16, DEVELOPMENT_MANUFACTURER),
        Field(2, UINT16, 0),
        Field(3, UINT32Z, digest or 1),
        Field(4, UINT32, START_OF_2020 + digest % YEAR_S),
    ]


def _workout(name: str, sport: str, session: Session, steps: int) -> list[Field]:
    main, sub = get_sport(sport).fit or (0, 0)
    return [
        Field(4, ENUM, main),
        # With no pool length, a watch uses the one that it is set to.
        Field(11, ENUM, LAP_SWIMMING if session.metres else sub),
        Field(6, UINT16, steps),
        Field(8, TEXT, _text(name)),
    ]


def _step(step: Step, exercise: Exercise | None, sport: str, thresholds: Thresholds) -> Row:
    target, low, high = _target(step, sport, thresholds)
    aim = targeting.targets(step, sport, thresholds)
    notes = f"{aim.pace}, {aim.rpe}" if step.metres and aim.pace else aim.rpe
    if exercise:
        notes = f"{exercise.sets} × {exercise.reps}. {exercise.effort}"
    return (
        Field(0, TEXT, _text(step.label)),
        Field(1, ENUM, DISTANCE if step.metres else TIMED),
        # In centimetres, or milliseconds.
        Field(2, UINT32, 100 * step.metres or 1000 * step.seconds),
        Field(3, ENUM, target),
        # No zone: the range that follows applies.
        Field(4, UINT32, 0),
        Field(5, UINT32, low),
        Field(6, UINT32, high),
        Field(7, ENUM, INTENSITIES[step.role] if step.high else RESTING),
        Field(8, TEXT, _text(notes)),
        *_second_target(step, target),
    )


def _second_target(step: Step, first: int) -> Row:
    if not step.cadence or first == CADENCE:
        return ()
    low, high = step.cadence
    return (
        Field(19, ENUM, CADENCE),
        Field(20, UINT32, 0),
        Field(21, UINT32, low),
        Field(22, UINT32, high),
    )


def _target(step: Step, sport: str, thresholds: Thresholds) -> tuple[int, int, int]:
    unaimed = (CADENCE, *step.cadence) if step.cadence else (OPEN, 0, 0)
    # A watch cannot hold a swimmer to a pace within a length, so that goes in the notes.
    if step.by_feel or (step.metres and get_sport(sport).under_water):
        return unaimed
    if watts := targeting.watts(step, sport, thresholds):
        return POWER, watts[0] + WATTS_OFFSET, watts[1] + WATTS_OFFSET
    if speed := targeting.metres_per_second(step, sport, thresholds):
        return SPEED, round(1000 * speed[0]), round(1000 * speed[1])
    if bpm := targeting.beats_per_minute(step, sport, thresholds):
        return HEART_RATE, bpm[0] + BPM_OFFSET, bpm[1] + BPM_OFFSET
    return unaimed


def _messages(number: int, rows: Sequence[Sequence[Field]]) -> bytes:
    runs = groupby(rows, key=lambda row: [field.number for field in row])
    return b"".join(_alike(number, list(run)) for _, run in runs)


def _alike(number: int, rows: Sequence[Sequence[Field]]) -> bytes:
    """One definition, and then the rows, which all have the same fields."""
    fields = rows[0]
    definition = struct.pack("<BBBHB", 0x40, 0, 0, number, len(fields)) + b"".join(
        bytes((field.number, struct.calcsize(f"<{field.type.format}"), field.type.code))
        for field in fields
    )
    layout = struct.Struct("<B" + "".join(field.type.format for field in fields))
    return definition + b"".join(layout.pack(0, *(field.value for field in row)) for row in rows)


def _text(text: str) -> bytes:
    """Cut between characters, with room left for the closing NUL."""
    return text.encode()[: TEXT_BYTES - 1].decode(errors="ignore").encode()


def _with_checksum(data: bytes) -> bytes:
    return data + struct.pack("<H", crc16.arc(data))
