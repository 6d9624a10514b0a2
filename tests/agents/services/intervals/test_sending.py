"""Workouts going to intervals.icu."""

import pytest
from django.core import mail

from agents.planning import outcomes, workouts
from agents.planning.workouts import Details
from agents.services.intervals import events, workout_text
from agents.services.intervals.replies import WorkoutDoc
from athletes import connections
from tests.agents.services.intervals.days import (
    at,
    choose,
    exchange,
    names,
    planned,
    poll,
    told,
    writes,
)
from tests.fakes.intervals import TYPES, FakeIntervals
from tests.fakes.server import Response
from training import library
from training.metrics.thresholds import Thresholds
from training.metrics.workouts import Prescription
from training.readers.sports import sport_named

LOST = Response(status=504)


def edit(rider, workout, prescription=None, offset=1):
    workout.refresh_from_db()
    details = Details(rider.day(offset), prescription or workout.current)
    workouts.edit_workout(
        rider.athlete, workout.pk, details, rider.origin, revision=workout.revision
    )
    exchange(rider)


def days(rider, icu):
    starts = {event["start_date_local"][:10] for event in icu.events.values()}
    return [offset for offset in range(-1, 12) if str(rider.day(offset)) in starts]


def test_a_workout_goes_as_steps_and_its_id_is_stored(rider, icu):
    workout = planned(rider, 1, "threshold")
    exchange(rider)
    (event,) = icu.events.values()
    assert (event["type"], event["name"], event["moving_time"]) == ("Ride", workout.title, 3600)
    assert event["description"].startswith(
        "- Warm up 8m ramp 50-72% intensity=warmup\n\n"
        "2x\n- Threshold 3m 96-102%\n- Recover 2m 45-55% intensity=recovery\n\n"
    )
    assert event["description"].endswith("m ramp 60-45% intensity=cooldown")
    first, repeat, *_, last = event["workout_doc"]["steps"]
    roles = [step.get("intensity") for step in (first, *repeat["steps"], last)]
    assert roles == ["warmup", None, "recovery", "cooldown"]
    assert workout.remote_copies.get().remote_id == str(event["id"])
    assert len(told(rider, "Sent Threshold · 60 min")) == 1
    assert not told(rider, "did not keep")


@pytest.mark.parametrize(
    "thresholds", [Thresholds(ftp=250, pace=270), Thresholds(lthr=165), Thresholds()]
)
def test_every_ride_and_run_in_the_library_reads_back_whole(thresholds):
    icu = FakeIntervals()
    for template in (t for t in library.TEMPLATES.values() if t.sport in ("cycling", "running")):
        for minutes in (template.min_minutes, template.max_minutes):
            session = library.session(template.key, minutes)
            text = workout_text.write(session, template.sport, thresholds)
            event = icu.write({"id": 1}, {"description": str(text)})
            assert event["moving_time"] == 60 * minutes
            assert text.is_read_as(WorkoutDoc(**event["workout_doc"]).steps)
            assert " km" not in str(text)
            # The most that a Garmin holds. A repeat counts as a step.
            assert sum(len(block.lines) + (block.times > 1) for block in text.blocks) <= 50


@pytest.mark.parametrize(("swim_pace", "target"), [(110, " 98-102% Pace"), (None, "")])
def test_a_swim_goes_by_distance_and_never_at_running_pace(swim_pace, target):
    icu, thresholds, sent = FakeIntervals(), Thresholds(pace=270, swim_pace=swim_pace), {}
    for template in (t for t in library.TEMPLATES.values() if t.sport == "swimming"):
        text = workout_text.write(template.fitted(template.max_minutes), "swimming", thresholds)
        event = icu.write({"id": 1}, {"description": str(text)})
        assert text.is_read_as(WorkoutDoc(**event["workout_doc"]).steps)
        sent[template.key] = str(text)
    sets = f"8x\n- Rest 20s intensity=rest\n- Threshold 100mtr{target}\n"
    assert sets in sent["swim_threshold_8x100"]


