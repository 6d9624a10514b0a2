from itertools import pairwise

import pytest

from training import library
from training.library.difficulty import difficulty
from training.library.variations import with_variations
from training.metrics.workouts import Prescription
from training.pairing.intervals import is_work
from training.prescribing import prescribe

SERIES = [
    *(("cycling", kind) for kind in ("tempo", "sweet_spot", "threshold", "vo2max", "anaerobic")),
    *(("running", kind) for kind in ("tempo", "threshold", "vo2max")),
]


@pytest.mark.parametrize(("sport", "kind"), SERIES)
def test_each_is_what_its_name_says_and_the_steps_between_them_are_fine(sport, kind):
    found = with_variations(sport, kind)
    for each in (each for each in found if "+" in each.key):
        workout = prescribe(each, each.min_minutes)
        count, seconds = map(int, each.key.partition("+")[2].split("x"))
        assert [s.seconds for s in workout.session.steps if is_work(s, sport)] == [seconds] * count
        assert (
            f" {count} × " in each.name and Prescription(**workout.as_json()).load == workout.load
        )
    points = sorted(difficulty(prescribe(each, each.max_minutes)) for each in found)
    assert max(b - a for a, b in pairwise(points) if b <= 8) <= 1.1
    assert len({each.name for each in found}) == len(found)


def test_more_repeats_and_longer_ones_are_harder_and_every_workout_has_a_difficulty():
    def points(shape):
        return difficulty(prescribe(library.find(f"ride_threshold_3x10+{shape}"), 120))

    assert points("2x600") < points("3x600") < points("3x720") < points("4x720")
    for each in library.TEMPLATES.values():
        assert bool(difficulty(prescribe(each, each.max_minutes))) == (each.kind != "test")


@pytest.mark.parametrize("key", ["ride_vo2_30_30+3x60", "nothing+3x60", "ride_tempo_3x8+0x60"])
def test_a_key_that_makes_no_workout_finds_none(key):
    assert library.find(key) is None
