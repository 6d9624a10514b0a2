from dataclasses import replace

import pytest

from training.library import TEMPLATES, Step, Targets, session, targets
from training.metrics.thresholds import Thresholds

KNOWN = Thresholds(ftp=250, lthr=170, pace=300)
STEADY = Step("Tempo", 600, 0.75, 0.90, "work", (5, 6))


def test_a_ride_has_power_and_heart_rate():
    assert targets(STEADY, "cycling", KNOWN) == Targets("188–225 W", "141–160 bpm", None, "RPE 5–6")


def test_a_run_has_pace_and_heart_rate():
    step = replace(STEADY, low=0.94, high=1.0)
    assert targets(step, "running", KNOWN) == Targets(
        None, "163–170 bpm", "5:19–5:00 /km", "RPE 5–6"
    )
    assert targets(step, "running", KNOWN, miles=True).pace == "8:34–8:03 /mi"


def test_a_pace_rounds_up_to_the_next_minute():
    step = replace(STEADY, low=1.0, high=1.0)
    assert targets(step, "running", Thresholds(pace=299.7)).pace == "5:00 /km"


def test_a_ramp_shows_its_direction():
    warmup, *_, cooldown = session("ride_long", 120).steps
    assert targets(warmup, "cycling", KNOWN).power == "125 → 180 W"
    assert targets(cooldown, "cycling", KNOWN).power == "150 → 112 W"


@pytest.mark.parametrize(
    "change", [{"seconds": 30}, {"high": 1.3}, {"by_feel": True}, {"role": "recovery"}]
)
def test_heart_rate_is_left_out_where_it_would_mislead(change):
    assert targets(replace(STEADY, **change), "cycling", KNOWN).heart_rate is None


def test_heart_rate_stays_within_the_maximum():
    step = replace(STEADY, low=1.05, high=1.2)
    assert targets(step, "cycling", replace(KNOWN, max_hr=180)).heart_rate == "175–180 bpm"


def test_a_hill_has_no_pace():
    hill = next(step for step in session("run_hills_10x45", 50).steps if step.role == "work")
    assert targets(hill, "running", KNOWN) == Targets(None, None, None, "RPE 8–9")


def test_the_gym_goes_by_effort_alone():
    assert targets(STEADY, "strength", KNOWN) == Targets(None, None, None, "RPE 5–6")


@pytest.mark.parametrize("key", TEMPLATES)
def test_an_athlete_with_no_thresholds_gets_an_effort_for_every_step(key):
    template = TEMPLATES[key]
    for step in session(key, template.max_minutes).steps:
        given = targets(step, template.sport, Thresholds())
        assert (given.power, given.heart_rate, given.pace) == (None, None, None)
        assert 1 <= step.rpe[0] <= step.rpe[1] <= 10
        assert given.rpe.startswith("RPE ")
