"""The life of a change: made or proposed, then answered, overtaken or undone."""

import datetime as dt
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from agentlog.content import AGENT, Content, Origin, Sentence, public, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.changes import following
from agents.models import Action, Change, ChangeItem, Total
from athletes import coaches, jobs
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import plan
from training.metrics.workouts import Prescription
from training.models import Workout

State = Change.State
Edits = Sequence[tuple[Workout, Prescription]]
# Time for the athlete to give a reason, which bears on what a veto teaches.
LEARN_AFTER = dt.timedelta(minutes=10)
# How the key begins of a way back. It is in clear, so it does not say what from.
LAID_AHEAD, REPAIR = "ahead:", "repair:"

ALREADY = {
    State.APPLIED: "This change was applied automatically.",
    State.APPROVED: "This proposal has already been approved.",
    State.REJECTED: "This proposal has already been rejected.",
    State.SUPERSEDED: "This proposal was superseded: the workout or the call has changed since.",
    State.EXPIRED: "This proposal has expired: the workout is done, or its day is over.",
}


def make(
    tx: AthleteTransaction,
    edits: Edits,
    content: Content,
    *,
    at_once: bool,
    is_cap: bool,
    key: str | None = None,
    move_to: dt.time | None = None,
) -> Change:
    kind = Kind.WORKOUT_ADAPTATION if at_once else Kind.PROPOSED_ADAPTATION
    day = min(workout.date for workout, _ in edits)
    also = map(public, following.consequences(edits, move_to))
    content = replace(content, reasoning=(*content.reasoning, *also))
    entry = tx.log(kind, content, about=day, key=key)
    state = State.APPLIED if at_once else State.PENDING
    change = tx.athlete.changes.create(day=day, state=state, entry=entry, is_cap=is_cap)
    for workout, after in edits:
        _add_item(change, workout, after, workout.time if move_to is None else move_to)
    if at_once:
        _take_effect(tx, change)
    return change


def answer(athlete: Athlete, change_id: int, action: Action, origin: Origin) -> Change:
    """Of two answers that race, the second finds the first and is refused."""
    expire_proposals(athlete, Origin(AGENT, origin.surface, origin.now))
    with atomic_for(athlete, origin) as tx:
        change = athlete.changes.get(pk=change_id)
        if obstacle := why_not(change, action, tx.athlete, origin):
            raise Refused(obstacle)
        if action == "undo":
            entry = _undo(tx, change)
        elif action == "approve":
            _take_effect(tx, change)
            entry = _close(tx, change, State.APPROVED, f"Approved: {change.description}")
        else:
            kept = _kept(change.items.all(), "keeping")
            entry = _close(tx, change, State.REJECTED, f"Rejected: {kept}")
        # A coach's no says nothing of what the athlete likes, so it is not a veto.
        if origin.actor.role == "coach":
            tx.notify(entry)
        elif action != "approve":
            _note_veto(tx, change)
        Total.add("answers", action)
        return change


def why_not(change: Change, action: Action, athlete: Athlete, origin: Origin) -> str | None:
    """What stands in the way of this action. It changes nothing, so pages may ask it."""
    today, finished = athlete.day_at(origin.now), _finished(change)
    return why_settled(change, action, today, finished) or coaches.why_not_decide(
        athlete, origin.actor
    )


def why_settled(
    change: Change,
    action: Action,
    today: dt.date,
    finished: Container[int],
    items: Iterable[ChangeItem] = (),
) -> str | None:
    """What stands in the way whoever asks. `finished` has the workouts that are done or skipped.

    `items` are the change's own, if they have been read.
    """
    items = items or change.items.all()
    if change.is_undone:
        return "This change has already been undone."
    if action != "undo":
        if change.state != State.PENDING:
            return ALREADY[State(change.state)]
        return ALREADY[State.EXPIRED] if _why_over(change, today, finished, items) else None

    if not change.took_effect or change.undoes_id:
        return "There is nothing here to undo."
    if not (any if change.is_day_by_day else all)(item.is_last_word for item in items):
        return "The workout has changed since, so this can no longer be undone."
    over = _why_over(change, today, finished, items)
    return f"{over} This can no longer be undone." if over else None


def pending_item(workout: Workout) -> ChangeItem | None:
    return workout.change_items.filter(pending=True).select_related("change").first()


def items_of(workouts: Sequence[Workout]) -> list[ChangeItem]:
    """All that was ever done to them or proposed for them, each with its change and its entry."""
    items = ChangeItem.objects.filter(workout__in=workouts)
    return list(items.select_related("change__entry__stored", "change__undone_by"))


def supersede(tx: AthleteTransaction, change: Change, reason: str | Sentence) -> None:
    _close(tx, change, State.SUPERSEDED, f"Superseded: {change.description}", reason)


def release(tx: AthleteTransaction, item: ChangeItem, reason: str) -> None:
    """Take a workout out of its proposal. Caps on other days stand by themselves, and stay."""
    if item.change.is_day_by_day and item.change.items.count() > 1:
        _drop(item.change, [item])
    else:
        supersede(tx, item.change, reason)


