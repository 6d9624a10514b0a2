"""Activities arriving from intervals.icu."""

import gzip
from zoneinfo import ZoneInfo

import pytest
from django.db.models import Q
from django.urls import reverse

from agents.jobs import worker
from agents.planning import outcomes
from agents.readiness.current import current_call
from athletes import connections
from athletes.models import Lane
from tests import fit_writer, xml_writers
from tests.agents.services.intervals.days import at, exchange, planned, poll, told
from tests.fakes.server import Response
from training import manual


def ride(start, power=250):
    return fit_writer.ride(start, seconds=720, power=power)


def add_ride(icu, start, **fields):
    return icu.add_activity(start, ride(start), moving_time=720, elapsed_time=720, **fields)


def loads(rider):
    return [(a.load and round(a.load), a.load_source) for a in rider.athlete.activities.all()]


def test_a_new_ride_is_scored_from_its_file_and_the_day_is_looked_at_again(rider, icu):
    workout = rider.plan("endurance", 12)
    rider.tick()
    add_ride(icu, at(rider), name="Dawn\x00 patrol", icu_rpe=7)
    rider.wait(minutes=16)

    activity = rider.athlete.activities.get()
    assert (activity.name, activity.rpe, loads(rider)) == ("Dawn patrol", 7, [(20, "power")])
    assert activity.recordings.get().source == "intervals_api"
    entry = told(rider, "Fetched “Dawn patrol” of Tue 3 March")[0]
    assert rider.athlete.jobs.get(kind="inputs_changed", key=str(entry.seq)).state == "done"
    assert current_call(rider.athlete, workout.date)

    logged = len(rider.log())
    rider.wait(minutes=16)
    assert (len(rider.log()), len(icu.seen("/file"))) == (logged, 1)


@pytest.mark.parametrize("write", [fit_writer.ride, xml_writers.tcx])
def test_a_file_is_read_although_it_is_not_gzipped(rider, icu, write):
    listed = add_ride(icu, at(rider))
    icu.files[listed["id"]] = write(at(rider), seconds=720, power=250)
    exchange(rider)
    assert loads(rider) == [(20, "power")]


@pytest.mark.parametrize("uploaded_first", [True, False])
def test_it_counts_once_with_an_uploaded_copy(rider, icu, uploaded_first):
    add_ride(icu, at(rider))
    steps = [lambda: exchange(rider), lambda: rider.upload(ride(at(rider)))]
    for step in reversed(steps) if uploaded_first else steps:
        step()
    recordings = rider.athlete.activities.get().recordings
    assert [each.source for each in recordings.all()] == ["fit", "intervals_api"]


def test_two_devices_on_one_ride_count_once_and_two_rides_twice(rider, icu):
    for time in ("06:00", "06:01", "07:00"):
        add_ride(icu, at(rider, 0, time))
    exchange(rider)
    assert len(loads(rider)) == 2


def test_each_leg_of_a_multisport_file_is_its_own_activity(rider, icu):
    starts = {"cycling": at(rider, 0, "06:00"), "running": at(rider, 0, "06:10")}
    writer = fit_writer.FitWriter()
    for sport, start in starts.items():
        writer.records(start, range(600), heart_rate=150 if sport == "running" else 120)
        writer.session(start, timer=600, elapsed=600, sport=sport)
    for kind, start in zip(("Ride", "Run"), starts.values(), strict=True):
        icu.add_activity(start, writer.finish(), type=kind, moving_time=600)
    exchange(rider)
    legs = rider.athlete.activities.order_by("start")
    pulses = [(leg.sport, leg.recordings.get().samples().heart_rate[300]) for leg in legs]
    assert pulses == [("cycling", 120), ("running", 150)]


NO_FILE = {
    "missing": Response({"status": 404}, 404),
    "withheld": Response({"status": 403}, 403),
    "empty": Response(b""),
    "not a recording": Response(gzip.compress(b"\x00\x01 nonsense")),
    "damaged": Response(b"\x1f\x8b nonsense"),
    "too large": Response(bytes(17 * 1024**2)),
}


@pytest.mark.parametrize("fault", NO_FILE)
def test_without_a_readable_file_the_summary_is_used(rider, icu, fault):
    add_ride(icu, at(rider))
    icu.fail(NO_FILE[fault], on="/file")
    exchange(rider)
    assert loads(rider) == [(55, "reported")]
    assert "no file that could be read" in told(rider, "Fetched “")[0].text()


def test_a_file_that_never_comes_holds_up_the_others_only_for_a_while(rider, icu):
    add_ride(icu, at(rider, 0, "05:00"))
    stuck = add_ride(icu, at(rider, 0, "07:00"))
    icu.fail(Response(status=500), on=f"{stuck['id']}/file", times=99)
    exchange(rider)
    assert not loads(rider)
    exchange(rider, after_minutes=1)
    exchange(rider, after_minutes=2)
    assert sorted(loads(rider)) == [(20, "power"), (55, "reported")]


def test_absurd_figures_are_left_out(rider, icu):
    icu.add_activity(at(rider), moving_time=-5, elapsed_time=1800, icu_training_load=1e9)
    exchange(rider)
    activity = rider.athlete.activities.get()
    assert (activity.moving_s, activity.load_source) == (1800, "estimated")


def test_a_strava_stub_has_an_unknown_load_and_the_athlete_is_told_why(rider, icu, owner):
    icu.add_strava_stub(at(rider))
    exchange(rider)
    assert loads(rider) == [(None, None)]
    assert not icu.seen("/file")
    assert "Link your device to intervals.icu directly" in told(rider, "Strava activity")[0].text()
    page = owner.get(reverse("activity", args=[rider.athlete.activities.get().pk]))
    assert "Link your device to intervals.icu directly" in page.text


