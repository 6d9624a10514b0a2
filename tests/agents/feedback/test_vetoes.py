import datetime as dt

import pytest

from agentlog.reading import Audience, read
from agents.feedback import ratings
from agents.feedback.rules.learning import MOST_DRIFT
from agents.jobs import worker
from agents.operations import agent_actions
from agents.planning import outcomes, selecting
from agents.readiness import adapt
from agents.readiness.inputs.policies import policy_of
from athletes.models import Lane
from athletes.transactions import Refused
from tests.agents.planning.scenes import bad_day, coach_plans, train_now
from tests.rider import csv, now_is


def explain(rider, change, reason, note=""):
    ratings.explain_veto(rider.athlete, change.pk, reason, note, rider.origin)


def think(rider):
    """Let Soigneur look for a pattern. Returns what it then has waiting."""
    rider.clock.shift(dt.timedelta(minutes=10))
    worker.work(rider.athlete.pk, Lane.SLOW)
    return rider.athlete.agent_actions.filter(state="pending").first()


def veto_thrice(rider, action="reject", apart=3, reason=None, **details):
    for _ in range(3):
        assert not think(rider)
        _, change = bad_day(rider, apart, **details)
        rider.answer(change, action)
        if reason:
            explain(rider, change, reason)
    return think(rider)


def reply(rider, proposal, action):
    agent_actions.answer(rider.athlete, proposal.pk, action, rider.origin)


@pytest.mark.parametrize(("mode", "veto"), [("preview", "reject"), ("auto", "undo")])
def test_a_veto_holds_off_the_same_kind_of_change_for_48_hours(rider, owner, mode, veto):
    rider.use_mode(mode)
    rider.answer(bad_day(rider)[1], veto)
    workout, change = bad_day(rider)
    rider.run()
    assert (change, now_is(workout)) == (None, ("vo2max", 75))
    assert rider.gates().count("recent_veto") == 1
    held = rider.log("workout_adaptation")[-1]
    assert held.content.mark == "suppressed"
    assert "until 08:00 on Fri 6 March" in held.text()
    assert "Soigneur suggests <strong>Recovery · 45 min" in owner.get("/").text
    assert bad_day(rider)[1]


def test_the_hold_can_be_switched_off(rider):
    rider.set(veto_hours=0)
    rider.answer(bad_day(rider)[1], "reject")
    assert bad_day(rider)[1].state == "pending"


def test_another_kind_of_change_is_not_held_off(rider):
    rider.answer(bad_day(rider)[1], "reject")
    rider.go_to("08:00", 1)
    rider.plan("vo2max", 75)
    rider.check_in(fatigue=4)
    rider.run()
    assert rider.log("proposed_adaptation")[-1].outcome["trigger"] == "dip"


def test_taking_the_advice_ends_the_hold(rider):
    rider.set(veto_hours=168)
    rider.answer(bad_day(rider)[1], "reject")
    workout, _ = bad_day(rider)
    adapt.take_advice(rider.athlete, workout.pk, "Recovery · 45 min", rider.origin)
    assert bad_day(rider)[1].state == "pending"


def recover_from_a_fever(rider):
    rider.upload(csv([{"date": rider.day(-1), "sick": "yes"}]))
    rider.check_in(sick=False)


DANGERS = {
    "illness": lambda rider: rider.check_in(sick=True, fever=False),
    "fever": lambda rider: rider.check_in(sick=True, fever=True),
    "niggle": lambda rider: rider.check_in(pain="niggle"),
    "sharp pain": lambda rider: rider.check_in(pain="acute"),
    "return": recover_from_a_fever,
    "deep fatigue": lambda rider: rider.rode([50] * 40 + [250] * 6),
}


@pytest.mark.parametrize("danger", DANGERS)
def test_nothing_learnt_stands_in_the_way_of_a_safety_rule(rider, danger):
    rider.use_mode("auto")
    rider.answer(bad_day(rider)[1], "undo")
    rider.set(ask_first_on=["thursday"])
    workout, held = bad_day(rider)
    assert held is None
    DANGERS[danger](rider)
    rider.run()
    assert now_is(workout)[0] in ("rest", "recovery")
    assert rider.athlete.changes.get(day=rider.day()).was_automatic


