"""Finding a pattern in the athlete's vetoes, and proposing one small change for it."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from agentlog.content import Origin, suppressed
from agentlog.kinds import Kind
from agents.changes.answers import LOOK_BACK, Answer, answers_since
from agents.changes.times import TIMES, times_of, workouts_at
from agents.feedback.rules import learning
from agents.models import AgentAction, Change
from agents.operations import agent_actions
from agents.operations.base import Operation
from agents.operations.lessons import AskFirst, MoveCutOff
from agents.readiness.current import current_call
from agents.readiness.inputs.policies import choices_of, policy_of
from agents.readiness.rules.decide import decide
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.safety import rests_on_safety
from agents.readiness.rules.sensitivity import CUT_OFFS, CutOff
from athletes.models import Athlete, Mode
from athletes.transactions import AthleteTransaction, atomic_for

STANDS_FOR = dt.timedelta(7)
DECLINED_FOR = dt.timedelta(28)
# These say nothing about whether the call was too cautious.
BESIDE_THE_POINT = (Change.Reason.WRONG_DATA, Change.Reason.DISLIKED)
LATELY = f"In the last {LOOK_BACK.days // 7} weeks"
SAFETY_STANDS = "The rules for illness, pain, rest days, a return and deep fatigue do not change."
GATES = {
    "declined": "You rejected, undid or left such a proposal in the last four weeks.",
    "drift_limit": "It is as far from its default as Soigneur will take it. "
    "You can move it yourself in Settings.",
    "safety_rule": "Deep fatigue is measured from your form cut-off, so only you can move it, "
    "in Settings.",
}


def learn_from_vetoes(athlete: Athlete, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        agent_actions.expire_stale(tx)
        lessons = athlete.agent_actions.filter(operation__in=(MoveCutOff.key, AskFirst.key))
        if not lessons.filter(state=AgentAction.State.PENDING).exists():
            answers = answers_since(athlete, tx.today - LOOK_BACK)
            if not (athlete.mode == Mode.AUTO and _about_times(tx, answers)):
                _about_cut_offs(tx, answers)


def _about_times(tx: AthleteTransaction, answers: list[Answer]) -> bool:
    for time in TIMES:
        if time in tx.athlete.ask_first_on:
            continue
        earlier = _last_proposal(tx, AskFirst.key, "time", time)
        automatic = [each for each in answers if each.change.was_automatic and _is_at(each, time)]
        if days := _pattern(automatic, earlier):
            reasons = (
                f"{LATELY} you undid a change to {workouts_at(time)} on {len(days)} days.",
                "Changes for illness, pain, rest days, a return and deep fatigue stay automatic.",
            )
            if _propose(tx, AskFirst(time=time), reasons, earlier):
                return True
    return False


def _about_cut_offs(tx: AthleteTransaction, answers: list[Answer]) -> None:
    eased = [
        each
        for each in answers
        if each.change.is_cap and each.trigger != "restored"
        if each.change.veto_reason not in BESIDE_THE_POINT
    ]
    calls = {day: current_call(tx.athlete, day) for day in {each.change.day for each in eased}}
    receipts = {
        day: call.receipt
        for day, call in calls.items()
        if call and not rests_on_safety(call.decision)
    }
    for dial in CUT_OFFS.values():
        earlier = _last_proposal(tx, MoveCutOff.key, "dial", dial.key)
        tipped = [each for each in eased if _tipped(dial, receipts.get(each.change.day))]
        days = _pattern(tipped, earlier)
        if days and _propose_step(tx, dial, [receipts[day] for day in days], earlier):
            return
    if _pattern([each for each in eased if each.trigger == "fatigue"], None):
        _hold_back(tx, "safety_rule")


def _propose_step(
    tx: AthleteTransaction, dial: CutOff, vetoed: list[Receipt], earlier: AgentAction | None
) -> bool:
    athlete, choices = tx.athlete, choices_of(tx.athlete)
    default = policy_of(athlete, replace(choices, tuning={}))
    current = getattr(policy_of(athlete), dial.key)
    value = learning.next_step(dial, current, getattr(default, dial.key))
    if value is None:
        _hold_back(tx, "drift_limit")
        return False

    moved = policy_of(athlete, replace(choices, tuning={**choices.tuning, dial.key: value}))
    spared = sum(decide(receipt.snapshot, moved).verdict == "GO" for receipt in vetoed)
    reasons = (
        f"{LATELY} you turned down a change that this cut-off tipped on {len(vetoed)} days.",
        f"With the new value, the call would have been GO on {spared or 'none'} of them.",
        SAFETY_STANDS,
    )
    return _propose(tx, MoveCutOff(dial=dial.key, value=value), reasons, earlier)


def _is_at(answer: Answer, time: str) -> bool:
    return any(
        time in times_of(item.workout.date, item.workout.time) for item in answer.change.items.all()
    )


def _tipped(dial: CutOff, receipt: Receipt | None) -> bool:
    return bool(receipt and any(seen.key in dial.signals for seen in receipt.decision.tipped))


def _pattern(answers: list[Answer], earlier: AgentAction | None) -> set[dt.date]:
    """The days of the vetoes, if they make a pattern. Each veto earns at most one proposal."""
    if earlier:
        answers = [each for each in answers if each.change.entry.seq > earlier.entry.seq]
    vetoed = {each.change.day for each in answers if each.is_veto}
    accepted = {each.change.day for each in answers if not each.is_veto}
    return vetoed if learning.is_pattern(vetoed, accepted) else set()


def _last_proposal(
    tx: AthleteTransaction, operation: str, field: str, value: str
) -> AgentAction | None:
    actions = tx.athlete.agent_actions.filter(operation=operation).select_related("entry")
    return next((each for each in actions.order_by("-pk") if each.arguments[field] == value), None)


def _propose(
    tx: AthleteTransaction,
    operation: Operation,
    reasons: Sequence[str],
    earlier: AgentAction | None,
) -> bool:
    was_unwanted = earlier and earlier.state != AgentAction.State.DONE
    if earlier and was_unwanted and tx.today <= earlier.open_until + DECLINED_FOR:
        _hold_back(tx, "declined")
        return False
    agent_actions.propose(tx, operation, reasons, until=tx.today + STANDS_FOR)
    return True


def _hold_back(tx: AthleteTransaction, gate: str) -> None:
    summary = "You have turned down several changes alike, but Soigneur proposes no new setting."
    content = suppressed(gate, summary, GATES[gate])
    tx.log(Kind.AGENT_ACTION, content, key=f"lesson:{gate}:{tx.today}")
