import datetime as dt

import numpy as np
import pytest

from agents.debrief import recording
from agents.debrief.withdrawing import follow_activities
from agents.models import AgentAction, Run
from agents.operations import agent_actions
from agents.planning import goals, outcomes
from athletes import connections
from athletes.models import Measure
from athletes.thresholds import History, set_threshold
from athletes.transactions import Refused
from tests import fit_writer
from tests.agents.debrief.scenes import (
    THRESHOLD,
    debrief_of,
    fact,
    intervals,
    note_on,
    ride,
    watts_for,
)
from tests.fakes.intervals import FakeIntervals
from tests.rider import csv
from tests.untidy import pulse_for
from tests.web.pages.plans import from_library
from training import manual
from training.activities import prepare, store
from training.readers.records import ActivityRecord
from training.scoring import Scorer


def hard_twenty(rider, watts, offset=0):
    return ride(rider, [140] * 600 + [watts] * 1200 + [140] * 600, offset)


def ftp(rider, offset=1):
    return History(rider.athlete).on(rider.day(offset), "cycling")["ftp"]


def test_a_workout_done_to_the_letter_scores_ten(rider):
    rider.rode([50] * 40)
    rider.plan("endurance", 90, offset=2)
    activity = intervals(rider)

    entry = debrief_of(activity)
    assert entry.kind == "post_workout"
    assert entry.outcome["parts"] == {"intervals": 10, "duration": 10, "intensity": 10, "zones": 10}
    assert (entry.outcome["effectiveness"], entry.outcome["stimulus"]) == (10, "threshold")
    assert entry.outcome["recovery_hours"] == 36
    assert note_on(activity) == (
        "That is your planned Threshold · 60 min done. You hit all 3 intervals, averaging 248 W. "
        "Allow about 36 h before anything hard or long. Next is Endurance · 90 min on Thu 5 March."
    )
    assert not Run.objects.exclude(inputs=None).exists()


def test_intervals_are_found_wherever_the_road_allowed_them(rider):
    from_library(rider, THRESHOLD, 60)
    easy, hard = [150] * 60, [250] * 600
    activity = ride(rider, easy * 3 + hard + easy * 14 + hard + easy + hard + easy * 12)
    assert fact(debrief_of(activity), "Intervals hit") == "3 of 3"


@pytest.mark.parametrize(
    ("efforts", "hit", "insight", "advice"),
    [
        ((1, 1, 0.85), "2 of 3", "began to fade", "start at the bottom of the range"),
        ((0.85, 1, 1), "2 of 3", "a stretch this time", "check that your threshold is right"),
        ((0.85, 0.85, 0.85), "0 of 3", "a stretch this time", "aim for the bottom"),
    ],
)
def test_missed_intervals_are_named_without_blame(rider, efforts, hit, insight, advice):
    entry = debrief_of(intervals(rider, *efforts))
    assert fact(entry, "Intervals hit") == hit
    assert insight in fact(entry, "Key insight")
    assert advice in fact(entry, "To adjust")
    assert entry.outcome["effectiveness"] < 9


def test_a_ride_that_ends_early_has_no_room_for_its_last_interval(rider):
    from_library(rider, THRESHOLD, 60)
    activity = ride(rider, watts_for(THRESHOLD, 60)[:2400])
    assert fact(debrief_of(activity), "Intervals hit") == "2 of 3"
    assert note_on(activity).startswith("You did 40 min, where the plan had Threshold · 60 min.")


def test_a_low_hrv_puts_a_hard_day_in_perspective(rider):
    rider.slept(hrv=36, resting_hr=60)
    rider.use_mode("recommend")
    sentence = debrief_of(intervals(rider, 1, 1, 0.8)).content.reasoning[2]
    assert sentence.text.startswith("HRV was 36 ms that morning, against your usual 60 ms")
    assert (sentence.biometric, sentence.sources) == (True, ("csv",))


