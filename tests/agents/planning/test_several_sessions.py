"""Editing, choosing, repairing and rescheduling on a day of several sessions."""

import datetime as dt
from dataclasses import replace

import pytest
from icalendar import Calendar

from agents.chat import lookups
from agents.planning import conflicts, goals, outcomes, seasons, selecting, workouts
from agents.planning.workouts import Details
from tests.agents.planning.scenes import train_now, with_season
from tests.agents.services.intervals.days import choose
from tests.fakes.intervals import FakeIntervals
from tests.rider import csv
from tests.several import brick, commute_and_intervals, day_of, did, planned, swim_and_ride
from tests.untidy import at
from training import plan
from web.pages.feed import ical


def edit(rider, workout, **changes):
    workout.refresh_from_db()
    details = replace(Details.of(workout), **changes)
    workouts.edit_workout(
        rider.athlete, workout.pk, details, rider.origin, revision=workout.revision
    )


def test_the_run_goes_wherever_a_person_puts_the_ride(rider):
    ride, _ = brick(rider, 2)
    edit(rider, ride, time=dt.time(7), prescription=replace(ride.current, minutes=150))
    assert day_of(rider, 2) == [("07:00", "long", 150), ("09:30", "endurance", 20)]
    edit(rider, ride, date=rider.day(3))
    assert day_of(rider, 3) == [("07:00", "long", 150), ("09:30", "endurance", 20)]
    workouts.cancel_workout(rider.athlete, ride.pk, rider.origin)
    assert rider.log("plan_edit")[-1].summary.endswith("The run now stands alone.")


@pytest.mark.parametrize(
    ("make", "how"),
    [(swim_and_ride, "move"), (commute_and_intervals, "edit"), (commute_and_intervals, "cancel")],
)
def test_a_rebuild_keeps_a_day_as_a_person_left_it(rider, make, how):
    with_season(rider, weeks=4)
    plan.workouts(rider.athlete).filter(date=rider.day(2)).update(cancelled=True)
    _, second = make(rider, 2)
    if how == "cancel":
        workouts.cancel_workout(rider.athlete, second.pk, rider.origin)
    else:
        edit(rider, second, **({"date": rider.day(3)} if how == "move" else {"time": dt.time(19)}))
    as_left = day_of(rider, 2)
    assert len(as_left) == (2 if how == "edit" else 1)

    goals.change_plan_settings(rider.athlete, {"model": "polarised"}, rider.origin)
    assert day_of(rider, 2) == as_left
    seasons.hand_back(rider.athlete, rider.day(2), rider.origin)
    assert not plan.workouts(rider.athlete).filter(date=rider.day(2), by_planner=False)


def test_train_now_takes_the_place_of_the_session_that_is_due(rider):
    rider.rode([50] * 40)
    _, ride = swim_and_ride(rider)
    rider.go_to("17:30")
    entry, _ = train_now(rider)
    assert selecting.adopt(rider.athlete, entry.id, rider.origin) == ride


def test_a_first_session_done_as_planned_does_not_cost_the_second(rider):
    rider.rode([50] * 40)
    swim_and_ride(rider)
    did(rider, "06:30", "swimming", 45, 40)
    rider.run()
    assert not rider.athlete.changes.exists()


def test_the_mornings_swaps_are_one_proposal(rider):
    rider.rode([50] * 40)
    goals.change_plan_settings(rider.athlete, {"sports": ["cycling", "running"]}, rider.origin)
    goals.add_restriction(rider.athlete, "running", rider.day(), rider.day(), rider.origin)
    planned(rider, "09:00", "running", "endurance", 40)
    planned(rider, "18:00", "running", "endurance", 45)
    rider.run()
    swaps = [item.new for item in rider.athlete.changes.get().items.all()]
    assert [(each.sport == "running", each.is_hard) for each in swaps] == [(False, False)] * 2


def miss_intervals(rider, **settings):
    rider.rode([50] * 40)
    goals.change_plan_settings(
        rider.athlete, {"weekly_minutes": [120] * 7, **settings}, rider.origin
    )
    missed = planned(rider, "18:00", "cycling", "threshold", 75)
    outcomes.mark_skipped(rider.athlete, missed.pk, True, rider.origin)


