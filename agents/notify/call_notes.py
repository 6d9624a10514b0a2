"""The morning message: the call as it stands when the message goes, and the day's session."""

from agents.models import ChangeItem
from agents.notify.message import Button, Note, address_of
from agents.notify.subjects import Subject
from agents.phrases import day_name
from agents.readiness import morning_message
from agents.readiness.assessment import Assessment, assess
from agents.readiness.current import current_call
from agents.readiness.headlines import headline
from agents.readiness.inputs.lately import Lately
from training import bricks, plan
from training.models import Workout


def morning(subject: Subject) -> Note | None:
    athlete, day = subject.athlete, subject.entry.about
    call = None if subject.day_is_over else current_call(athlete, day)
    if not call or not morning_message.is_wanted(Lately(athlete, day)):
        return None
    assessed = assess(athlete, call.receipt)
    sessions = [each for each in assessed if each.workout.original.minutes]
    if sessions and all(each.done for each in sessions):
        return None

    workouts, content, caps = [e.workout for e in assessed], call.entry.content, call.decision.caps
    word, guidance = headline(athlete, day, call.decision, plan.span(athlete, day, day))
    is_proposed = ChangeItem.objects.filter(workout__in=workouts, pending=True).exists()
    said = f"{word}. {'You are ready to train.' if is_proposed and not caps else guidance}"
    # The guidance for a cap can give its cause away.
    if caps and word == call.decision.verdict and not subject.audience.may_read(content.summary):
        said = content.summary_without_values

    lines = [_session(each, workouts) for each in sessions if not each.done]
    if not assessed:
        lines = ["Nothing is planned."]
    # A proposal gives the same reason itself.
    why = content.reasoning[:1] if caps and not is_proposed else ()
    text = " ".join([*lines, *(each.text for each in why if subject.audience.may_read(each))])
    button = Button("Open Today", address_of("today"))
    return Note(said, button.url, day_name(day), (text,) if text else (), (button,))


def _session(each: Assessment, day: list[Workout]) -> str:
    workout = each.workout
    if not workout.minutes:
        is_rest_day = not any(other.minutes for other in day)
        return f"Rest, in place of {workout.original}." if is_rest_day else f"No {workout.noun}."
    title = workout.title if workout.time is None else f"{workout.title}, at {workout.time:%H:%M}"
    if note := bricks.note(workout, day):
        title = f"{title}. {note}"
    if each.cap and each.differs:
        return f"Planned: {title}. {each.allowed} would suit today better."
    return f"{title}."