def test_an_easy_day_ridden_hard_is_pointed_out(rider):
    rider.plan("endurance", 60)
    entry = debrief_of(ride(rider, [205] * 3600))
    assert "harder than intended, at a load of 67 against a planned 46" in fact(
        entry, "Key insight"
    )
    assert entry.outcome["stimulus"] == "tempo"


def test_decoupling_and_beats_are_read(rider):
    rider.plan("endurance", 120)
    heart = np.linspace(125, 155, 7200)
    entry = debrief_of(ride(rider, [170] * 7200, heart_rate=heart))
    assert entry.outcome["parts"]["steadiness"] < 10
    assert fact(entry, "Decoupling") in fact(entry, "Key insight")


def test_heart_rate_alone_judges_no_intervals(rider):
    from_library(rider, THRESHOLD, 60)
    entry = debrief_of(ride(rider, heart_rate=pulse_for(np.array(watts_for(THRESHOLD, 60)) / 250)))
    assert set(entry.outcome["parts"]) == {"duration", "intensity", "zones"}


def test_a_run_is_judged_by_its_pace(rider):
    set_threshold(rider.athlete, Measure.PACE, 300, rider.day(-9), rider.origin)
    from_library(rider, "run_threshold_3x10", 60)
    speed = np.array(watts_for("run_threshold_3x10", 60)) / 250 * 1000 / 300
    activity = ride(rider, sport="running", speed=speed)
    assert fact(debrief_of(activity), "Intervals hit") == "3 of 3"
    assert "/km" in note_on(activity)


def test_a_record_needs_a_history_to_beat(rider):
    for days_ago in range(6, 1, -1):
        first = hard_twenty(rider, 200 + days_ago, -days_ago)
    assert "record" not in note_on(first)
    assert "best 60 min" not in note_on(activity := hard_twenty(rider, 240))
    assert "Your best 20 min was 240 W, an all-time record." in note_on(activity)


def test_progress_is_measured_against_the_goal(rider):
    rider.rode([50] * 40)
    goal = {"name": "Fondo", "date": rider.day(42), "target_fitness": 70}
    goals.save_goal(rider.athlete, goal, rider.origin)
    assert "Fitness is 50 against a target of 70, with 42 days to your goal." in note_on(
        ride(rider, [170] * 3600)
    )


def test_a_plan_that_puts_hard_days_together_is_not_contradicted(rider):
    rider.rode([40] * 40)
    rider.plan("vo2max", 60, offset=1)
    assert "24 h before anything hard or long. Next is VO2max" in note_on(intervals(rider))


def test_a_recent_upload_is_debriefed_and_a_history_is_not(rider):
    rider.upload(csv([{"date": rider.day(-n), "minutes": 60, "load": 50} for n in range(30)]))
    rider.work()
    assert not rider.log("post_workout")

    rider.upload(fit_writer.ride(rider.athlete.instant(rider.day(), dt.time(5)), seconds=1800))
    rider.work()
    rider.tick()
    assert len(rider.log("post_workout")) == 1


def test_what_a_service_held_before_it_was_connected_is_a_history(rider, outside):
    service = outside.add(FakeIntervals())
    connections.connect(rider.athlete, "intervals", rider.origin, secrets={"key": service.key})
    for offset in (-1, 0):
        ride = ActivityRecord("cycling", date=rider.day(offset), moving_s=3600, reported_load=50)
        scorer = Scorer(rider.athlete)
        store(prepare(rider.athlete, ride, "intervals_api", str(offset), scorer), scorer)
    rider.check_in()
    rider.work()
    assert [entry.about for entry in rider.log("post_workout")] == [rider.day()]


def test_an_activity_from_last_week_is_not_debriefed(rider):
    ride(rider, [170] * 600, offset=-5)
    assert not rider.log("post_workout")


def test_the_file_brings_a_fuller_debrief_than_the_tick_did(rider):
    workout = from_library(rider, THRESHOLD, 60)
    outcomes.mark_done(rider.athlete, workout.pk, 60, None, rider.origin)
    rider.work()
    start = rider.athlete.instant(rider.day(), dt.time(5))
    rider.upload(fit_writer.ride(start, power=[round(w) for w in watts_for(THRESHOLD, 60)]))
    rider.work()
    activity = rider.athlete.activities.get()

    assert ["intervals" in e.outcome["parts"] for e in rider.log("post_workout")] == [False, True]
    assert debrief_of(activity).seq == rider.log("post_workout")[-1].seq


