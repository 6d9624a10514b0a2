import datetime as dt

import pytest
from django.utils import timezone

from agents.jobs import schedule
from tests.rider import Rider


def live(rider, hours, step=30):
    for _ in range(hours * 60 // step):
        rider.tick()
        rider.clock.shift(dt.timedelta(minutes=step))


def times(rider, kind):
    zone = rider.athlete.zone
    return [f"{entry.at.astimezone(zone):%d %H:%M}" for entry in rider.log(kind)]


def days_called(rider):
    return [entry.about.day for entry in rider.log() if entry.kind in ("readiness", "recheck")]


@pytest.mark.parametrize(
    ("start", "morning", "expected"),
    [
        ("2026-03-27T23:00Z", "06:30", ["28 06:30", "29 06:30", "30 06:30"]),
        ("2026-03-27T23:00Z", "02:30", ["28 02:30", "29 03:30", "30 02:30"]),
        ("2026-10-23T22:00Z", "06:30", ["24 06:30", "25 06:30", "26 06:30"]),
        ("2026-10-23T22:00Z", "02:30", ["24 02:30", "25 02:30", "26 02:30"]),
    ],
    ids=["spring", "the missing hour", "autumn", "the repeated hour"],
)
def test_the_call_comes_once_a_day_across_a_clock_change(db, clock, start, morning, expected):
    clock.move_to(dt.datetime.fromisoformat(start))
    rider = Rider("ada", clock, morning_time=dt.time.fromisoformat(morning))
    live(rider, 70)
    assert times(rider, "readiness") == expected
    assert times(rider, "load_audit") == [f"{call[:2]} 20:00" for call in expected]
    assert rider.athlete.jobs.filter(kind="morning").count() == 3


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Tokyo", "Pacific/Kiritimati"])
def test_the_call_comes_once_a_day_across_a_move_between_zones(rider, zone):
    rider.tick()
    rider.set(timezone=zone)
    live(rider, 60)
    assert days_called(rider)[:3] == [3, 4, 5]
    assert len(set(days_called(rider))) == len(days_called(rider))
    assert times(rider, "readiness")[1:3] == ["04 06:30", "05 06:30"]


def test_an_early_workout_brings_the_call_forward(rider):
    rider.tick()
    rider.plan("tempo", 60, offset=1, time=dt.time(6, 0))
    rider.plan("tempo", 60, offset=2, time=dt.time(9, 0))
    live(rider, 48, step=15)
    assert times(rider, "readiness")[1:] == ["04 05:15", "05 06:30"]


def test_after_downtime_today_is_called_once_and_the_missed_days_get_one_entry(rider):
    rider.tick()
    rider.go_to("11:00", 5)
    live(rider, 1)
    assert days_called(rider) == [3, 8]
    (missed,) = rider.log("job")
    assert missed.summary == "No scheduled call was made from Wed 4 March to Sat 7 March."


def test_jobs_that_were_queued_but_never_run_are_dropped_out_loud(rider):
    rider.go_to("20:00")
    schedule.tick(timezone.now())
    rider.go_to("07:00", 1)
    rider.tick()
    assert days_called(rider) == [4]
    assert rider.gates() == ["too_late", "too_late"]


def test_an_idle_tick_reads_no_athlete(rider, django_assert_num_queries):
    rider.tick()
    # Athletes, connections and jobs; then the heartbeat, and whether a round is due.
    with django_assert_num_queries(5):
        schedule.tick(timezone.now())