def test_every_type_sent_is_one_of_theirs_and_every_sport_of_theirs_has_one():
    assert set(events.TYPES.values()) <= set(TYPES.split())
    assert {sport_named(name) for name in TYPES.split()} - set(events.TYPES) == {"other"}


def test_runs_and_gym_work_go_as_what_they_are(rider, icu):
    planned(rider, 1, "tempo", sport="running")
    planned(rider, 2, "strength", 45, sport="strength")
    exchange(rider)
    run, gym = icu.events.values()
    assert (run["type"], "% LTHR" in run["description"]) == ("Run", True)
    assert (gym["type"], gym["moving_time"]) == ("WeightTraining", 2700)
    assert " × " in gym["description"]
    assert not told(rider, "did not keep")


def test_a_name_cannot_add_steps(rider, icu):
    rider.plan("endurance", 60, 1, name="Easy\n\n9x\n- 90m 300%")
    exchange(rider)
    (event,) = icu.events.values()
    assert event["name"] == "Endurance · 60 min: Easy 9x - 90m 300%"
    assert "300%" not in event["description"]


@pytest.mark.parametrize(
    "kind, minutes, name, has_steps",
    [
        ("endurance", 90, "To the café", True),
        ("recovery", 45, "", True),
        ("threshold", 60, "", True),
        ("threshold", 60, "3 × 12 minutes", False),
        ("endurance", 5, "", False),
        ("race", 120, "", False),
        ("strength", 45, "", False),
    ],
)
def test_one_entered_by_hand_gets_steps_where_they_fit(rider, icu, kind, minutes, name, has_steps):
    rider.plan(kind, minutes, 1, name=name)
    exchange(rider)
    (event,) = icu.events.values()
    assert (bool(event["workout_doc"]["steps"]), event["moving_time"]) == (has_steps, 60 * minutes)
    assert not told(rider, "did not keep")


def test_a_week_is_there_and_rolls_on_and_an_unchanged_plan_is_left_alone(rider, icu):
    for offset in (0, 1, 6, 7):
        planned(rider, offset)
    rider.plan("rest", 0, 2)
    rider.work()
    assert days(rider, icu) == [0, 1, 6]

    before = len(writes(icu)), len(told(rider))
    rider.wait(hours=12, minutes=1)
    assert (len(writes(icu)), len(told(rider))) == before

    rider.wait(hours=5)
    assert days(rider, icu) == [-1, 0, 5, 6]


def test_the_evening_audits_swap_replaces_tomorrows_workout(rider, icu):
    rider.use_mode("auto")
    planned(rider)
    rider.tick()
    (event_id,) = icu.events
    rider.overreached(until=0)
    rider.go_to("20:00")
    rider.tick()
    assert list(icu.events) == [event_id]
    assert names(icu)[0].startswith("Recovery")


def test_a_proposal_changes_nothing_there_until_it_is_approved(rider, icu):
    _, change = rider.proposal()
    rider.work()
    assert names(icu) == ["VO2max · 75 min"]
    rider.answer(change, "approve")
    rider.work()
    assert [name[:17] for name in names(icu)] == ["Recovery · 45 min"]


REMOVALS = {
    "cancelled": lambda rider, w: workouts.cancel_workout(rider.athlete, w.pk, rider.origin),
    "rest": lambda rider, w: edit(rider, w, Prescription("rest", 0), 0),
    "moved far": lambda rider, w: edit(rider, w, offset=10),
    "moved back": lambda rider, w: edit(rider, w, offset=-1),
    "skipped": lambda rider, w: outcomes.mark_skipped(rider.athlete, w.pk, True, rider.origin),
}


@pytest.mark.parametrize("way", REMOVALS)
def test_a_workout_that_is_off_is_removed_and_no_other_event_is(rider, icu, way):
    workout = planned(rider, 0)
    icu.add_event(rider.day(), workout.title)
    icu.add_event(rider.day(), "Another site’s", external_id=f"soigneur-0123456789ab-{workout.pk}")
    others = {event_id: dict(event) for event_id, event in icu.events.items()}
    exchange(rider)
    assert len(icu.events) == 3
    REMOVALS[way](rider, workout)
    poll(rider)
    assert icu.events == others
    assert len(told(rider, "Removed 1 workout from")) == 1


