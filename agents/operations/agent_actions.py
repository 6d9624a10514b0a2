"""The life of an action: done or proposed, then answered, withdrawn or undone."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from agentlog.content import AGENT, Content, Origin, Sentence, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.models import Action, AgentAction, Turn
from agents.operations import FOR_CHAT, OPERATIONS
from agents.operations.base import Operation
from athletes import coaches, switches
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for

State = AgentAction.State
Reasons = Sequence[str | Sentence]

ALREADY = {
    State.PENDING: "This has not been done, so there is nothing to undo.",
    State.DONE: "This has already been done.",
    State.REJECTED: "This has already been rejected.",
    State.EXPIRED: "This proposal has expired.",
    State.UNDONE: "This has already been undone.",
}
REPLIES: dict[str, list[Action]] = {State.PENDING: ["approve", "reject"], State.DONE: ["undo"]}
OUTSIDE_TEXT = "The chat had read text from outside, such as a ride’s name, so it asked first."
FROM_AN_ASSISTANT = "Your assistant asked for this. It can only propose."
MOST_FROM_ASSISTANTS = 20


def propose(
    tx: AthleteTransaction,
    operation: Operation,
    reasons: Reasons,
    *,
    until: dt.date,
    receipt: dict[str, Any] | None = None,
    advice_key: str | None = None,
) -> AgentLogEntry:
    """Soigneur's own idea, which waits for an answer in every mode.

    Advice leaves no action by which to tell that it was given, so `advice_key` stops a repeat.
    """
    if switches.only_advises(tx):
        said = _worded("Would have proposed", operation, operation.describe(tx), reasons)
        advice = "You asked for advice only, so nothing is waiting for an answer."
        content = switches.as_advice(tx, replace(said, receipt=receipt or {}), advice)
        return tx.log(Kind.AGENT_ACTION, content, key=advice_key)
    return _begin(tx, operation, reasons, ask=True, until=until, receipt=receipt).entry


def offer(
    tx: AthleteTransaction, operation: Operation, reasons: Reasons, *, until: dt.date
) -> AgentLogEntry:
    """Even to one who wants only advice on their training."""
    return _begin(tx, operation, reasons, ask=True, until=until).entry


def relay(tx: AthleteTransaction, operation: Operation, turn: Turn, *, key: str) -> AgentAction:
    """What the athlete asked for in chat. Repeating a key repeats nothing."""
    if entry := tx.chain.find(key):
        return tx.athlete.agent_actions.get(entry=entry)
    waiting = turn.actions.filter(state=State.PENDING, operation=operation.key)
    if same := next((each for each in waiting if _operation(each) == operation), None):
        return same
    paused = switches.recommend_only(tx)
    ask = turn.read_outside_text or paused or operation.asks_first(tx)
    reasons = ["You asked in chat.", *[OUTSIDE_TEXT] * turn.read_outside_text]
    reasons += [switches.ADVICE_ONLY] * paused
    return _begin(tx, operation, reasons, ask=ask, until=tx.today, turn=turn, key=key)


def pass_on(tx: AthleteTransaction, operation: Operation) -> AgentAction:
    """What an outside assistant asks for. Nobody here saw why, so it waits in every mode."""
    pending = tx.athlete.agent_actions.filter(state=State.PENDING, open_until__gte=tx.today)
    waiting = list(pending.filter(turn=None, operation__in=[each.key for each in FOR_CHAT]))
    for action in waiting:
        if _operation(action) == operation and _still_reads_the_same(tx, action):
            return action
    if len(waiting) >= MOST_FROM_ASSISTANTS:
        raise Refused(f"{len(waiting)} proposals are waiting. Those need an answer first.")
    return _begin(tx, operation, [FROM_AN_ASSISTANT], ask=True, until=tx.today)


def suggest(tx: AthleteTransaction, operation: Operation, turn: Turn) -> None:
    """What the athlete's words call for, though they did not ask. Once, while it waits."""
    waiting = tx.athlete.agent_actions.filter(
        state=State.PENDING, operation=operation.key, open_until__gte=tx.today
    )
    if all(_operation(each) != operation for each in waiting):
        _begin(tx, operation, ["It came up in chat."], ask=True, until=tx.today, turn=turn)


