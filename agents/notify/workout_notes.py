"""Notes about a workout: a change to it, advice on it, or its place in the calendar."""

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.models import Action, Change
from agents.notify import links
from agents.notify.message import Button, Note, address_of
from agents.notify.subjects import Subject
from agents.phrases import ONLY_IF_WELL, day_name
from agents.planning.inputs import free_time
from agents.planning.rules.free_slots import Span
from agents.readiness.assessment import assess
from agents.readiness.current import current_call
from agents.services.google.service import Google
from athletes import coaches, connections
from training import plan
from training.metrics.workouts import Prescription
from training.models import Workout


def adaptation(subject: Subject) -> Note | None:
    if subject.day_is_over:
        return None
    return _change(subject, change) if (change := subject.change) else _advice(subject)


def calendar(subject: Subject) -> Note | None:
    if subject.day_is_over or _conflict_is_over(subject) or _calendar_is_settled(subject):
        return None
    buttons = _reschedule_button(subject)
    return Note(
        subject.entry.summary,
        subject.page,
        reasons=subject.reasons,
        buttons=buttons or (Button("Open your plan", address_of("plan")),),
        signed=bool(buttons),
    )


def _change(subject: Subject, change: Change) -> Note | None:
    def button(label: str, action: Action) -> Button:
        return Button(label, links.url(change, action, subject.now, subject.surface))

    headline = subject.entry.summary if subject.entry.is_intact else change.description
    items = list(change.items.select_related("workout"))
    # The note names its day already.
    if len(items) == 1 and not change.is_cap and "changes" in subject.entry.outcome:
        headline = change.description
    if all(_is_behind(item.workout) for item in items):
        return None
    if change.state == Change.State.PENDING:
        if names := coaches.supervisors(subject.athlete):
            return _note(subject, f"Proposed to {names}", headline, ())
        move = [_reschedule(subject, item.workout) for item in items if item.new.minutes]
        move = move if len(items) == 1 else []
        buttons = (button("Approve", "approve"), *move, button("Reject", "reject"))
        return _note(subject, "Proposed", headline, buttons)

    stands = any(item.workout.current == item.new for item in items)
    if change.state != Change.State.APPLIED or change.is_undone or not stands:
        return None
    can_go_back = (item.is_last_word and not _is_behind(item.workout) for item in items)
    is_open = (any if change.is_day_by_day else all)(can_go_back)
    undo = (button("Undo", "undo"),) if is_open and not coaches.supervisors(subject.athlete) else ()
    return _note(subject, "Changed", headline, undo)


def _advice(subject: Subject) -> Note | None:
    outcome, headline = subject.entry.outcome, subject.entry.summary
    if _conflict_is_over(subject):
        return None
    if "after" in outcome:
        before, after = (Prescription(**outcome[side]) for side in ("before", "after"))
        if "workout" in outcome and not _call_still_advises(subject, outcome["workout"], after):
            return None
        headline = f"{after} instead of {before}"
    elif "symptoms" in subject.entry.content.receipt and not any(
        _call_still_advises(subject, each["workout"], Prescription(**each["after"]))
        for each in outcome["changes"]
    ):
        return None
    return _note(subject, "Advice", headline, _reschedule_button(subject))


def _note(subject: Subject, verb: str, headline: str, buttons: tuple[Button, ...]) -> Note:
    is_several = len({each.get("date") for each in subject.entry.outcome.get("changes", ())}) > 1
    day = "the days ahead" if is_several else day_name(subject.entry.about)
    # A reason that warns is the one to give where there is room for only one.
    reasons = tuple(sorted(subject.reasons, key=lambda reason: ONLY_IF_WELL not in reason))
    return Note(headline, subject.page, f"{verb} for {day}", reasons, buttons, bool(buttons))


def _reschedule(subject: Subject, workout: Workout) -> Button:
    return Button("Reschedule", links.reschedule_url(workout, subject.now, subject.surface))


def _reschedule_button(subject: Subject) -> tuple[Button, ...]:
    return (_reschedule(subject, workout),) if (workout := _in_conflict(subject)) else ()


def _in_conflict(subject: Subject) -> Workout | None:
    workout_id = subject.entry.outcome.get("reschedule")
    return subject.athlete.workouts.get(pk=workout_id) if workout_id else None


def _conflict_is_over(subject: Subject) -> bool:
    if not (workout := _in_conflict(subject)):
        return False
    span = free_time.span_of(workout)
    whole = span and Span.lasting(span.start, workout.minutes + free_time.minutes_after(workout))
    is_clear = whole is not None and not free_time.busy_during(subject.athlete, whole)
    return is_clear or workout.date != subject.entry.about or _is_behind(workout)


def _calendar_is_settled(subject: Subject) -> bool:
    if not (unwritten := set(subject.entry.outcome.get("unwritten", ()))):
        return False
    connection = connections.find(subject.athlete, Google.key)
    if not connection or connection.state == connection.State.CLOSING:
        return True
    since = AgentLogEntry.objects.filter(
        chain_id=subject.athlete.chain_id, kind=Kind.CALENDAR, seq__gt=subject.entry.seq
    )
    written = {pk for entry in since for pk in read(entry, OWNER).outcome.get("workouts", ())}
    return unwritten <= written


def _call_still_advises(subject: Subject, workout_id: int, advised: Prescription) -> bool:
    call = current_call(subject.athlete, subject.entry.about)
    return call is not None and any(
        (each.workout.pk, each.allowed) == (workout_id, advised) and each.differs and not each.done
        for each in assess(subject.athlete, call.receipt)
    )


def _is_behind(workout: Workout) -> bool:
    return workout.cancelled or workout.pk in plan.finished_on(workout.athlete, workout.date)