def test_a_veto_of_a_change_for_safety_teaches_nothing(rider):
    rider.plan("vo2max", 75)
    rider.slept_badly()
    rider.check_in(pain="niggle")
    rider.run()
    rider.answer(rider.athlete.changes.get(), "reject")
    rider.check_in(pain="none")
    assert bad_day(rider)[1].state == "pending"


def test_a_note_is_for_the_athlete_alone(rider):
    _, change = bad_day(rider)
    with pytest.raises(Refused, match="have not rejected"):
        explain(rider, change, "other")
    rider.answer(change, "reject")
    explain(rider, change, "feel_fine", "Only wine")
    entry = rider.athlete.chain.entries.get(kind="feedback")
    assert "Only wine" in rider.log("feedback")[0].text()
    assert "wine" not in str(read(entry, Audience(biometrics=True)))


def test_repeated_vetoes_earn_one_step_that_can_be_undone(rider):
    before = policy_of(rider.athlete)
    proposal = veto_thrice(rider)
    assert "“HRV and resting heart rate”" in proposal.description
    assert "on 3 days" in rider.log("coach_action")[0].text()
    assert policy_of(rider.athlete) == before
    reply(rider, proposal, "approve")
    assert 1 < policy_of(rider.athlete).overnight_mild / before.overnight_mild < 1.1

    rider.answer(bad_day(rider, 3)[1], "reject")
    assert not think(rider)
    reply(rider, proposal, "undo")
    assert policy_of(rider.athlete) == before


def test_a_declined_step_is_not_proposed_again_for_four_weeks(rider):
    reply(rider, veto_thrice(rider), "reject")
    assert not veto_thrice(rider)
    assert "declined" in rider.gates()
    rider.answer(bad_day(rider, 28)[1], "reject")
    assert think(rider)


def test_a_threshold_drifts_only_so_far(rider):
    rider.set(tuning={"overnight_mild": policy_of(rider.athlete).overnight_mild * (1 + MOST_DRIFT)})
    assert not veto_thrice(rider)
    assert "drift_limit" in rider.gates()


def test_wrong_data_says_nothing_about_a_threshold(rider):
    assert not veto_thrice(rider, reason="wrong_data")


def test_the_form_threshold_is_left_to_the_athlete(rider):
    rider.set(veto_hours=0)
    rider.overreached()
    for _ in range(3):
        rider.plan("vo2max", 75)
        rider.run()
        rider.answer(rider.athlete.changes.get(state="pending", is_cap=True), "reject")
        rider.go_to("08:00", 1)
        rider.rode([110])
    assert not think(rider)
    assert "safety_rule" in rider.gates()


@pytest.mark.parametrize(
    ("apart", "details", "time"), [(7, {}, "tuesday"), (3, {"time": dt.time(18)}, "evening")]
)
def test_repeated_undoing_stops_automation_at_that_time(rider, apart, details, time):
    rider.use_mode("auto")
    proposal = veto_thrice(rider, "undo", apart, **details)
    reply(rider, proposal, "approve")
    assert rider.athlete.ask_first_on == [time]
    assert bad_day(rider, apart, **details)[1].state == "pending"
    assert "ask_first_on" in rider.gates()
    assert bad_day(rider)[1].state == "applied"
    reply(rider, proposal, "undo")
    assert rider.athlete.ask_first_on == []


def offer_an_easier_step(rider):
    rider.rode([40], until=-2)
    skipped = coach_plans(rider, "threshold", 2, offset=-1)
    outcomes.mark_skipped(rider.athlete, skipped.pk, True, rider.origin)
    coach_plans(rider, "threshold", 3)
    rider.run()
    return rider.athlete.changes.filter(day=rider.day(), entry__key__startswith="selection").first()


def test_a_workout_that_was_vetoed_is_not_offered_next_time(rider):
    change = offer_an_easier_step(rider)
    rider.answer(change, "reject")
    rider.go_to("08:00", 7)
    assert not offer_an_easier_step(rider)
    name = change.items.get().new.name
    assert f"rejected before: “{name}”" in rider.log("workout_selection")[-1].text()


def test_a_workout_that_was_accepted_is_marked_up(rider):
    entry, winner = train_now(rider)
    selecting.adopt(rider.athlete, entry.id, rider.origin)
    rider.go_to("08:00", 3)
    assert f"approved before: “{winner.name}”" in train_now(rider)[0].text()