@pytest.mark.parametrize("way", ["upload", "device", "marked done"])
def test_a_stub_is_filled_in_by_the_real_thing(rider, icu, way):
    if way == "marked done":
        outcomes.mark_done(rider.athlete, planned(rider, 0).pk, 60, None, rider.origin)
    icu.add_strava_stub(at(rider))
    rider.work()
    if way == "upload":
        rider.upload(ride(at(rider)))
    elif way == "device":
        add_ride(icu, at(rider))
        rider.wait(minutes=16)
    activity = rider.athlete.activities.get()
    assert (activity.sport, activity.recordings.count()) == ("cycling", 2)
    assert activity.load


def test_a_change_there_follows_but_an_activity_deleted_here_stays_away(rider, icu):
    listed = add_ride(icu, at(rider))
    exchange(rider)
    listed["name"] = "Hills"
    poll(rider)
    assert told(rider, "Updated “Hills”")

    manual.delete_activity(
        rider.athlete, rider.athlete.activities.get(name="Hills").pk, rider.origin
    )
    listed["name"] = "Big hills"
    icu.connect(rider)
    poll(rider)
    assert not loads(rider)


def test_a_late_evening_ride_and_one_synced_weeks_late_are_found(rider, icu):
    exchange(rider)
    for offset in (-20, 1):
        icu.add_activity(at(rider, offset, "23:30"))
    poll(rider)
    assert len(loads(rider)) == 2


def test_weeks_of_downtime_are_caught_up(rider, icu):
    rider.work()
    for offset in range(1, 50, 2):
        icu.add_activity(at(rider, offset))
    rider.wait(days=50)
    assert len(loads(rider)) == 25


def add_a_year(rider, icu):
    """Some on every day of a month, one at each edge of a window, and one that is too old."""
    for offset in (*range(-30, 0), -123, -124, -200, -365, -366):
        icu.add_activity(at(rider, offset, "18:00"))


def test_a_year_comes_in_slices_that_survive_an_outage_and_is_one_entry(rider, new_icu):
    add_a_year(rider, new_icu)
    new_icu.add_strava_stub(at(rider, -100))
    new_icu.fail(lambda _: None, on="/activities", times=3)
    new_icu.fail(Response(status=503), on="/activities")
    exchange(rider)
    assert rider.athlete.activities.earliest("date").date == rider.day(-20)

    exchange(rider, after_minutes=1)
    assert len(loads(rider)) == 35
    (entry,) = told(rider, "Fetched")
    assert entry.summary == "Fetched 35 activities of the past year from intervals.icu."
    assert "1 of them came through Strava" in entry.text()
    assert rider.athlete.jobs.filter(kind="inputs_changed", key=str(entry.seq)).exists()
    poll(rider)
    assert told(rider, "Fetched") == [entry]


def test_a_backfill_that_gave_up_is_taken_up_by_a_later_poll(rider, new_icu):
    add_a_year(rider, new_icu)
    new_icu.fail(lambda _: None, on="/activities", times=2)
    new_icu.fail(Response(status=422), on="/activities")
    exchange(rider)
    assert told(rider, "Gave up on fetching past activities")
    poll(rider)
    assert len(loads(rider)) == 34


def one_slice(rider):
    worker.work(rider.athlete.pk, Lane.SLOW, only=Q(kind="sync"))
    worker.work(rider.athlete.pk, Lane.SLOW, only=Q(pk=rider.athlete.jobs.get(kind="backfill").pk))


def test_other_work_goes_in_between_the_slices(rider, new_icu):
    add_a_year(rider, new_icu)
    one_slice(rider)
    planned(rider)
    exchange(rider)
    calls = [request.method for request in new_icu.seen("POST|/activities")]
    assert calls[calls.index("POST") :].count("GET") >= 3


def test_disconnecting_ends_the_backfill_with_an_entry_for_what_had_landed(rider, new_icu):
    add_a_year(rider, new_icu)
    one_slice(rider)
    connections.disconnect(rider.athlete, "intervals", rider.origin, delete_data=False)
    exchange(rider)
    assert len(loads(rider)) == 10
    assert told(rider, "Fetched 10 activities before you disconnected")


def test_garmin_is_credited_where_its_data_shows(rider, icu, owner):
    pages = [reverse(name) for name in ("today", "activities", "fitness", "log")]
    assert not any("Garmin devices" in owner.get(page).text for page in pages)
    add_ride(icu, at(rider), source="GARMIN_CONNECT", device_name="<b>Edge 540")
    exchange(rider)
    assert all("Garmin devices" in owner.get(page).text for page in pages)
    page = owner.get(reverse("activity", args=[rider.athlete.activities.get().pk]))
    assert "Garmin &lt;b&gt;Edge 540" in page.text


@pytest.mark.parametrize(
    ("kind", "in_the_file", "offset"),
    [("Ride", None, -600), ("Ride", -9, -540), ("VirtualRide", None, None)],
)
def test_a_ride_abroad_has_the_clock_of_its_file_or_of_the_list(
    rider, icu, kind, in_the_file, offset
):
    start = at(rider).astimezone(ZoneInfo("Pacific/Honolulu"))
    file = in_the_file and fit_writer.ride(start, seconds=720, hours_ahead=in_the_file)
    icu.add_activity(start, file, type=kind)
    exchange(rider)
    activity = rider.athlete.activities.get()
    assert (activity.utc_offset_minutes, activity.date) == (offset, rider.day(-1 if offset else 0))
