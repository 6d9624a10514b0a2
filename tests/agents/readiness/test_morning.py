import datetime as dt

import pytest

from agents.graphs import checkpoints
from agents.models import Run
from agents.planning import goals
from tests import fit_writer
from tests.rider import NOW, csv, kinds, now_is


def test_a_bad_night_gives_a_call_a_cap_and_a_proposal(rider):
    rider.plan("vo2max", 75)
    rider.slept_badly()
    call, cap, proposal = rider.run()

    assert call.summary == (
        "MODIFY. HRV 36 ms (usually 60 ms), resting heart rate 60 bpm (usually 50 bpm). "
        "Keep today easy."
    )
    planned, hrv, *others = call.content.seen
    assert planned.value == "VO2max · 75 min"
    assert (hrv.value, hrv.baseline, hrv.tipped, hrv.sources) == ("36 ms", "60 ms", True, ("csv",))
    assert len(others) == 14
    assert cap.kind == "load_adjustment"
    assert (cap.outcome["multiplier"], cap.outcome["zone_ceiling"]) == (0.19, 1)
    assert cap.outcome["reason"] == "low_readiness"
    assert proposal.summary == "VO2max · 75 min → Recovery · 45 min"


def test_no_data_at_all_is_not_a_rest_day(rider):
    workout = rider.plan("threshold", 60)
    (call,) = rider.run()
    assert (call.outcome["verdict"], call.outcome["confidence"]) == ("GO", "low")
    assert now_is(workout) == ("threshold", 60)


def test_a_priority_week_gets_a_shorter_version(rider):
    goals.mark_priority_week(rider.athlete, rider.day(3), True, rider.origin)
    _, change = rider.proposal()
    assert change.description == "VO2max · 75 min → VO2max · 45 min"


@pytest.mark.parametrize("mode", ["preview", "auto", "recommend"])
def test_running_it_twice_changes_nothing_twice(rider, mode):
    rider.use_mode(mode)
    workout = rider.plan("threshold", 100)
    rider.check_in(soreness=4)
    assert len(rider.run()) == 3
    assert rider.run() == []
    assert now_is(workout) == ("threshold", 70 if mode == "auto" else 100)


def test_caps_do_not_compound_and_a_better_morning_gives_the_original_back(rider):
    rider.use_mode("auto")
    workout = rider.plan("threshold", 100, name="Over-unders")
    for answers, expected in [
        ({"soreness": 4}, ("threshold", 70)),
        ({"soreness": 1, "fatigue": 4}, ("threshold", 70)),
        ({"fatigue": 5}, ("recovery", 45)),
        ({"fatigue": 2}, ("threshold", 100)),
    ]:
        rider.check_in(**answers)
        rider.run()
        assert now_is(workout) == expected
    assert workout.name == "Over-unders"


def test_a_better_morning_withdraws_the_proposal(rider):
    _, change = rider.proposal()
    rider.go_to("10:30")
    rider.slept(hrv=60, resting_hr=50)
    rider.work()
    change.refresh_from_db()
    assert change.state == "superseded"
    assert rider.log("recheck")[-1].outcome["verdict"] == "GO"


def test_recommend_mode_only_says_what_would_have_happened(rider):
    rider.use_mode("recommend")
    workout = rider.plan("vo2max", 75)
    rider.slept_badly()
    shadow = rider.run()[-1]
    assert shadow.content.mark == "shadow"
    assert shadow.summary == "Would have changed VO2max · 75 min → Recovery · 45 min"
    assert now_is(workout) == ("vo2max", 75)
    assert not rider.athlete.changes.exists()


def test_auto_mode_without_consent_asks_and_names_the_gate(rider):
    rider.set(mode="auto")
    workout, change = rider.proposal()
    assert (change.state, now_is(workout)) == ("pending", ("vo2max", 75))
    assert rider.gates() == ["automatic_changes_consent"]


def test_auto_mode_asks_before_overwriting_what_the_athlete_has_just_set(rider):
    rider.use_mode("auto")
    rider.slept_badly()
    rider.run()
    workout = rider.plan("vo2max", 75)
    rider.work()
    assert (rider.athlete.changes.get().state, now_is(workout)) == ("pending", ("vo2max", 75))


