"""Events for workouts: made, adopted, changed and taken back."""

import datetime as dt
from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from agents.planning import seasons, workouts
from agents.services.google import release
from athletes import connections
from tests.agents.planning.scenes import on, with_season
from tests.agents.services.google.days import at, event_of, planned, poll, said, slot_of


def test_a_workout_gets_one_event_and_an_idle_poll_leaves_no_trace(rider, google):
    workout = planned(rider, name="Hill <b>reps</b>\nat dusk")
    title = "VO2max · 75 min: Hill <b>reps</b> at dusk"
    assert google.shows(event_of(workout)) == (title, "2026-03-03 18:00", 75)
    assert "Hill" not in google.live()[0]["description"]
    assert said(rider) == [f"Added “{title}” on Tue 3 March at 18:00."]

    poll(rider)
    entries, google.requests = len(rider.log()), []
    poll(rider)
    assert [request.method for request in google.requests] == ["GET"]
    assert len(rider.log()) == entries


def test_a_season_fills_two_weeks_with_one_entry_and_no_rest_days(rider, google):
    with_season(rider).work()
    soon = rider.athlete.workouts.filter(date__lt=rider.day(14), cancelled=False, minutes__gt=0)
    assert len(google.live()) == soon.count() > 5
    assert said(rider) == [f"Updated {soon.count()} events in your calendar."]
    assert {event["transparency"] for event in google.live()} == {"transparent"}

    seasons.stop_planning(rider.athlete, rider.origin)
    rider.work()
    assert google.live() == []


def test_an_event_follows_its_workout_between_all_day_and_a_time(rider, google):
    workout = planned(rider, clock=None, offset=1)
    assert google.shows(event_of(workout))[1:] == ("2026-03-04", 24 * 60)
    for time, shown in ((dt.time(7), ("2026-03-04 07:00", 75)), (None, ("2026-03-04", 24 * 60))):
        workout.refresh_from_db()
        details = replace(workouts.Details.of(workout), time=time)
        workouts.edit_workout(
            rider.athlete, workout.pk, details, rider.origin, revision=workout.revision
        )
        rider.work()
        assert google.shows(event_of(workout))[1:] == shown


def test_approving_patches_the_event_and_undoing_restores_it(rider, google):
    workout = planned(rider)
    before = {**google.live()[0], "etag": ""}
    rider.slept_badly()
    rider.work()
    assert google.shows(event_of(workout))[0] == "VO2max · 75 min"

    change = rider.athlete.changes.get()
    rider.answer(change, "approve")
    rider.work()
    assert google.shows(event_of(workout)) == ("Recovery · 45 min", "2026-03-03 18:00", 45)
    rider.answer(change, "undo")
    rider.work()
    assert [{**event, "etag": ""} for event in google.live()] == [before]


def test_a_call_to_rest_frees_the_time_without_saying_why(rider, google):
    rider.use_mode("auto")
    planned(rider)
    rider.check_in(sick=True, fever=True)
    rider.work()
    [event] = google.live()
    assert (event["summary"], event["transparency"]) == ("Rest", "transparent")
    assert not any(b"fever" in request.body for request in google.requests)


def test_one_occurrence_of_a_recurring_block_is_adopted_and_given_back(rider, google):
    days = google.add_series("🏋 gym", at(rider, "17:30"), 90, days=3)
    google.edit(days[1], description="Locker 12", location="Rue Cler")
    untouched = {name: event for name, event in google.events.items() if name != days[1]}
    workout = planned(rider, "strength", 60, clock=None, offset=1)

    assert (event_of(workout), slot_of(workout)) == (days[1], "04 17:30")
    assert google.shows(days[1]) == ("🏋 gym: Strength · 60 min", "2026-03-04 17:30", 60)
    assert google.events[days[1]]["description"].startswith("Locker 12\n\n")

    workouts.cancel_workout(rider.athlete, workout.pk, rider.origin)
    rider.work()
    restored = google.events.pop(days[1])
    assert (restored["description"], restored["location"]) == ("Locker 12", "Rue Cler")
    assert (restored["summary"], google.span(restored)[1]) == ("🏋 gym", at(rider, "19:00", 1))
    assert google.events == untouched