def test_a_lost_reply_does_not_double_a_workout(rider, icu):
    icu.fail(LOST, on="POST", after_acting=True)
    workout = planned(rider)
    exchange(rider)
    exchange(rider, after_minutes=1)
    assert len(icu.seen("POST")) == len(told(rider, "Sent")) == 1
    assert [int(workout.remote_copies.get().remote_id)] == list(icu.events)


def test_a_double_that_the_list_hid_is_found_by_reading_back(rider, icu):
    exchange(rider)
    icu.fail(LOST, on="POST", after_acting=True)
    workout = planned(rider)
    exchange(rider)
    icu.fail(Response([]), on="GET .*/events$")
    exchange(rider, after_minutes=1)
    assert len(icu.seen("POST")) == 2
    assert [int(workout.remote_copies.get().remote_id)] == list(icu.events)


def test_a_workout_whose_reply_was_lost_can_still_be_cancelled(rider, icu):
    exchange(rider)
    icu.fail(LOST, on="POST", after_acting=True)
    workout = planned(rider)
    exchange(rider)
    workouts.cancel_workout(rider.athlete, workout.pk, rider.origin)
    exchange(rider)
    assert not icu.events


@pytest.mark.parametrize(
    "interim", [Prescription("recovery", 30), Prescription("rest", 0)], ids=str
)
def test_a_change_whose_reply_was_lost_can_still_be_reversed(rider, icu, interim):
    workout = planned(rider)
    exchange(rider)
    first, sent = workout.current, names(icu)
    icu.fail(LOST, on="PUT", after_acting=True)
    edit(rider, workout, interim)
    assert names(icu) != sent
    edit(rider, workout, first)
    assert names(icu) == sent


def test_one_deleted_there_stays_away_until_it_changes_here(rider, icu):
    workout = planned(rider)
    exchange(rider)
    icu.events.clear()
    poll(rider)
    assert not icu.events
    edit(rider, workout, Prescription("tempo", 50))
    assert names(icu) == ["Tempo · 50 min"]


def test_dropped_targets_are_noticed_and_said_once(rider, icu):
    icu.drops = {"power"}
    planned(rider)
    exchange(rider)
    poll(rider)
    assert len(told(rider, "did not keep all the steps and targets of VO2max")) == 1


def test_a_refused_workout_is_said_once_and_holds_up_no_other(rider, icu):
    icu.fail(Response({"status": 422, "error": "No"}, 422), on="POST")
    planned(rider, 1), planned(rider, 2)
    exchange(rider)
    poll(rider)
    assert days(rider, icu) == [2]
    assert len(told(rider, "Could not send VO2max")) == 1


def test_a_devices_failure_is_passed_on_once(rider, icu):
    planned(rider, 1), planned(rider, 2)
    exchange(rider)
    for event in icu.events.values():
        event["push_errors"] = [{"service": "Garmin", "message": "Token\nexpired", "date": "x"}]
    poll(rider)
    poll(rider)
    (entry,) = told(rider, "could not pass your workouts on to Garmin")
    assert "“Token expired”" in entry.text()
    assert sum("on to Garmin" in message.body for message in mail.outbox) == 1


@pytest.mark.parametrize("way", ["switched off", "disconnected"])
def test_leaving_takes_back_what_is_still_to_do(rider, icu, way):
    icu.add_event(rider.day(1), "Their own")
    rider.plan("tempo", 60)
    planned(rider, 1), planned(rider, 6)
    exchange(rider)
    icu.add_activity(at(rider))
    poll(rider)
    if way == "disconnected":
        connections.disconnect(rider.athlete, "intervals", rider.origin, delete_data=False)
    else:
        choose(rider, send_workouts=False)
    planned(rider, 3)
    poll(rider)
    assert names(icu) == ["Their own", "Tempo · 60 min"]
    assert len(told(rider, "Removed 2 workouts from")) == 1
