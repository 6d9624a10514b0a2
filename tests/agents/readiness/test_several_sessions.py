"""One call, one proposal and one message for a day of several sessions."""

import pytest

from agents.planning import goals, outcomes
from agents.readiness.rules.caps import Cap
from agents.readiness.rules.day_caps import capped_day
from agents.readiness.rules.policy import Policy
from tests.several import (
    brick,
    commute_and_intervals,
    day_of,
    did,
    planned,
    swim_and_ride,
    triathlon,
)
from training.metrics.workouts import Prescription

SWIM, RIDE = Prescription("endurance", 45, sport="swimming"), Prescription("vo2max", 60)
LONG, RUN = Prescription("long", 180), Prescription("endurance", 20, sport="running")


@pytest.mark.parametrize(
    ("cap", "day", "taken", "minutes"),
    [
        (Cap("illness", 0, 1, ()), [SWIM, RIDE], {}, [0, 30]),
        (Cap("illness", 0, 1, ()), [SWIM, RIDE], {0: 45}, [30, 0]),
        (Cap("illness", 0, 1, ()), [SWIM, RIDE], {1: 0}, [30, 30]),
        (Cap("deep_fatigue", 0.5, 2, ()), [LONG, RUN], {}, [90, 0]),
        (Cap("deep_fatigue", 0.5, 2, ()), [SWIM, LONG], {0: 45}, [45, 45]),
        (Cap("recovery", 0.5, 2, ()), [SWIM, RUN], {}, [45, 20]),
        (Cap("recovery", 0.5, 2, ()), [LONG, RUN], {}, [60, 0]),
        (Cap("low_readiness", 0.5, 2, ()), [RIDE, RIDE], {}, [45, 0]),
        (Cap("dip", 0.7, None, ()), [SWIM, RIDE], {}, [30, 40]),
        (Cap("comeback", 0.75, 4, ()), [SWIM, LONG], {}, [0, 135]),
    ],
)
def test_a_limit_in_minutes_is_the_whole_days(cap, day, taken, minutes):
    assert [each.minutes for each, _ in capped_day(day, [cap], Policy(), taken)] == minutes


def pending(rider):
    return rider.athlete.changes.get(state="pending")


def test_a_bad_night_brings_one_proposal_one_entry_and_one_message(rider, owner, mailoutbox):
    rider.go_to("05:45")
    swim_and_ride(rider)
    rider.slept_badly()
    rider.run()
    rider.run()
    rider.work()

    (entry,) = rider.log("proposed_adaptation")
    assert entry.summary.startswith("Swim: ")
    assert entry.summary.endswith("; Ride: VO2max · 60 min → Recovery · 45 min")
    (message,) = mailoutbox
    assert "Proposed for Tue 3 Mar" in message.subject + message.body
    assert message.body.count("Approve: ") == 1
    for page in ("/", "/plan/"):
        assert owner.get(page).text.count('value="approve"') == 1

    rider.answer(change := pending(rider), "approve")
    assert day_of(rider) == [("06:30", "endurance", 20), ("18:00", "recovery", 45)]
    rider.answer(change, "undo")
    rider.run()
    assert day_of(rider) == [("06:30", "endurance", 45), ("18:00", "vo2max", 60)]
    assert not rider.athlete.changes.filter(state="pending")


def test_a_morning_session_that_is_done_is_left_alone(rider):
    rider.use_mode("auto")
    swim_and_ride(rider)
    did(rider, "06:30", "swimming", 45, 35)
    rider.slept_badly()
    rider.run()
    assert day_of(rider) == [("06:30", "endurance", 45), ("18:00", "recovery", 45)]


def test_the_evening_can_still_be_approved_once_the_morning_is_done(rider):
    swim_and_ride(rider)
    rider.slept_badly()
    rider.run()
    change = pending(rider)
    did(rider, "06:30", "swimming", 45, 35)
    rider.work()
    rider.answer(change, "approve")
    assert day_of(rider) == [("06:30", "endurance", 45), ("18:00", "recovery", 45)]


def test_a_session_added_later_joins_the_days_proposal(rider):
    rider.proposal()
    rider.plan("endurance", 60)
    rider.run()
    assert pending(rider).items.count() == 2


def test_a_bricks_run_follows_its_ride_there_and_back(rider, owner):
    rider.use_mode("auto")
    brick(rider)
    rider.slept_badly()
    rider.run()
    assert day_of(rider) == [("09:00", "long", 90), ("10:30", "endurance", 20)]
    (entry,) = rider.log("workout_adaptation")
    assert entry.content.reasoning[-1].text == "The run still follows the ride, at 10:30."
    assert "Straight after the ride" in owner.get("/").text

    rider.answer(rider.athlete.changes.get(), "undo")
    assert day_of(rider) == [("09:00", "long", 180), ("12:00", "endurance", 20)]


def test_a_lift_is_eased_with_its_ride_and_both_come_back(rider):
    rider.use_mode("auto")
    planned(rider, "18:00", "cycling", "vo2max", 60)
    planned(rider, "19:00", "strength", "strength", 40)
    rider.slept_badly()
    rider.run()
    assert day_of(rider) == [("18:00", "recovery", 45), ("18:45", "mobility", 30)]
    rider.answer(rider.athlete.changes.get(), "undo")
    assert day_of(rider) == [("18:00", "vo2max", 60), ("19:00", "strength", 40)]


def test_a_run_off_the_bike_says_when_it_has_no_ride(rider, owner):
    ride, run = brick(rider)
    rider.athlete.workouts.filter(pk=run.pk).update(template="run_brick_easy")
    outcomes.mark_skipped(rider.athlete, ride.pk, True, rider.origin)
    assert "No ride comes before it now" in owner.get("/").text


def test_a_commitment_gets_advice_and_stays(rider):
    rider.use_mode("auto")
    commute_and_intervals(rider)
    rider.slept_badly()
    rider.run()
    assert day_of(rider) == [("07:30", "endurance", 40), ("18:00", "recovery", 45)]
    assert rider.gates().count("protected") == 1


def test_a_triathlon_is_one_race_to_advise_on(rider, mailoutbox):
    triathlon(rider)
    rider.slept_badly()
    rider.run()
    rider.work()
    (entry,) = rider.log("workout_adaptation")
    assert entry.summary.endswith("Recovery · 45 min would suit the day better than the race.")
    assert len(mailoutbox) == 1


def test_the_audit_names_each_of_tomorrows_sessions(rider):
    brick(rider, 1)
    (audit,) = [entry for entry in rider.run("audit") if entry.kind == "load_audit"]
    assert audit.summary.endswith(
        "ride (Long session · 180 min) and run (Endurance · 20 min) are approved as planned."
    )


def test_a_first_day_back_is_one_session(rider):
    rider.rode([50] * 40)
    swim_and_ride(rider, 15)
    goals.add_time_off(rider.athlete, rider.day(), rider.day(14), 0, "", rider.origin)
    rider.run()
    swim, ride = day_of(rider, 15)
    assert swim[2] == 0 < ride[2] < 60

    rider.go_to("08:00", 15)
    rider.run()
    assert day_of(rider) == [swim, ride]
    assert rider.athlete.changes.count() == 1