def test_without_consent_wellness_is_not_read_and_the_log_says_so_once(rider):
    rider.slept_badly()
    rider.consent("biometrics", False)
    assert rider.decision().verdict == "GO"
    rider.rode([50])
    rider.run()
    assert rider.gates() == ["biometrics_consent"]


@pytest.mark.parametrize(("kind", "protected"), [("race", False), ("threshold", True)])
def test_races_and_protected_sessions_get_advice_only(rider, kind, protected):
    rider.use_mode("auto")
    workout = rider.plan(kind, 90, protected=protected)
    rider.check_in(sick=True, fever=True)
    rider.run()
    assert now_is(workout) == (kind, 90)
    assert rider.gates() == ["protected"]


def test_a_rest_day_stays_as_it_is(rider):
    rider.plan("rest", 0)
    rider.slept_badly()
    assert kinds(rider.run()) == ["readiness"]


@pytest.mark.parametrize(("seconds", "gates"), [(3600, ["workout_done"]), (900, [])])
def test_a_finished_workout_stays_but_a_commute_does_not_finish_it(rider, seconds, gates):
    rider.plan("vo2max", 75)
    rider.slept_badly()
    rider.upload(fit_writer.ride(NOW - dt.timedelta(hours=1), seconds=seconds))
    rider.run()
    assert rider.gates() == gates
    assert rider.athlete.changes.count() == (0 if gates else 1)


def test_a_call_uses_form_at_the_start_of_the_day_and_nothing_later(rider):
    rider.rode([50] * 30)
    rider.slept(hrv=60)
    before = rider.decision()
    rider.rode([400, 400], until=1)
    rider.upload(csv([{"date": rider.day(1), "hrv": 20, "sick": "yes"}]))
    assert rider.decision() == before


def test_the_goal_gives_a_projection(rider):
    rider.rode([50] * 30)
    goals.save_goal(rider.athlete, {"name": "Hill climb", "date": rider.day(60)}, rider.origin)
    assert rider.decision().signals[-1].value == pytest.approx(50)


def test_a_finished_run_leaves_no_checkpoint_and_no_health_data(rider):
    rider.proposal()
    run = Run.objects.get()
    assert (run.finished, run.inputs, run.receipt) == (True, None, None)
    thread = {"configurable": {"thread_id": f"{rider.athlete.chain_id}:{run.pk}"}}
    assert list(checkpoints.saver().list(thread)) == []


def test_an_activity_finishes_the_workout_that_it_is_most_like(rider):
    rider.use_mode("auto")
    early = rider.plan("recovery", 45, time=dt.time(7))
    late = rider.plan("vo2max", 75, time=dt.time(18))
    rider.upload(fit_writer.ride(NOW - dt.timedelta(hours=1), seconds=2700))
    rider.upload(csv([{"date": rider.day(), "time": "12:00", "sport": "walk", "minutes": 60}]))
    rider.check_in(sick=True, fever=True)
    rider.run()
    assert (now_is(early), now_is(late)) == (("recovery", 45), ("rest", 0))


def test_someone_who_chose_to_stay_easy_is_not_moved_up(rider):
    rider.use_mode("auto")
    workout = rider.plan("vo2max", 75)
    for answers in ({"fatigue": 5}, {"fatigue": 2}):
        rider.check_in(**answers)
        rider.run()
    rider.answer(rider.athlete.changes.last(), "undo")
    rider.check_in(pain="niggle")
    rider.run()
    assert now_is(workout) == ("recovery", 45)


@pytest.mark.parametrize("days", [0, 2, 30])
def test_checking_in_never_lowers_the_confidence_and_two_days_are_not_high(rider, days):
    levels = ["low", "medium", "high"]
    rider.set(weekly_hours=6)
    rider.rode([50] * days) if days else None
    before = rider.decision().confidence.level
    rider.check_in(sleep_hours=7.5, soreness=2, fatigue=2)
    after = rider.decision().confidence.level
    assert levels.index(after) >= levels.index(before)
    assert (after == "high") == (days == 30)
