from itertools import pairwise
from pathlib import Path

import pytest

from training.library import EQUIPMENT, TEMPLATES, progression, session, zone
from training.metrics.workouts import KINDS, MAX_MINUTES

EASY = ["recovery", "endurance", "long"]
HARD = {
    "cycling": ["tempo", "sweet_spot", "threshold", "vo2max", "anaerobic", "sprint", "test"],
    "running": ["tempo", "threshold", "vo2max", "sprint", "test"],
    "swimming": ["tempo", "threshold", "test"],
}
HARD_PROGRESSIONS = [(sport, kind) for sport, kinds in HARD.items() for kind in kinds]
PROGRESSIONS = [
    *HARD_PROGRESSIONS,
    *((sport, kind) for sport in HARD for kind in EASY),
    ("strength", "strength"),
    ("mobility", "mobility"),
]
EASY_INTENSITIES = {
    ("cycling", "recovery"): (0.47, 0.53),
    ("cycling", "endurance"): (0.65, 0.72),
    ("cycling", "long"): (0.65, 0.72),
    ("running", "recovery"): (0.53, 0.66),
    ("running", "endurance"): (0.72, 0.79),
    ("running", "long"): (0.72, 0.79),
    ("swimming", "recovery"): (0.54, 0.63),
    ("swimming", "endurance"): (0.60, 0.82),
    ("swimming", "long"): (0.72, 0.82),
    ("strength", "strength"): (0.48, 0.68),
    ("mobility", "mobility"): (0.32, 0.38),
}


def each(test=lambda template: True):
    chosen = [template for template in TEMPLATES.values() if test(template)]
    return pytest.mark.parametrize("template", chosen, ids=lambda template: template.key)


def test_no_key_is_ever_dropped():
    published = (Path(__file__).parent / "keys.txt").read_text().split()
    assert sorted(TEMPLATES) == published
    assert len(published) >= 60


def test_every_workout_is_in_a_progression_or_a_series():
    found = [each for group in PROGRESSIONS for each in progression(*group)]
    assert set(found) == {each for each in TEMPLATES.values() if not each.series}
    assert progression("running", "sweet_spot") == ()


@pytest.mark.parametrize(("sport", "kind"), PROGRESSIONS)
def test_a_progression_starts_with_something_anyone_can_do_anywhere(sport, kind):
    templates = progression(sport, kind)
    assert [template.level for template in templates] == list(range(1, len(templates) + 1))
    assert len({template.name for template in templates}) == len(templates) > 1
    assert (templates[0].equipment, templates[0].indoors, templates[0].outdoors) == ((), True, True)


@each()
def test_it_describes_itself(template):
    assert 1 <= template.min_minutes < template.max_minutes <= MAX_MINUTES
    assert template.indoors or template.outdoors
    assert set(template.equipment) <= set(EQUIPMENT)
    assert template.purpose.endswith(".")
    assert ". " not in template.purpose
    assert template.sport == "strength" or not template.heavy_legs


@each(lambda template: not template.series and template.sport != "swimming")
def test_only_strides_and_openers_go_above_its_zone(template):
    steps = session(template.key, template.max_minutes).steps
    above = [s.seconds for s in steps if zone(s, template.sport) > KINDS[template.kind].zone]
    assert max(above, default=0) <= 30
    assert sum(above) <= 120


@each(lambda t: KINDS[t.kind].hard and t.kind not in ("test", "sprint") and not t.series)
def test_a_hard_workout_reaches_its_zone(template):
    work = [s for s in session(template.key, template.min_minutes).steps if s.role == "work"]
    assert max(zone(step, template.sport) for step in work) == KINDS[template.kind].zone


@each(lambda template: not KINDS[template.kind].hard and not template.series)
def test_an_easy_workout_stays_easy(template):
    least, most = EASY_INTENSITIES[template.sport, template.kind]
    for minutes in range(template.min_minutes, template.max_minutes + 1):
        intensity = (session(template.key, minutes).load / 100 * 60 / minutes) ** 0.5
        assert least <= intensity <= most


@each(lambda template: KINDS[template.kind].hard)
def test_a_hard_workout_is_whole_throughout_its_range(template):
    def efforts(minutes):
        return [s for s in session(template.key, minutes).steps if zone(s, template.sport) > 2]

    assert efforts(template.min_minutes) == efforts(MAX_MINUTES)


@pytest.mark.parametrize(("sport", "kind"), HARD_PROGRESSIONS)
def test_load_rises_with_level(sport, kind):
    loads = [session(each.key, each.min_minutes).load for each in progression(sport, kind)]
    assert all(lower < higher for lower, higher in pairwise(loads))


@pytest.mark.parametrize(("sport", "kind"), [p for p in HARD_PROGRESSIONS if p[1] != "test"])
def test_the_first_level_fits_in_half_an_hour(sport, kind):
    assert 20 <= progression(sport, kind)[0].min_minutes <= 30


@pytest.mark.parametrize(("sport", "longest"), [("cycling", 360), ("running", 180)])
def test_there_is_an_easy_workout_of_every_length(sport, longest):
    easy = [template for kind in EASY for template in progression(sport, kind)]
    covered = {m for each in easy for m in range(each.min_minutes, each.max_minutes + 1)}
    assert covered == set(range(15, longest + 1))


@pytest.mark.parametrize("equipment", [(), ("dumbbells",), ("barbell",)])
def test_strength_can_load_or_spare_the_legs_with_any_equipment(equipment):
    usable = [each for each in progression("strength", "strength") if each.equipment == equipment]
    assert {each.heavy_legs for each in usable} == {True, False}
