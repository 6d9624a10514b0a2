"""A workout comes back from each format with whatever that format can hold."""

import random
from itertools import permutations

import pytest
from fastcrc import crc16

from training.library import TEMPLATES, session, text
from training.library.files import available, workout_file
from training.library.swims import USUAL_PACE
from training.metrics.thresholds import Thresholds
from training.readers.records import UnreadableFile
from training.readers.workout_formats import workout_format
from training.readers.workouts import read_workout
from training.sports import get_sport

OWN = Thresholds(ftp=250, lthr=170, max_hr=200, pace=240, swim_pace=USUAL_PACE)
FORMATS = ("txt", "zwo", "fit", "mrc", "erg")
# Whole watts, percents and seconds of a swim's pace.
ROUNDING = 0.0051


def saved(fmt, workout):
    if fmt == "txt":
        return text.write(workout).encode()
    return workout_file(fmt, "Mine", workout, OWN)


def opened(fmt, data):
    name = f"mine.{fmt}"
    return read_workout(workout_format(data, name) or "text", data, name, OWN).written[0].session


def held(fmt, step, sport):
    """What the format has a place for."""
    kept = {"label": step.label.replace("–", "-"), "seconds": step.seconds}
    if fmt in ("txt", "fit"):
        kept["metres"] = step.metres
    if fmt == "txt":
        kept["role"] = step.role
    if fmt in ("mrc", "erg"):
        return kept | {"start": step.start, "end": step.end}
    if fmt == "fit" and get_sport(sport).in_gym:
        return kept
    kept |= {"by_feel": step.by_feel, "cadence": str(step.cadence)}
    if fmt == "txt" or not step.by_feel:
        kept |= {"low": step.low, "high": step.high}
        kept |= {"start": step.start} if fmt != "fit" else {}
    if fmt in ("txt", "fit") and step.metres:
        # They are worked out afresh, from the distance and the target.
        del kept["seconds"]
    return kept


def assert_same(fmt, before, after):
    assert after.sport == before.sport
    assert [held(fmt, step, after.sport) for step in after.steps] == [
        pytest.approx(held(fmt, step, before.sport), abs=ROUNDING) for step in before.steps
    ], fmt


@pytest.mark.parametrize("key", TEMPLATES)
def test_every_library_workout_comes_back(key):
    workout = session(key, TEMPLATES[key].max_minutes)
    for fmt in ("txt", *available(workout, OWN)):
        assert_same(fmt, workout, opened(fmt, saved(fmt, workout)))
    assert [step.seconds for step in opened("txt", saved("txt", workout)).steps] == [
        pytest.approx(step.seconds, abs=1 if step.metres else 0) for step in workout.steps
    ]


def invented(rng):
    def step():
        low = rng.randint(30, 160)
        high = low + rng.choice((0, 4, 10))
        target = rng.choice(
            (f"{low}-{high}%", f"ramp {low}-{high + 6}%", f"ramp {high + 6}-{low}%")
        )
        cadence = rng.choice(("", "", "90rpm", "95-105rpm"))
        cue = rng.choice(("", "Côte & <go>", "Sit tall"))
        return (
            f"- {cue} {rng.randint(20, 400)}s {rng.choice((target,) * 5 + ('freeride',))} {cadence}"
        )

    blocks = [
        "\n".join([f"{rng.choice((1, 3, 12))}x", *(step() for _ in range(rng.randint(1, 3)))])
        for _ in range(3)
    ]
    return text.read("\n\n".join(blocks), "cycling", OWN).session


@pytest.mark.parametrize(("first", "second"), list(permutations(FORMATS, 2)))
def test_what_one_format_held_survives_another(first, second):
    rng = random.Random(first + second)
    for _ in range(5):
        original = invented(rng)
        between = opened(first, saved(first, original))
        assert_same(first, original, between)
        assert_same(second, between, opened(second, saved(second, between)))


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at, source = rng.randrange(len(data)), rng.randrange(len(data))
        odd = rng.choice(
            (b"0", b"-", b".", b"999999", b"\n", b" ", b"%", b"x", b"\xff", b"<", b"nan")
        )
        piece = rng.choice((odd, data[source : source + rng.randint(1, 40)], rng.randbytes(1)))
        data[at : at + rng.choice((0, len(piece), 5))] = piece
    return bytes(data)


def with_checksum(data, original):
    """Or else a FIT file would be refused before its steps are read."""
    body = original[:14] + data[14 : len(original) - 2].ljust(len(original) - 16, b"\0")
    return body + crc16.arc(body).to_bytes(2, "little")


@pytest.mark.parametrize("fmt", FORMATS)
def test_a_damaged_file_is_refused_or_read_into_steps_that_can_be_saved(fmt):
    rng, outcomes = random.Random(fmt), set()
    samples = [saved(fmt, session(key, 45)) for key in ("ride_sprint_4x10", "ride_tempo_2x20")]
    samples.append(saved(fmt, invented(rng)))
    if fmt in ("txt", "fit"):
        samples.append(saved(fmt, session("swim_threshold_8x100", 30)))
    for _ in range(150):
        data = damaged(sample := rng.choice(samples), rng)
        try:
            workout = opened(fmt, with_checksum(data, sample) if fmt == "fit" else data)
        except UnreadableFile as refusal:
            assert str(refusal).endswith((".", "?"))
            outcomes.add("refused")
            continue
        outcomes.add("read")
        for other in ("txt", *available(workout, OWN)):
            assert saved(other, workout)
        assert len(opened("txt", saved("txt", workout)).steps) == len(workout.steps)
    assert outcomes == {"read", "refused"}
