from itertools import combinations

import pytest

from agents.readiness.rules.caps import Cap, capped
from agents.readiness.rules.policy import Policy
from training.library import TEMPLATES
from training.metrics.workouts import KINDS, Prescription
from training.prescribing import prescribe

CAPS = {
    cap.kind: cap
    for cap in (
        Cap("rest", 0, 0, ()),
        Cap("illness", 1, 1, ()),
        Cap("low_readiness", 0.5, 2, ()),
        Cap("priority_week", 0.6, None, ()),
        Cap("dip", 0.7, None, ()),
        Cap("fatigue", 1, 2, ()),
        Cap("deep_fatigue", 1, 2, ()),
        Cap("efficiency", 0.8, None, ()),
        Cap("comeback", 0.5, 3, ()),
    )
}


@pytest.mark.parametrize(
    ("cap", "planned", "allowed"),
    [
        ("fatigue", ("vo2max", 75), ("recovery", 45)),
        ("fatigue", ("threshold", 30), ("recovery", 30)),
        ("fatigue", ("endurance", 120), ("endurance", 120)),
        ("fatigue", ("strength", 60), ("strength", 60)),
        ("low_readiness", ("sweet_spot", 90), ("recovery", 45)),
        ("low_readiness", ("strength", 60), ("mobility", 30)),
        ("low_readiness", ("long", 240), ("long", 120)),
        ("low_readiness", ("recovery", 60), ("recovery", 60)),
        ("dip", ("vo2max", 100), ("vo2max", 70)),
        ("low_readiness", ("long", 100), ("endurance", 50)),
        ("dip", ("test", 60), ("endurance", 40)),
        ("dip", ("tempo", 15), ("tempo", 15)),
        ("priority_week", ("vo2max", 100), ("vo2max", 60)),
        ("illness", ("endurance", 90), ("recovery", 30)),
        ("rest", ("mobility", 20), ("rest", 0)),
    ],
)
def test_what_a_cap_makes_of_a_workout(cap, planned, allowed):
    assert capped(Prescription(*planned), [CAPS[cap]], Policy())[0] == Prescription(*allowed)


@pytest.mark.parametrize("kind", KINDS)
def test_no_caps_ever_make_a_workout_longer_or_harder_or_add_up(kind):
    for minutes in [0] if kind == "rest" else [1, 19, 23, 45, 61, 400]:
        planned = Prescription(kind, minutes)
        for caps in combinations(CAPS.values(), 2):
            allowed, _ = capped(planned, caps, Policy())
            assert allowed.minutes <= planned.minutes
            assert allowed.zone <= planned.zone
            assert allowed.load <= planned.load
            assert allowed in [capped(planned, [cap], Policy())[0] for cap in caps]


def test_a_cap_on_intensity_takes_the_hard_work_out_of_a_long_or_easy_session():
    with_efforts = [w for t in TEMPLATES.values() if (w := prescribe(t, t.min_minutes)).has_efforts]
    keys = {each.template for each in with_efforts}
    assert keys >= {"ride_long_surges_4", "run_long_race_pace_2x8", "swim_endurance_100s"}
    assert "run_endurance_strides" not in keys
    for planned in with_efforts:
        for cap in ("low_readiness", "fatigue", "deep_fatigue"):
            allowed, _ = capped(planned, [CAPS[cap]], Policy())
            assert allowed.sport == planned.sport and not (allowed.has_efforts or allowed.is_hard)
        assert capped(planned, [CAPS["dip"]], Policy())[0].minutes <= planned.minutes


def test_no_cap_makes_a_library_workout_longer_or_heavier():
    for template in TEMPLATES.values():
        for minutes in (template.min_minutes, template.max_minutes):
            planned = prescribe(template, minutes)
            for cap in CAPS.values():
                allowed, _ = capped(planned, [cap], Policy())
                assert allowed.minutes <= planned.minutes
                assert allowed.load <= planned.load
                assert allowed.kind == "rest" or allowed.template in TEMPLATES