def answer(athlete: Athlete, action_id: int, reply: Action, origin: Origin) -> None:
    with atomic_for(athlete, Origin(AGENT, origin.surface, origin.now)) as tx:
        expire_stale(tx)
    with atomic_for(athlete, origin) as tx:
        action = athlete.agent_actions.get(pk=action_id)
        if reply not in REPLIES.get(action.state, ()):
            raise Refused(ALREADY[State(action.state)])
        if action.is_own_idea and (obstacle := coaches.why_not_decide(athlete, origin.actor)):
            raise Refused(obstacle)
        if reply == "undo":
            undo(tx, action)
        elif reply == "approve":
            action.kept = _operation(action).apply(tx)
            _close(tx, action, State.DONE, "Approved")
        else:
            _close(tx, action, State.REJECTED, "Rejected")


def replies_to(action: AgentAction, today: dt.date) -> list[Action]:
    """Those to offer. It changes nothing, so pages may ask it."""
    if action.state == State.DONE:
        try:
            _operation(action).check_undo(action.athlete, action.kept, today)
        except Refused:
            return []
    return REPLIES.get(action.state, [])


def warnings_of(action: AgentAction) -> list[str]:
    is_done = action.state == State.DONE
    return _operation(action).warnings(action.athlete, action.kept) if is_done else []


def undo(tx: AthleteTransaction, action: AgentAction, *reasons: str) -> None:
    operation = _operation(action)
    operation.check_undo(tx.athlete, action.kept, tx.today)
    operation.undo(tx, action.kept)
    _close(tx, action, State.UNDONE, "Undone", *reasons)


def withdraw(tx: AthleteTransaction, action: AgentAction, reason: str) -> None:
    _close(tx, action, State.EXPIRED, "Withdrawn", reason)


def expire_stale(tx: AthleteTransaction) -> None:
    for action in tx.athlete.agent_actions.filter(state=State.PENDING).order_by("pk"):
        if action.open_until < tx.today:
            _close(tx, action, State.EXPIRED, "Expired unanswered")
        elif not _still_reads_the_same(tx, action):
            withdraw(tx, action, "What it was about has changed since.")


def _begin(
    tx: AthleteTransaction,
    operation: Operation,
    reasons: Reasons,
    *,
    ask: bool,
    until: dt.date,
    turn: Turn | None = None,
    key: str | None = None,
    receipt: dict[str, Any] | None = None,
) -> AgentAction:
    action = AgentAction(
        athlete=tx.athlete,
        turn=turn,
        operation=operation.key,
        arguments=operation.model_dump(mode="json"),
        description=operation.describe(tx),
        state=State.PENDING if ask else State.DONE,
        open_until=until,
    )
    action.kept = None if ask else operation.apply(tx)
    content = _content(action, "Proposed" if ask else "Done", reasons)
    action.entry = tx.log(Kind.AGENT_ACTION, replace(content, receipt=receipt or {}), key=key)
    action.save()
    return action


def _close(
    tx: AthleteTransaction, action: AgentAction, state: State, verb: str, *reasons: str
) -> None:
    action.state = state
    action.save(update_fields=["state", "kept"])
    content = _content(action, verb, reasons)
    content.outcome["refers_to"] = action.entry.seq
    tx.log(Kind.AGENT_ACTION, content)


def _content(action: AgentAction, verb: str, reasons: Reasons) -> Content:
    operation = _operation(action)
    outcome = {
        "state": action.state,
        **({} if operation.in_private else {"operation": action.operation}),
    }
    return replace(_worded(verb, operation, action.description, reasons), outcome=outcome)


def _worded(verb: str, operation: Operation, description: str, reasons: Reasons) -> Content:
    summary = f"{verb}: {description}"
    content = statement(summary, *reasons)
    sources = operation.sources
    reasoning = (replace(each, sources=(*each.sources, *sources)) for each in content.reasoning)
    content = replace(content, reasoning=tuple(reasoning))
    if operation.in_private:
        sentence, bare = Sentence(summary), operation.in_private
    elif operation.is_biometric or sources:
        sentence = Sentence(summary, operation.is_biometric, sources)
        bare = "A change to your settings."
    else:
        return content
    return replace(content, summary=sentence, summary_without_values=f"{verb}: {bare}")


def _still_reads_the_same(tx: AthleteTransaction, action: AgentAction) -> bool:
    try:
        return bool(_operation(action).describe(tx) == action.description)
    except Refused:
        return False


def _operation(action: AgentAction) -> Operation:
    return OPERATIONS[action.operation].model_validate(action.arguments)