def made_up(rider):
    rider.run()
    items = (item for change in rider.athlete.changes.all() for item in change.items.all())
    return [(item.workout, item.new.kind, item.new.minutes) for item in items]


def test_a_made_up_session_fits_round_a_commitment(rider):
    miss_intervals(rider)
    planned(rider, "07:30", "cycling", "endurance", 60, 2, name="Commute", protected=True)
    easy = planned(rider, "18:00", "cycling", "endurance", 45, 2)
    assert made_up(rider) == [(easy, "threshold", 60)]


def test_a_made_up_session_keeps_to_its_part_of_the_day(rider):
    miss_intervals(rider, evening_minutes=[80] * 7, evening_times=["18:00"] * 7)
    planned(rider, "06:30", "cycling", "recovery", 30, 2)
    evening = planned(rider, "18:00", "cycling", "endurance", 40, 2)
    assert made_up(rider) == [(evening, "threshold", 75)]


def test_nothing_is_made_up_beside_a_hard_run_or_in_a_bricks_run(rider):
    miss_intervals(rider)
    planned(rider, "06:30", "running", "tempo", 40, 2)
    planned(rider, "18:00", "cycling", "endurance", 75, 2)
    planned(rider, "09:00", "cycling", "endurance", 40, 5, name="Club", protected=True)
    planned(rider, "09:40", "running", "endurance", 20, 5)
    assert made_up(rider) == []
    assert "no_room" in rider.gates()


def test_a_missed_commitment_is_not_made_up(rider):
    rider.rode([50] * 40)
    club = planned(rider, "09:00", "cycling", "long", 120, name="Club ride", protected=True)
    planned(rider, "09:00", "cycling", "endurance", 120, 4)
    outcomes.mark_skipped(rider.athlete, club.pk, True, rider.origin)
    assert made_up(rider) == []


def test_a_meeting_over_the_run_moves_the_whole_brick(rider):
    rider.use_mode("auto")
    ride, run = brick(rider, 2)
    assert not any(conflicts.in_the_way(each, rider.origin.now) for each in (ride, run))
    rider.athlete.busy_times.create(start=at(rider, "12:00", 2), end=at(rider, "13:00", 2))
    for each in (run, ride):
        conflicts.resolve(rider.athlete, each.pk, rider.origin, ask_first=False)
    assert day_of(rider, 2) == [("08:15", "long", 180), ("11:15", "endurance", 20)]
    rider.answer(rider.athlete.changes.get(), "undo")
    assert day_of(rider, 2) == [("09:00", "long", 180), ("12:00", "endurance", 20)]


def test_chat_is_told_each_sessions_sport(rider):
    brick(rider, 1)
    day = rider.day(1)
    ride, run = lookups.workouts(rider.athlete, day, day, rider.day(), named=False).lines
    assert "at 09:00, ride," in ride[1]
    assert "at 12:00, run, straight after the ride," in run[1]


def test_an_imported_ride_takes_the_rides_place_and_leaves_the_swim(rider):
    swim_and_ride(rider, 1)
    rider.upload(csv([{"date": rider.day(1), "workout": "tempo", "minutes": 70, "sport": "Ride"}]))
    assert day_of(rider, 1) == [("06:30", "endurance", 45), (None, "tempo", 70)]


def test_intervals_gets_each_session_and_its_own_ride_leaves_the_swim(rider, outside):
    icu = outside.add(FakeIntervals())
    icu.connect(rider)
    swim_and_ride(rider, 1)
    choose(rider, send_workouts=True)
    sent = sorted((each["start_date_local"][11:16], each["type"]) for each in icu.events.values())
    assert sent == [("06:30", "Swim"), ("18:00", "Ride")]
    icu.add_event(rider.day(1), "Tempo", type="Ride")
    choose(rider, send_workouts=True, read_plan=True)
    assert [kind for _, kind, _ in day_of(rider, 1)] == ["endurance", "tempo"]


def test_the_feed_has_an_event_for_each_and_follows_the_brick(rider):
    ride, _ = brick(rider, 1)
    edit(rider, ride, time=dt.time(8))
    events = Calendar.from_ical(ical.calendar_of(rider.athlete, rider.day())).events
    assert [(f"{e.start:%H:%M}", e.sequence) for e in events] == [("08:00", 2), ("11:00", 2)]
