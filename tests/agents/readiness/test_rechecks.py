import datetime as dt

import pytest

from agents.planning import outcomes
from agents.readiness.current import current_call
from tests.rider import csv


@pytest.fixture
def called(rider):
    rider.workout = rider.plan("vo2max", 75)
    rider.slept(hrv=60, resting_hr=50)
    rider.tick()
    return rider


def arrives(rider, time, **values):
    rider.go_to(time)
    rider.upload(csv([{"date": rider.day(), **values}]))
    rider.work()
    return current_call(rider.athlete, rider.day()).decision.verdict


def test_inside_the_window_new_data_changes_the_call(called):
    assert arrives(called, "12:00", hrv=36, resting_hr=60) == "MODIFY"
    assert (called.gates(), called.athlete.changes.count()) == ([], 1)


def test_early_data_waits_for_the_window_to_open(called):
    assert arrives(called, "08:12", hrv=36, resting_hr=60) == "GO"
    assert called.log()[-1].summary == "Not re-checked at 08:12, which is outside 10:00–17:00."
    called.plan("endurance", 60, offset=3)
    called.work()
    assert (called.gates(), called.athlete.changes.count()) == (["outside_window"], 0)

    called.go_to("10:00")
    called.tick()
    assert called.log("recheck")[-1].outcome["verdict"] == "MODIFY"
    assert called.athlete.changes.count() == 1


def test_late_data_is_held_back_and_the_window_is_a_setting(called):
    assert arrives(called, "17:30", hrv=36, resting_hr=60) == "GO"
    called.set(recheck_until=dt.time(19))
    called.work()
    assert (called.gates(), called.athlete.changes.count()) == (["outside_window"], 1)


def test_no_material_change_is_named_once(called):
    assert arrives(called, "12:00", hrv=58) == arrives(called, "13:00", hrv=57) == "GO"
    assert called.gates() == ["no_material_change"]


def test_a_finished_workout_is_named(called):
    outcomes.mark_done(called.athlete, called.workout.pk, 75, None, called.origin)
    assert arrives(called, "12:00", hrv=36, resting_hr=60) == "GO"
    assert called.gates() == ["workout_done"]


@pytest.mark.parametrize("time", ["08:12", "21:00"])
@pytest.mark.parametrize("values", [{"sleep_hours": 3}, {"sick": "yes"}], ids=str)
def test_a_signal_that_the_call_lacked_or_a_symptom_counts_at_any_hour(called, time, values):
    assert arrives(called, time, **values) != "GO"
    assert called.gates() == []


def test_a_check_in_counts_at_any_hour(called):
    called.go_to("21:00")
    called.check_in(fatigue=5)
    called.work()
    assert called.log("recheck")[-1].outcome["verdict"] == "MODIFY"
