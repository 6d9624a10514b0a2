"""A planned workout keeps its sport, and only that sport completes it unasked."""

import pytest

from agents.planning import goals, selecting, workouts
from agents.planning.workouts import Details
from tests.agents.planning.scenes import on, with_season
from tests.agents.services.intervals.days import choose, poll
from tests.fakes.intervals import FakeIntervals
from tests.rider import csv
from tests.web.pages.plans import unchanged
from training import plan
from training.exporting import spreadsheets
from training.metrics.workouts import Prescription


def swim(rider, kind="threshold", offset=0):
    details = Details(rider.day(offset), Prescription(kind, 60, sport="swimming"))
    return workouts.add_workout(rider.athlete, details, rider.origin)


def did(rider, sport, offset=0):
    rider.upload(csv([{"date": rider.day(offset), "sport": sport, "minutes": 60, "load": 30}]))
    return rider.athlete.activities.latest("pk")


def is_done(workout):
    workout.refresh_from_db()
    return plan.is_done(workout)


@pytest.mark.parametrize("sport", ["Swim", "Rowing", "NordicSki", "Tennis"])
def test_it_comes_from_intervals_is_eased_and_goes_back_as_itself(rider, outside, sport):
    icu = outside.add(FakeIntervals())
    icu.connect(rider)
    rider.use_mode("auto")
    goals.change_plan_settings(rider.athlete, {"recovery": ["cycling"]}, rider.origin)
    theirs = icu.add_event(rider.day(), "Threshold", type=sport)
    choose(rider, read_plan=True)
    rider.slept_badly()
    rider.run()
    rider.work()
    poll(rider)
    (sent,) = [event for event in icu.events.values() if event is not theirs]
    assert (on(rider, 0).kind, sent["type"], sent["description"]) == ("recovery", sport, "")
    did(rider, "Ride")
    assert not is_done(on(rider, 0))
    did(rider, sport)
    assert is_done(on(rider, 0))


def test_files_keep_each_sport_and_fill_in_one_that_was_missing(rider):
    row = {"date": rider.day(1), "workout": "endurance", "minutes": 60}
    rider.upload(csv([row]))
    for sport in ("Swim", "Row", "Swim"):
        rider.upload(csv([row | {"sport": sport}]))
    rider.upload(csv([row | {"workout": "Tempo run"}]))
    assert [w.sport for w in plan.workouts(rider.athlete)] == ["swimming", "rowing", "running"]
    sheet = b"".join(dict(spreadsheets.files(rider.athlete))["spreadsheets/plan.csv"])
    assert b'"60","swimming"' in sheet


def test_pages_and_the_calendar_name_it_and_the_form_keeps_it(rider, owner):
    rider.upload(csv([{"date": rider.day(), "workout": "tempo", "minutes": 45, "sport": "Padel"}]))
    workout = on(rider, 0)
    assert workout.title == "Padel · Tempo · 45 min"
    assert all(workout.title in owner.get(page).text for page in ("/", "/plan/"))
    url = f"/workouts/{workout.pk}/edit/"
    owner.post(url, unchanged(owner.get(url).context["form"]) | {"kind": "endurance"})
    assert on(rider, 0).current == Prescription("endurance", 45, sport="padel")


def test_another_sport_is_asked_about_and_one_tap_answers(rider, owner):
    workout, ride = swim(rider), did(rider, "Ride")

    def answer(counts):
        form = {"activity": ride.pk, "counts": counts}
        return owner.post(f"/workouts/{workout.pk}/stand-in/", form, follow=True).text

    for page in ("/", f"/workouts/{workout.pk}/"):
        assert "Does it count as this workout?" in owner.get(page).text
    answer("true")
    assert "Do not count it" in answer("true") and is_done(workout)
    assert "Does it count" not in answer("false") and not is_done(workout)
    said = [entry.summary for entry in rider.log("activity")]
    assert len(said) == 2 and "does not count as Swimming · Threshold" in said[1]


def test_the_week_waits_for_the_answer(rider, owner):
    workout, ride = swim(rider, offset=-1), did(rider, "Ride", -1)
    rider.plan("endurance", 60, 2)
    did(rider, "Swim")
    rider.run()
    assert "other_sport" in rider.gates() and not rider.athlete.changes.exists()
    owner.post(f"/workouts/{workout.pk}/stand-in/", {"activity": ride.pk, "counts": "false"})
    rider.run()
    assert rider.athlete.changes.get().items.get().new.sport == "swimming"


@pytest.mark.parametrize(("sport", "asks"), [("motor_sport", False), ("e_biking", True)])
def test_a_motor_completes_nothing(rider, owner, sport, asks):
    workout = rider.plan("recovery", 45)
    did(rider, "Ride")
    rider.athlete.activities.update(sport=sport)
    assert not is_done(workout)
    assert ("Does it count" in owner.get("/").text) == asks


@pytest.mark.parametrize("field", ["template", "kind"])
def test_a_workout_that_this_version_does_not_know_raises_nowhere(rider, owner, outside, field):
    outside.add(FakeIntervals()).connect(rider)
    with_season(rider)
    goals.set_feed(rider.athlete, True, rider.origin)
    for workout in plan.workouts(rider.athlete).filter(minutes__gt=0):
        workout.plan(Prescription(**workout.planned | {field: "from_the_future"}))
        workout.save()
    for _ in range(2):
        rider.go_to("08:00", 1)
        rider.run()
        selecting.train_now(rider.athlete, 60, "indoors", rider.origin)
        did(rider, "Ride")
    rider.slept_badly()
    for graph in ("morning", "audit", "weekly"):
        rider.run(graph)
    rider.work()
    assert not rider.athlete.jobs.exclude(error="").exists()
    workout = plan.workouts(rider.athlete).filter(minutes__gt=0).exclude(kind="race").last()
    feed = f"/feed/{plan.settings_of(rider.athlete).feed_secret}/{rider.athlete.pk}.ics"
    of_workout = [f"/workouts/{workout.pk}/{page}" for page in ("", "edit/", "reschedule/")]
    for page in ("/", "/plan/", "/plan/month/", "/log/", "/scorecard/", feed, *of_workout):
        assert owner.get(page).status_code == 200
    form = unchanged(owner.get(of_workout[1]).context["form"])
    owner.post(of_workout[1], form | {"minutes": 33})
    workout.refresh_from_db()
    assert (workout.minutes, getattr(workout, field)) == (33, "from_the_future")
