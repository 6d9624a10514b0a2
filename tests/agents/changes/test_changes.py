import datetime as dt
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection

from agentlog.models import Chain
from agentlog.verify import first_fault
from agentlog.writing import LockedChain
from agents.changes import changes
from agents.planning import workouts
from agents.planning.workouts import Details
from athletes.models import Athlete
from athletes.transactions import Refused
from tests import fit_writer
from tests.rider import NOW, now_is
from training.metrics.workouts import Prescription


def edit(rider, workout, kind, minutes):
    workout.refresh_from_db()
    details = Details(workout.date, Prescription(kind, minutes))
    workouts.edit_workout(
        rider.athlete, workout.pk, details, rider.origin, revision=workout.revision
    )


def decisions(rider):
    return [entry.outcome["decision"] for entry in rider.log("adaptation_decision")]


def test_approve_then_undo_each_leave_an_entry(rider):
    workout, change = rider.proposal()
    rider.answer(change, "approve")
    assert now_is(workout) == ("recovery", 45)
    rider.answer(change, "undo")
    assert now_is(workout) == ("vo2max", 75)
    assert decisions(rider) == ["approved", "undone"]
    assert change.undone_by.description == "Recovery · 45 min → VO2max · 75 min"
    with pytest.raises(Refused, match="already been undone"):
        rider.answer(change, "undo")


@pytest.mark.parametrize("actions", [["reject"], ["approve", "undo"]])
def test_what_was_turned_down_is_not_proposed_again(rider, actions):
    workout, change = rider.proposal()
    for action in actions:
        rider.answer(change, action)
    rider.use_mode("auto")
    rider.check_in(fatigue=5)
    rider.run()
    rider.run()
    assert now_is(workout) == ("vo2max", 75)
    assert rider.gates() == ["declined"]


def test_a_new_symptom_asks_again_for_the_same_change(rider):
    rider.plan("vo2max", 30)
    rider.slept_badly()
    rider.run()
    rider.answer(rider.athlete.changes.get(), "reject")
    rider.check_in(sick=True)
    rider.run()
    first, second = rider.athlete.changes.order_by("pk")
    assert (second.description, second.state) == (first.description, "pending")


def test_editing_the_workout_supersedes_its_proposal_and_becomes_the_new_original(rider):
    workout, change = rider.proposal()
    edit(rider, workout, "endurance", 120)
    with pytest.raises(Refused, match="superseded"):
        rider.answer(change, "approve")
    rider.work()
    pending = rider.athlete.changes.get(state="pending")
    assert pending.description == "Endurance · 120 min → Endurance · 60 min"


def test_cancelling_keeps_the_row_and_ends_the_proposal(rider):
    workout, _ = rider.proposal()
    workouts.cancel_workout(rider.athlete, workout.pk, rider.origin)
    workout.refresh_from_db()
    assert workout.cancelled
    assert decisions(rider) == ["superseded"]


def test_undo_is_refused_once_the_workout_has_moved_on(rider):
    workout, change = rider.proposal()
    rider.answer(change, "approve")
    edit(rider, workout, "tempo", 50)
    with pytest.raises(Refused, match="changed since"):
        rider.answer(change, "undo")
    assert now_is(workout) == ("tempo", 50)


def test_a_proposal_expires_with_its_day_even_if_no_tick_has_run(rider):
    workout, change = rider.proposal()
    rider.go_to("00:01", 1)
    with pytest.raises(Refused, match="expired"):
        rider.answer(change, "approve")
    assert (decisions(rider), now_is(workout)) == (["expired"], ("vo2max", 75))


def test_a_proposal_expires_when_the_workout_is_done(rider):
    rider.proposal()
    rider.upload(fit_writer.ride(NOW - dt.timedelta(hours=1)))
    rider.work()
    assert decisions(rider) == ["expired"]


def test_a_change_whose_entry_fails_does_not_happen(rider, monkeypatch):
    workout, change = rider.proposal()
    monkeypatch.setattr(LockedChain, "append", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        rider.answer(change, "approve")
    change.refresh_from_db()
    assert (change.state, now_is(workout)) == ("pending", ("vo2max", 75))


@pytest.mark.both_databases
def test_the_database_allows_one_pending_proposal_for_a_workout(rider):
    _, change = rider.proposal()
    duplicate = change.items.get()
    duplicate.pk = None
    with pytest.raises(IntegrityError):
        duplicate.save()


@pytest.mark.both_databases
def test_approve_racing_reject_gives_one_outcome(committed, rider):
    # Or a round that a rejection wins would hold off the next day's proposal.
    rider.set(veto_hours=0)
    actions = ["approve", "reject"] * 2
    together = threading.Barrier(len(actions))

    def press(change, action):
        try:
            athlete = Athlete.objects.get(pk=rider.athlete.pk)
            together.wait(30)
            changes.answer(athlete, change.pk, action, rider.origin)
            return action
        except Refused:
            return None
        finally:
            connection.close()

    for round_number in range(1, 6):
        rider.go_to("08:00", 1)
        workout, change = rider.proposal()
        with ThreadPoolExecutor(len(actions)) as pool:
            (winner,) = filter(None, pool.map(press, [change] * len(actions), actions))
        assert len(decisions(rider)) == round_number
        assert (decisions(rider)[-1], now_is(workout)) == {
            "approve": ("approved", ("recovery", 45)),
            "reject": ("rejected", ("vo2max", 75)),
        }[winner]
    assert first_fault(Chain.objects.get()) is None
