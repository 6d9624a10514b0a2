"""A recording that lies, from its import to the athlete's last word on it."""

import datetime as dt
import io
import json
import zipfile

import pytest
from django.core.management import call_command
from django.urls import reverse
from pytest import approx

from agents.account import download
from athletes.models import Measure
from athletes.thresholds import set_threshold
from athletes.transactions import atomic_for
from tests import fit_writer
from tests.paths import SHARED
from tests.rider import NOW, Rider, csv
from tests.training.metrics.outings import Exactly, drive, outing, ride, run, stand
from training import manual, retention
from training.readers.fit import read_fit
from training.readers.sports import sport_named

CASES = SHARED / "cases"
START = NOW - dt.timedelta(days=1)
STUCK = ride(20), ride(1.5, power=Exactly(1800)), ride(20)


def fit(sport, *parts, start=START, without=()):
    recorded, writer = outing(sport, *parts, without=without), fit_writer.FitWriter()
    columns = {name: getattr(recorded.streams, name) for name in ("power", "heart_rate", "speed")}
    for second in range(recorded.moving_s):
        values = {name: each[second] for name, each in columns.items() if each is not None}
        writer.record(start + dt.timedelta(seconds=second), **values)
    lengths = {"timer": recorded.moving_s, "elapsed": recorded.moving_s}
    return writer.session(start, sport=sport, distance=recorded.distance_m, **lengths).finish()


def post(owner, name, activity, **fields):
    page = owner.post(reverse(name, args=[activity.pk]), fields, follow=True)
    activity.refresh_from_db()
    return page.text


def imported(rider, *files):
    rider.upload(*files)
    return rider.athlete.activities.get()


@pytest.mark.skipif(not CASES.exists(), reason="the sample recordings are not here")
@pytest.mark.parametrize(
    ("name", "low", "high", "minutes", "reason"),
    [
        ("meter-sticks", 44, 48, 60, "stuck_power"),
        ("meter-dies", 108, 122, 120, "dead_meter"),
        ("ride-left-recording", 44, 48, 60, "standing_still"),
        ("run-left-recording", 42, 46, 40, "standing_still"),
        ("run-then-drive", 42, 46, 40, "vehicle"),
        ("e-bike", 10, 25, 60, None),
        ("motorcycle", 0, 0, 0, "motorised"),
        ("lift-served-skiing", 60, 110, 360, None),
    ],
)
def test_the_sample_recordings_get_their_right_load(rider, name, low, high, minutes, reason):
    set_threshold(rider.athlete, Measure.PACE, 270, rider.day(), rider.origin)
    rider.go_to("12:00", 30)
    activity = imported(rider, (CASES / f"{name}.fit.gz").read_bytes())

    assert low <= activity.load <= high and activity.moving_s == 60 * minutes
    assert [part["reason"] for part in activity.left_out] == ([reason] if reason else [])


def test_the_import_the_command_and_the_page_say_what_was_left_out(rider, owner, tmp_path):
    (file := tmp_path / "ride.fit").write_bytes(fit("cycling", *STUCK))
    (report,) = rider.upload(file.read_bytes())
    call_command("analyze", file, "--ftp", 250, "--json", stdout=(printed := io.StringIO()))
    (analysed,), activity = json.loads(printed.getvalue()), rider.athlete.activities.get()

    assert [activity.load, analysed["activities"][0]["load"]] == approx([36, 36], abs=1)
    assert max(activity.best_efforts.values()) < 250
    assert "90 s: stuck power" in report.warnings[0] and "90 s: stuck" in analysed["warnings"][0]
    page = owner.get(reverse("activity", args=[activity.pk])).text
    assert "Stuck power · 90 s" in page and "20:00–21:30" in page and "peak 1800" not in page
    assert "Part left out" in owner.get(reverse("activities")).text


def test_one_tap_counts_it_after_all_and_that_outlasts_imports_and_thresholds(rider, owner):
    activity = imported(rider, file := fit("cycling", *STUCK))
    for _ in range(2):
        assert "Leave it out" in post(owner, "count_part", activity, reason="stuck_power")
    rider.upload(file)
    set_threshold(rider.athlete, Measure.LTHR, 170, rider.day(-9), rider.origin)
    rider.work()
    activity.refresh_from_db()
    assert activity.load > 500 and activity.best_efforts["60"] == 1800
    assert sum("Counted" in entry.summary for entry in rider.log("activity")) == 1

    post(owner, "count_part", activity, reason="stuck_power", leave_out="")
    post(owner, "count_part", activity, reason="no such reason")
    assert activity.load < 40


