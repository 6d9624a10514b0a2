import datetime as dt

import pytest

from tests.agents.services.wearables import USUAL, connected, connection_of, stored, sync
from tests.fakes.whoop import FakeWhoop


@pytest.fixture
def whoop(outside, rider):
    return connected(rider, outside, FakeWhoop())


@pytest.mark.parametrize("offset", ["Z", "+13:00", "-10:00", "+05:45"])
@pytest.mark.parametrize("unticked", [set(), {"read:sleep"}], ids=["by sleep", "by cycle"])
def test_a_night_belongs_to_the_local_day_of_waking(rider, whoop, offset, unticked):
    whoop.offset, whoop.unticked = offset, unticked
    whoop.connect(rider)
    whoop.night(rider.day(-5), hrv=61.2345)
    sync(rider, whoop)
    assert (rider.athlete.wellness.count(), stored(rider, -5)["hrv"]) == (1, 61.2)


def test_naps_count_apart_and_a_second_shorter_sleep_is_left_out(rider, whoop):
    whoop.night(rider.day(), temperature=1.5)
    morning = dt.datetime.combine(rider.day(), dt.time(6), dt.UTC)
    whoop.sleep(morning, morning + dt.timedelta(hours=2), 2)
    whoop.sleep(morning + dt.timedelta(hours=3), morning + dt.timedelta(hours=12), 9, nap=True)
    sync(rider, whoop)
    assert stored(rider) == {**USUAL, "nap_minutes": 540}


def test_only_a_scored_night_counts_and_it_stands_while_it_is_scored_again(rider, whoop):
    whoop.night(rider.day(-1))
    for state, expected in [
        ("PENDING_SCORE", None),
        ("SCORED", USUAL),
        ("PENDING_SCORE", USUAL),
        ("UNSCORABLE", None),
    ]:
        whoop.night(rider.day(), state=state)
        sync(rider, whoop)
        assert stored(rider) == expected


def test_while_calibrating_the_score_is_left_out(rider, whoop):
    whoop.night(rider.day(), readiness=20, calibrating=True)
    sync(rider, whoop)
    assert set(stored(rider)) == {"hrv", "resting_hr", "sleep_hours"}


@pytest.mark.parametrize(
    ("unticked", "kept"),
    [
        ("read:recovery", {"sleep_hours"}),
        ("read:sleep", {"readiness", "hrv", "resting_hr"}),
        ("read:cycles", set(USUAL)),
    ],
)
def test_an_unticked_scope_is_never_asked_for(rider, whoop, unticked, kept):
    whoop.unticked = {unticked}
    whoop.connect(rider)
    whoop.night(rider.day())
    sync(rider, whoop)
    assert (set(stored(rider)), whoop.refreshes) == (kept, 0)


def test_with_nothing_to_date_a_recovery_by_it_asks_to_reconnect(rider, whoop):
    whoop.unticked = {"read:sleep", "read:cycles"}
    whoop.connect(rider)
    sync(rider, whoop)
    connection = connection_of(rider, whoop)
    assert (connection.state, whoop.requests) == ("rejected", [])
    assert "not given permission" in connection.problem


def test_an_offset_that_cannot_be_read_is_not_guessed(rider, whoop):
    whoop.night(rider.day())
    for sleep in whoop.records["activity/sleep"].values():
        sleep["timezone_offset"] = None
    sync(rider, whoop)
    assert stored(rider) is None
    assert connection_of(rider, whoop).problem == "WHOOP sent a reply that could not be read."
