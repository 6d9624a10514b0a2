"""A bad day can settle a borderline call for the evening, and does nothing else."""

import datetime as dt

import pytest

from agents.readiness.inputs.records import Records
from agents.readiness.inputs.snapshots import Snapshots
from tests.agents.services.wearables import connected, sync, wear
from tests.fakes.oura import FakeOura


@pytest.fixture
def oura(outside, rider):
    oura = connected(rider, outside, FakeOura())
    rider.use_mode("auto")
    wear(rider, oura)
    for ago in range(1, 15):
        oura.stress(rider.day(-ago), 60 + ago)
    rider.plan("threshold", 90, time=dt.time(18, 30))
    return oura


def morning(rider, oura, temperature=0.6):
    oura.night(rider.day(), temperature=temperature)
    sync(rider, oura)
    rider.run()
    assert rider.decision().verdict == "GO"


def stressed(rider, oura, minutes, at):
    rider.go_to(at)
    oura.stress(rider.day(), minutes)
    sync(rider, oura)
    rider.work()
    return rider.decision().verdict


def test_a_bad_day_shortens_the_evening_and_it_stays_so(rider, oura):
    morning(rider, oura)
    fetches = len(rider.log("sync"))
    assert stressed(rider, oura, 200, "11:00") == "GO"
    assert stressed(rider, oura, 90, "12:30") == "GO"
    assert stressed(rider, oura, 260, "16:00") == "MODIFY"
    assert rider.athlete.workouts.get().minutes < 90
    assert "260 min" in rider.log("recheck")[-1].text()

    assert stressed(rider, oura, 30, "16:30") == "MODIFY"
    rider.go_to("18:00")
    rider.check_in(soreness=1, fatigue=2)
    rider.work()
    assert rider.decision().verdict == "MODIFY"
    assert len(rider.log("sync")) == fetches


def test_alone_it_changes_nothing(rider, oura):
    morning(rider, oura, temperature=0)
    assert stressed(rider, oura, 600, "16:00") == "GO"


@pytest.mark.parametrize("why", ["trained", "too late"])
def test_what_training_or_the_evening_adds_is_not_read(rider, oura, why):
    morning(rider, oura)
    if why == "trained":
        rider.rode([40], until=0)
    assert stressed(rider, oura, 400, "16:00" if why == "trained" else "21:00") == "GO"
    rider.check_in(soreness=1, fatigue=2)
    rider.work()
    assert rider.decision().verdict == "GO"


def test_a_long_nap_counts_and_the_night_stays_as_it_was(rider, oura):
    morning(rider, oura)
    for hours in (0.5, 1):
        oura.sleep(rider.day(), hours, hrv=20, kind="sleep")
    assert stressed(rider, oura, None, "15:00") == "MODIFY"
    seen = {each.key: each.value for each in rider.decision().signals}
    assert (seen["nap_minutes"], seen["sleep_hours"], seen["hrv"]) == (90, 7.5, 60)


def test_a_backtests_morning_does_not_know_how_the_day_went(rider, oura):
    morning(rider, oura)
    stressed(rider, oura, 400, "16:00")
    day = rider.day()
    assert "stressed_minutes" not in Snapshots(Records(rider.athlete, day, day)).on(day).wellness
