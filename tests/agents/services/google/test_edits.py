"""What the athlete does to an event in their own calendar."""

from agents.planning import workouts
from athletes import connections
from tests.agents.services.google.days import at, event_of, planned, poll, slot_of


def test_moving_the_event_moves_the_workout(rider, google):
    workout = planned(rider)
    google.move(event_of(workout), at(rider, "07:15", 2))
    poll(rider)
    entry = rider.log("plan_edit")[-1]
    assert slot_of(workout) == "05 07:15"
    assert (entry.actor.role, entry.surface) == ("athlete", "calendar")
    assert len(google.writes()) == 1


def test_a_move_past_the_weeks_that_are_read_is_not_taken_for_a_deletion(rider, google):
    workout = planned(rider)
    google.move(event_of(workout), at(rider, "07:15", 25))
    poll(rider)
    assert (slot_of(workout), workout.cancelled) == ("28 07:15", False)


def test_a_missed_workout_can_be_dragged_to_today(rider, google):
    workout = planned(rider)
    rider.wait(days=1)
    google.move(event_of(workout), at(rider, "12:00"))
    poll(rider)
    assert slot_of(workout) == "04 12:00"


def test_dragging_an_all_day_event_onto_an_hour_gives_the_workout_that_time(rider, google):
    workout = planned(rider, clock=None)
    google.move(event_of(workout), at(rider, "16:00"), minutes=60)
    poll(rider)
    assert slot_of(workout) == "03 16:00"
    assert google.shows(event_of(workout))[1:] == ("2026-03-03 16:00", 75)


def test_deleting_the_event_cancels_the_workout(rider, google):
    workout = planned(rider)
    google.remove(event_of(workout))
    poll(rider)
    workout.refresh_from_db()
    assert (workout.cancelled, google.live()) == (True, [])
    assert rider.log("plan_edit")[-1].surface == "calendar"


def test_replacing_a_series_is_not_deleting_the_workout(rider, google):
    old = google.add("Gym", at(rider, "18:00"))
    workout = planned(rider, "strength", 60)
    google.remove(old)
    new = google.add("Gym", at(rider, "19:00"))
    poll(rider)
    assert (slot_of(workout), workout.cancelled, event_of(workout)) == ("03 19:00", False, new)


def test_another_google_account_gets_the_events_and_cancels_nothing(rider, google):
    workout = planned(rider)
    google.events.clear()
    google.connect(rider)
    rider.work()
    workout.refresh_from_db()
    assert (workout.cancelled, len(google.live())) == (False, 1)


def test_events_cleared_while_disconnected_come_back(rider, google):
    workout = planned(rider)
    connections.disconnect(rider.athlete, "google", rider.origin, delete_data=False)
    google.remove(event_of(workout))
    rider.wait(hours=1)
    google.connect(rider)
    rider.work()
    workout.refresh_from_db()
    assert (workout.cancelled, len(google.live())) == (False, 1)


def test_the_athletes_title_and_length_outlast_a_change_by_the_coach(rider, google):
    rider.use_mode("auto")
    workout = planned(rider)
    google.edit(event_of(workout), summary="Ride with Bo")
    google.move(event_of(workout), at(rider, "18:00"), minutes=120)
    rider.slept_badly()
    rider.work()
    assert google.shows(event_of(workout)) == ("Ride with Bo", "2026-03-03 18:00", 120)
    assert google.live()[0]["description"].startswith("Recovery · 45 min")
    assert rider.gates().count("athlete_edit") == 1

    workouts.cancel_workout(rider.athlete, workout.pk, rider.origin)
    rider.work()
    assert len(google.live()) == 1


def test_an_edit_between_the_read_and_the_write_gets_412_and_stands(rider, google):
    workout = planned(rider)
    event = event_of(workout)
    google.fail(lambda _: google.edit(event, summary="Mine"), on="PATCH")
    rider.use_mode("auto")
    rider.slept_badly()
    rider.work()
    assert google.shows(event) == ("Mine", "2026-03-03 18:00", 45)
    assert len(google.seen("PATCH")) == 2


def test_a_deletion_between_the_read_and_the_write_gets_410_and_stands(rider, google):
    workout = planned(rider)
    event = event_of(workout)
    google.fail(lambda _: google.remove(event), on="PATCH")
    rider.use_mode("auto")
    rider.slept_badly()
    rider.work()
    workout.refresh_from_db()
    assert (workout.cancelled, google.live()) == (True, [])