def expire_proposals(athlete: Athlete, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        expire_stale(tx)


def expire_stale(tx: AthleteTransaction) -> None:
    for change in tx.athlete.changes.filter(state=State.PENDING).order_by("pk"):
        finished = _finished(change)
        if reason := _why_over(change, tx.today, finished, change.items.all()):
            _close(tx, change, State.EXPIRED, f"Expired unanswered: {change.description}", reason)
        elif over := [i for i in change.items.all() if _why_behind(i, tx.today, finished)]:
            _drop(change, over)


def _why_over(
    change: Change, today: dt.date, finished: Container[int], items: Iterable[ChangeItem]
) -> str | None:
    """Caps last while any of their days does. A move makes sense only as a whole."""
    reasons = [_why_behind(item, today, finished) for item in items]
    if not change.is_day_by_day and change.day < today:
        return "The day is over."
    is_over = not change.is_day_by_day or all(reasons)
    return next(filter(None, reasons), None) if is_over else None


def _why_behind(item: ChangeItem, today: dt.date, finished: Container[int]) -> str | None:
    if item.workout.date < today:
        return "The day is over."
    return "The workout is done or skipped." if item.workout_id in finished else None


def _finished(change: Change) -> set[int]:
    return plan.finished(change.athlete, [item.workout for item in change.items.all()])


def _drop(change: Change, items: list[ChangeItem]) -> None:
    change.items.filter(pk__in=[item.pk for item in items]).delete()
    change.day = min(change.items.values_list("workout__date", flat=True))
    change.save(update_fields=["day"])


def _note_veto(tx: AthleteTransaction, change: Change) -> None:
    change.vetoed_at = tx.now
    change.save(update_fields=["vetoed_at"])
    due_at = tx.now + LEARN_AFTER
    jobs.enqueue(tx.athlete, JobKind.LEARN, key=f"veto:{change.pk}", cause="veto", due_at=due_at)


def _undo(tx: AthleteTransaction, change: Change) -> AgentLogEntry:
    finished = _finished(change)
    items = [
        item
        for item in change.items.all()
        if item.is_last_word and not _why_behind(item, tx.today, finished)
    ]
    if not items:
        raise Refused("The workout has changed since, so this can no longer be undone.")
    entry = _log(tx, change, "undone", f"Undone: {_kept(items, 'back to')}")
    inverse = tx.athlete.changes.create(
        day=change.day, state=State.APPLIED, entry=entry, undoes=change, is_cap=change.is_cap
    )
    for item in items:
        if pending := pending_item(item.workout):
            release(tx, pending, "An earlier change to the workout was undone.")
        _add_item(
            inverse, item.workout, item.old, item.old_time if item.moves else item.workout.time
        )
    _take_effect(tx, inverse)
    for item in items:
        tx.athlete.workouts.filter(pk=item.workout_id).update(planned=item.planned)
    return entry


def _kept(items: Iterable[ChangeItem], verb: str) -> str:
    return "; ".join(f"{verb} {item.was}, not {item.becomes}" for item in items)


def _add_item(change: Change, workout: Workout, after: Prescription, time: dt.time | None) -> None:
    moves = time != workout.time
    change.items.create(
        old_time=workout.time if moves else None,
        new_time=time if moves else None,
        workout=workout,
        before=workout.current.as_json(),
        after=after.as_json(),
        planned=workout.planned,
        revision=workout.revision,
        pending=change.state == State.PENDING,
    )


def _take_effect(tx: AthleteTransaction, change: Change) -> None:
    items = list(change.items.select_related("workout"))
    days = {item.workout.date for item in items if item.workout.time is not None}
    bricks = following.bricks_among(plan.workouts(tx.athlete).filter(date__in=days))
    for item in items:
        workout = item.workout
        (workout.prescribe if change.is_cap or item.only_moves else workout.plan)(item.new)
        if item.moves:
            workout.time = item.new_time
            tx.reset_next_tick()
        workout.revision, workout.entry = workout.revision + 1, change.entry
        workout.save()
    for first, after in bricks:
        first.refresh_from_db()
        following.line_up(tx, first, after)
    tx.enqueue_once(JobKind.PLAN_CHANGED)
    if not change.is_cap:
        # The day's caps have yet to meet the new workout.
        tx.queue(JobKind.INPUTS_CHANGED, change.entry)


def _close(
    tx: AthleteTransaction, change: Change, state: State, summary: str, *reasons: str | Sentence
) -> AgentLogEntry:
    change.state = state
    change.save(update_fields=["state"])
    change.items.update(pending=False)
    return _log(tx, change, state.value, summary, *reasons)


def _log(
    tx: AthleteTransaction, change: Change, decision: str, summary: str, *reasons: str | Sentence
) -> AgentLogEntry:
    outcome = {"decision": decision, "refers_to": change.entry.seq}
    content = statement(summary, *reasons, outcome=outcome)
    return tx.log(Kind.ADAPTATION_DECISION, content, about=change.day)
