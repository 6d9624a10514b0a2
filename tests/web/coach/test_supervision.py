import datetime as dt

import pytest
from django.core import mail
from django.urls import reverse
from django.utils import timezone

from agentlog.content import Actor, Origin
from agents.changes import changes
from agents.chat import situation
from agents.models import AgentAction
from agents.notify import links
from agents.operations import PROPOSED, agent_actions
from agents.operations.settings import ChangeSettings, SetThreshold
from agents.operations.workouts import SwapWorkout
from agents.planning import rescheduling
from agents.readiness import adapt
from athletes import coach_links
from athletes.transactions import Refused, atomic_for
from tests.rider import Rider, links_in, now_is
from tests.web.coach.coach import Coach, text


@pytest.fixture
def kim(rider):
    kim = Coach("kim", rider)
    rider.use_mode("supervised")
    return kim


def test_the_athlete_waits_for_the_coach_and_sees_who_approved(rider, owner, kim):
    workout, change = rider.proposal()
    rider.work()
    today = text(owner.get("/"))
    assert "Waiting for kim" in today
    assert 'value="approve"' not in today + text(owner.get(reverse("log")))
    told = next(each for each in mail.outbox if "Proposed to kim" in each.body)
    assert not links_in(told.body)

    assert "Approved 1 proposal" in kim.post("answer", approve=f"change-{change.pk}")
    assert now_is(workout) != ("vo2max", 75)
    decision = rider.log("adaptation_decision")[-1]
    assert (decision.actor, decision.surface) == (Actor("coach", kim.account.pk), "coach_site")
    assert "Approved by kim" in text(owner.get("/"))
    assert "By kim, on the coach’s site" in text(owner.get(reverse("entry", args=[decision.id])))
    rider.work()
    assert mail.outbox[-1].subject.startswith("From kim: Approved")


def test_the_athlete_has_no_way_to_approve(rider, owner, kim):
    workout, change = rider.proposal()
    athlete, item, now = rider.athlete, change.items.get(), timezone.now()
    owner.post(reverse("answer", args=[change.pk]), {"action": "approve"})
    assert "for kim to answer" in text(owner.post(links.path(change, "approve", now)))
    with pytest.raises(Refused, match="kim"):
        changes.answer(athlete, change.pk, "approve", Origin(rider.origin.actor, "api", now))
    with pytest.raises(Refused, match="kim"):
        adapt.take_advice(athlete, workout.pk, str(item.new), rider.origin)
    with pytest.raises(Refused, match="kim"), atomic_for(athlete, rider.origin) as tx:
        SwapWorkout(workout_id=workout.pk, kind="recovery").apply(tx)
    change.refresh_from_db()
    assert change.state == "pending"

    rescheduling.reschedule(athlete, workout.pk, rider.day(), dt.time(18), rider.origin, revision=1)
    assert now_is(workout) == ("vo2max", 75)
    assert workout.time == dt.time(18)


def test_safety_advice_does_not_wait(rider, owner, kim):
    workout = rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    rider.run()
    today = text(owner.get("/"))
    assert "Do not train with a fever" in today
    assert "Waiting for kim" in today
    assert now_is(workout) == ("vo2max", 75)


def test_a_coachs_rejection_stands_and_is_not_the_athletes_veto(rider, owner, kim):
    _, change = rider.proposal()
    kim.post("answer", reject=f"change-{change.pk}")
    rider.run()
    change = rider.athlete.changes.get()
    assert (change.state, change.vetoed_at) == ("rejected", None)
    today = text(owner.get("/"))
    assert "Rejected by kim" in today
    assert "Switch to it" not in today


def test_bulk_approval_leaves_out_what_is_not_the_coachs(rider, kim, clock):
    bea, stranger = Rider("bea", clock), Rider("cy", clock)
    kim.take_on(bea)
    proposals = [each.proposal()[1] for each in (rider, bea, stranger)]
    assert "Approve all ticked" in kim.get("index")
    page = kim.post("answer", approve="ticked", ticked=[f"change-{c.pk}" for c in proposals])
    assert "Approved 2 proposals" in page
    assert "Left out 1 proposal" in page
    states = [each.athlete.changes.get().state for each in (rider, bea, stranger)]
    assert states == ["approved", "approved", "pending"]


def test_a_new_ftp_waits_for_the_coach_too(rider, owner, kim):
    assert set(AgentAction.OWN_IDEAS) == {operation.key for operation in PROPOSED}
    with atomic_for(rider.athlete, rider.origin) as tx:
        agent_actions.propose(
            tx, SetThreshold(source="estimated", value=260, since=tx.today), [], until=tx.today
        )
    action = rider.athlete.agent_actions.get()
    assert "Waiting for kim" in text(owner.get("/"))
    with pytest.raises(Refused, match="kim"):
        agent_actions.answer(rider.athlete, action.pk, "approve", rider.origin)
    assert "to 260 W" in kim.get("index")
    kim.post("answer", approve=f"agentaction-{action.pk}")
    assert rider.athlete.thresholds.get(measure="ftp").value == 260


def test_it_needs_a_coach_and_ends_with_the_last_one(rider):
    with pytest.raises(Refused, match="Invite a coach"):
        rider.use_mode("supervised")
    kim, sam = Coach("kim", rider), Coach("sam", rider)
    rider.use_mode("supervised")
    _, change = rider.proposal()
    coach_links.share(sam.link_to(rider), True, rider.origin)
    coach_links.part(kim.link_to(rider), rider.origin)
    rider.athlete.refresh_from_db()
    assert rider.athlete.mode == "supervised"

    sam.post("leave", rider.athlete.pk)
    assert "wait for your own approval" in rider.log()[-1].summary
    rider.answer(change, "approve")
    assert (rider.athlete.mode, change.state) == ("preview", "approved")


def test_it_ends_when_the_coachs_account_is_switched_off(rider, kim):
    kim.account.is_active = False
    kim.account.save()
    rider.tick()
    rider.athlete.refresh_from_db()
    assert rider.athlete.mode == "preview"


def test_chat_knows_the_mode_and_can_undo_leaving_it(rider, kim):
    assert "own coach" in str(situation.describe(rider.athlete, rider.day()).lines)
    with atomic_for(rider.athlete, rider.origin) as tx:
        leaving = ChangeSettings(mode="preview")
        leaving.undo(tx, leaving.apply(tx))
    assert rider.athlete.mode == "supervised"
