"""What to say about each kind of entry.

To tell the athlete about a new kind, pass its entry to `tx.notify`. Its summary and first
reason then go out on every channel. For other words or buttons, add a writer below.
"""

from collections.abc import Callable

from agentlog.kinds import Kind
from agents.notify import call_notes, links, reminders, review_notes, workout_notes
from agents.notify.message import Button, Note, address_of
from agents.notify.subjects import Subject
from agents.readiness.rules.questions import QUESTIONS
from athletes import coaches, connections, services

Writer = Callable[[Subject], Note | None]


def write(subject: Subject) -> Note | None:
    """None if events have overtaken the entry, and there is nothing left to say."""
    # A change outlives the entry that gave its reasons.
    if not (subject.entry.is_intact or subject.change):
        return None
    return WRITERS.get(subject.entry.kind, _as_logged)(subject)


def _as_logged(subject: Subject) -> Note:
    coach = coaches.named_in(subject.entry)
    return Note(
        subject.entry.summary, subject.page, f"From {coach}" if coach else "", subject.reasons
    )


def _check_in(subject: Subject) -> Note | None:
    if subject.day_is_over or reminders.has_checked_in(subject.athlete, subject.entry.about):
        return None
    reason = "Your check-in goes into today’s call."
    if subject.entry.kind == Kind.CHECK_IN and subject.audience.is_owner:
        reason = "Soigneur holds your training back until you say that you are well."
    button = Button("Check in", address_of("check_in"))
    return Note("How are you feeling today?", button.url, reasons=(reason,), buttons=(button,))


def _question(subject: Subject) -> Note | None:
    unanswered = subject.athlete.questions.filter(entry_id=subject.entry.id, answer__isnull=True)
    if not (question := unanswered.first()):
        return None
    buttons = tuple(
        Button(label, links.question_url(question, answer, subject.now, subject.surface))
        for answer, label in QUESTIONS[question.topic].answers.items()
    )
    return Note(subject.entry.summary, subject.page, "", subject.reasons, buttons, signed=True)


def _proposed_action(subject: Subject) -> Note | None:
    actions = subject.athlete.agent_actions.filter(entry_id=subject.entry.id)
    return None if actions.exclude(state="pending").exists() else _as_logged(subject)


def _lost_connection(subject: Subject) -> Note | None:
    service = subject.entry.outcome["service"]
    is_lost = connections.needing_reconnection(subject.athlete).filter(service=service).exists()
    # Push goes on working for the athlete's other devices.
    if service != "push" and not is_lost:
        return None
    if services.get(service).is_for_messages:
        reason, page = "No more messages go there until you set it up again.", "messages"
    else:
        reason, page = "Soigneur carries on without it until you reconnect.", "connections"
    button = Button("Reconnect", address_of(page))
    return Note(subject.entry.summary, button.url, reasons=(reason,), buttons=(button,))


def _if_outcome_has(key: str, writer: Writer, otherwise: Writer = _as_logged) -> Writer:
    return lambda subject: (writer if key in subject.entry.outcome else otherwise)(subject)


WRITERS: dict[str, Writer] = {
    Kind.PROPOSED_ADAPTATION: workout_notes.adaptation,
    Kind.WORKOUT_ADAPTATION: workout_notes.adaptation,
    Kind.READINESS: call_notes.morning,
    Kind.WEEKLY_REVIEW: review_notes.review,
    Kind.CALENDAR: workout_notes.calendar,
    Kind.AGENT_ACTION: _proposed_action,
    Kind.CHECK_IN: _if_outcome_has("question", _question, _check_in),
    Kind.NOTIFICATION: _if_outcome_has("reminder", _check_in),
    Kind.CONNECTION: _if_outcome_has("state", _lost_connection),
}