def test_a_run_that_dies_after_its_note_writes_no_second_one(rider, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(recording, "learn", lambda *_: 1 / 0)
        intervals(rider)
    assert not rider.log("memory")
    rider.wait(minutes=1)
    assert (len(rider.log("post_workout")), len(rider.log("memory"))) == (1, 1)


def test_an_activity_deleted_while_its_job_waits_is_let_go(rider):
    rider.upload(csv([{"date": rider.day(), "minutes": 60, "load": 50}]))
    follow_activities(rider.athlete, None, rider.origin)
    manual.delete_activity(rider.athlete, rider.athlete.activities.get().pk, rider.origin)
    rider.work()
    assert rider.athlete.jobs.get(kind="debrief").state == "done"
    assert not rider.log("post_workout")


@pytest.mark.both_databases
def test_a_likely_ftp_is_proposed_even_in_automatic_mode(rider):
    rider.use_mode("auto")
    hard_twenty(rider, 280)
    proposal = rider.athlete.agent_actions.get()
    assert proposal.description == "Change your FTP from 250 W to 266 W, starting Wed 4 March."
    assert ftp(rider) == 250

    agent_actions.answer(rider.athlete, proposal.pk, "approve", rider.origin)
    rider.work()
    assert (ftp(rider, 0), ftp(rider), len(rider.log("post_workout"))) == (250, 266, 1)
    with pytest.raises(Refused, match="already been done"):
        agent_actions.answer(rider.athlete, proposal.pk, "approve", rider.origin)

    agent_actions.answer(rider.athlete, proposal.pk, "undo", rider.origin)
    assert ftp(rider) == 250


@pytest.mark.parametrize("watts", [240, 266, 400])
def test_no_ftp_is_proposed_from_an_easier_ride_or_a_wild_meter(rider, watts):
    hard_twenty(rider, watts)
    assert not rider.athlete.agent_actions.exists()


def test_only_a_test_can_lower_the_ftp(rider):
    rider.plan("test", 40)
    hard_twenty(rider, 240)
    assert rider.athlete.agent_actions.get().arguments["value"] == 228


def test_a_rejected_ftp_is_not_proposed_again(rider):
    hard_twenty(rider, 280, -1)
    agent_actions.answer(
        rider.athlete, rider.athlete.agent_actions.get().pk, "reject", rider.origin
    )
    hard_twenty(rider, 281)
    assert rider.athlete.agent_actions.count() == 1
    assert "declined" in rider.gates()


def test_an_ftp_proposal_lapses_with_time_or_a_new_threshold(rider):
    hard_twenty(rider, 280)
    set_threshold(rider.athlete, Measure.FTP, 255, rider.day(), rider.origin)
    with pytest.raises(Refused, match="expired"):
        agent_actions.answer(rider.athlete, AgentAction.objects.get().pk, "approve", rider.origin)

    hard_twenty(rider, 300, -1)
    rider.wait(days=8)
    assert list(AgentAction.objects.values_list("state", flat=True)) == ["expired"] * 2


def test_advice_only_mode_leaves_a_shadow(rider):
    rider.use_mode("recommend")
    hard_twenty(rider, 280)
    assert [entry.content.mark for entry in rider.log("coach_action")] == ["shadow"]
    assert not rider.athlete.agent_actions.exists()


def test_the_note_stands_above_the_charts_and_on_today(owner, rider):
    activity = hard_twenty(rider, 280)
    page = owner.get(f"/activities/{activity.pk}/").text
    assert page.index("estimated FTP at 266 W") < page.index("traces-data")
    today = owner.get("/").text
    assert "estimated FTP at 266 W" in today
    assert f'action="/actions/{rider.athlete.agent_actions.get().pk}/"' in today