def test_a_trim_counts_only_what_is_kept_and_can_be_undone(rider, owner):
    activity = imported(rider, fit("running", run(5, speed=5), run(30), run(10, speed=5)))
    whole = activity.load, activity.distance_m, activity.best_efforts
    for _ in range(2):
        page = post(owner, "trim_activity", activity, first=300, last=2100)

    assert (activity.moving_s, activity.distance_m) == (1800, approx(5400, rel=0.01))
    assert max(activity.best_efforts.values()) < 3.2
    assert 'value="300"' in page and 'value="2100"' in page
    assert sum("Trimmed" in entry.summary for entry in rider.log("activity")) == 1
    post(owner, "count_part", activity, reason="trimmed")
    assert (activity.load, activity.distance_m, activity.best_efforts) == whole


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"first": 900, "last": 300}, "at least a minute"),
        ({"first": 10**9, "last": 10**10}, "at least a minute"),
        ({"first": "soon"}, "Choose where"),
    ],
)
def test_a_trim_that_keeps_nothing_is_refused(rider, owner, fields, said):
    activity = imported(rider, fit("cycling", ride(20)))

    assert said in post(owner, "trim_activity", activity, **fields)
    assert activity.moving_s == 1200


def test_a_trim_holds_when_a_fuller_recording_that_began_earlier_takes_over(rider, owner):
    activity = imported(rider, fit("cycling", ride(30), without=["power"]))
    post(owner, "trim_activity", activity, first=600, last=1800)
    earlier = START - dt.timedelta(minutes=5)
    activity = imported(rider, fit("cycling", ride(15, power=300), ride(20), start=earlier))

    assert (activity.moving_s, activity.normalized_power) == (1200, approx(180, abs=2))


def test_a_trimmed_effort_takes_its_proposed_ftp_with_it(rider, owner):
    activity = imported(rider, fit("cycling", ride(20), ride(21, power=300, heart_rate=170)))
    rider.work()
    proposal = rider.athlete.agent_actions.get(operation="set_ftp", state="pending")
    assert rider.athlete.memories.filter(topic="ftp_estimate").exists()

    rider.go_to("09:00", 4)
    post(owner, "trim_activity", activity, first=0, last=1200)
    rider.work()
    proposal.refresh_from_db()
    assert proposal.state == "expired"
    assert not rider.athlete.memories.filter(topic="ftp_estimate").exists()


def test_a_watch_left_running_does_not_swallow_the_evenings_run(rider):
    left_on = fit("running", run(20), stand(150))
    evening = fit("running", run(30), start=START + dt.timedelta(hours=2))
    for athlete, files in (rider, (left_on, evening)), (Rider("bo", None), (evening, left_on)):
        athlete.upload(*files)
        lengths = athlete.athlete.activities.order_by("start").values_list("moving_s", flat=True)
        assert list(lengths) == [1200, 1800]


def test_a_motorcycle_trip_is_no_training_unless_the_athlete_says(rider, owner):
    workout = rider.plan("recovery", 45)
    row = {"date": rider.day(), "sport": "Motorcycling", "minutes": 180, "load": 108}
    activity = imported(rider, csv([row]))
    rider.work()

    assert (activity.load, activity.moving_s) == (0, 0) and not rider.log("post_workout")
    assert "✓" not in owner.get(reverse("workout", args=[workout.pk])).text
    post(owner, "count_part", activity, reason="motorised")
    assert (activity.load, activity.moving_s) == (108, 10_800)


def test_the_figures_stand_once_the_samples_are_deleted(rider, owner):
    activity = imported(rider, fit("running", run(20), drive(7, 15)))
    load = activity.load
    with atomic_for(rider.athlete, rider.origin):
        retention.delete_streams(rider.athlete.activities.all())
    edit = manual.Edit(**vars(manual.Edit.of(activity)) | {"name": "Park"})
    manual.edit_activity(rider.athlete, activity.pk, edit, rider.origin)

    assert "samples have been deleted" in post(owner, "count_part", activity, reason="vehicle")
    assert (activity.name, activity.load, activity.moving_s) == ("Park", load, 1200)


@pytest.mark.parametrize("is_from_first_release", [False, True])
def test_an_export_comes_back_with_its_faults_left_out(rider, owner, is_from_first_release):
    activity = imported(rider, fit("cycling", *STUCK))
    post(owner, "trim_activity", activity, first=60, last=9999)
    archive = zipfile.ZipFile(io.BytesIO(b"".join(download.begin(rider.athlete, rider.origin))))
    part = json.loads(archive.read(next(n for n in archive.namelist() if "/activities/" in n)))
    if is_from_first_release:
        del part["activities"][0]["left_out"]
        part["activities"][0]["load"] = 744
    copy = imported(Rider("bo", None), json.dumps(part).encode())

    assert (copy.load, copy.left_out, copy.edits) == (
        activity.load,
        activity.left_out,
        activity.edits,
    )


@pytest.mark.parametrize(
    "name", ["E-Bike Ride", "EBikeRide", "EMountainBikeRide", "e_bike_fitness", "eMTB", "Pedelec"]
)
def test_an_e_bike_is_known_by_its_name(name):
    assert sport_named(name) == "e_biking"


def test_an_e_bike_is_known_from_its_file_or_from_a_list_beside_it(rider):
    file = fit_writer.FitWriter().session(START, timer=3600, sub_sport=28).finish()
    assert read_fit(file).activities[0].sport == "e_biking"

    row = {"date": START.date(), "time": "08:00", "sport": "E-Bike Ride", "minutes": 20}
    assert imported(rider, fit("cycling", ride(20)), csv([row])).sport == "e_biking"