@pytest.mark.parametrize(
    ("title", "clock", "kind", "more"),
    [
        ("Gym", "18:00", "vo2max", {}),
        ("Gym with the board", "18:00", "strength", {}),
        ("Workout", "09:00", "strength", {}),
        ("Workout", "18:00", "strength", {"attendees": [{"self": True}, {"email": "b@c.org"}]}),
    ],
)
def test_an_event_that_is_not_plainly_the_workouts_is_left_alone(
    rider, google, title, clock, kind, more
):
    other = google.add(title, at(rider, clock), **more)
    before = google.events[other]
    assert event_of(planned(rider, kind)) != other
    assert google.events[other] == before


def test_a_rebuild_leaves_an_adopted_block_at_its_time(rider, google):
    block = google.add("Workout", at(rider, "17:30", 1))
    with_season(rider).work()
    rider.set(experience="new")
    rider.work()
    assert len(rider.log("plan_regeneration")) == 2
    assert (slot_of(on(rider, 1)), on(rider, 1).by_planner) == ("04 17:30", True)
    assert google.shows(block)[1] == "2026-03-04 17:30"


def test_travel_keeps_workouts_at_their_hour_and_the_athletes_block_at_its_instant(rider, google):
    block = google.add("Gym", at(rider, "18:00", 2))
    ride, lift = planned(rider, offset=1), planned(rider, "strength", 60, offset=2)
    rider.set(timezone="America/New_York")
    google.zone = ZoneInfo("America/New_York")
    rider.work()
    assert (slot_of(ride), google.shows(event_of(ride))[1]) == ("04 18:00", "2026-03-04 18:00")
    assert (slot_of(lift), google.shows(block)[1]) == ("05 12:00", "2026-03-05 12:00")


def test_a_calendar_in_another_zone_is_not_taken_for_an_edit(rider, google):
    workout = planned(rider)
    google.zone = ZoneInfo("Asia/Kathmandu")
    poll(rider)
    assert (slot_of(workout), workout.revision, len(google.writes())) == ("03 18:00", 1, 1)


def test_without_consent_the_calendar_is_only_read(rider, google):
    rider.consent("calendar_writes", False)
    google.add("Workout", at(rider, "18:00"))
    planned(rider)
    poll(rider)
    assert google.writes() == []
    assert rider.gates().count("calendar_writes_consent") == 1

    rider.consent("calendar_writes", True)
    rider.tick()
    assert len(google.writes()) == 1


def test_taking_back_leaves_the_calendar_as_it_was_and_the_plan_whole(rider, google):
    block = google.add("Gym", at(rider, "18:00", 1))
    plan = [planned(rider), planned(rider, "strength", offset=1), planned(rider, offset=2)]
    google.remove(event_of(plan[2]))
    release.take_back(connections.find(rider.athlete, "google"), rider.origin)
    assert [event["id"] for event in google.live()] == [block]
    assert google.shows(block) == ("Gym", "2026-03-04 18:00", 60)
    assert rider.athlete.workouts.filter(cancelled=False).count() == 3


def test_an_all_day_event_wakes_nobody_and_the_athletes_own_reminder_stays(rider, google):
    def reminders_at(time):
        workout.refresh_from_db()
        details = replace(workouts.Details.of(workout), time=time)
        workouts.edit_workout(
            rider.athlete, workout.pk, details, rider.origin, revision=workout.revision
        )
        rider.work()
        return google.reminds_at(event_of(workout))

    workout = planned(rider, clock=None, offset=1)
    assert google.reminds_at(event_of(workout)) == []
    assert (reminders_at(dt.time(7)), reminders_at(None)) == (["06:50"], [])
    own = {"useDefault": False, "overrides": [{"method": "popup", "minutes": 60}]}
    google.edit(event_of(workout), reminders=own)
    assert reminders_at(dt.time(7)) == ["06:00"]
