"""The athlete's word on what became of a workout, and on what an activity was."""

import secrets
from typing import Literal

from django.db.models import QuerySet

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.changes import changes
from agents.phrases import day_name
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import activities, manual, marked_done, plan
from training.models import Activity, Workout
from training.pairing.reconcile import NEAR_IF_SAID, already_there
from training.readers.records import ActivityRecord
from training.scoring import Scorer


def mark_done(
    athlete: Athlete,
    workout_id: int,
    minutes: int,
    rpe: float | None,
    origin: Origin,
    *,
    was: int | Literal["unrecorded"] | None = None,
) -> Activity:
    """`was` is the id of the activity. Unless told, it takes any that could be the workout."""
    with atomic_for(athlete, origin) as tx:
        workout, span = _open_workout(athlete, workout_id)
        if workout.date > tx.today:
            raise Refused("That day has not come yet. To do it today, move it here first.")
        if was is None and (there := already_there(span.reconciled, workout, minutes, tx.today)):
            activity = manual.find(athlete, there.pk)
        elif isinstance(was, int):
            activity = manual.find(athlete, was)
            _pin(tx, [activity], workout)
        else:
            activity = _placeholder(athlete, workout, minutes)
            # Or it would be taken for a recording that the athlete has just said it was not.
            others = [each.pk for each in span.reconciled.sessions if each.date == workout.date]
            workout.not_done_by += others if was == "unrecorded" else []
        activity.workout, activity.marked_done_on = workout, tx.today
        activity.prescribed = list(marked_done.prescribed_by(workout.as_done))
        if rpe:
            activity.edits["rpe"] = rpe
        Scorer(athlete).refresh(activity)
        workout.skipped = False
        workout.save(update_fields=["skipped", "not_done_by"])
        _record(tx, activity, f"counts as {_named(workout)}", workout)
        return activity


def mark_skipped(athlete: Athlete, workout_id: int, skipped: bool, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        workout, _ = _open_workout(athlete, workout_id)
        if workout.skipped == skipped:
            return
        if workout.date > tx.today:
            raise Refused("That day has not come yet. Move or cancel the workout instead.")
        workout.skipped = skipped
        workout.save(update_fields=["skipped"])
        verb = "Skipped" if skipped else "No longer skipping"
        content = statement(
            f"{verb} {workout.current} on {day_name(workout.date)}.",
            outcome={"workout": workout.pk},
        )
        tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.PLAN_EDIT, content, about=workout.date))
        changes.expire_stale(tx)


def answer_stand_in(
    athlete: Athlete, workout_id: int, activity_id: int, counts: bool, origin: Origin
) -> None:
    """Whether an activity's session was the workout. Either answer can be changed."""
    with atomic_for(athlete, origin) as tx:
        workout, activity = athlete.workouts.get(pk=workout_id), manual.find(athlete, activity_id)
        _check_near(activity, workout)
        span = plan.span(athlete, activity.date, activity.date)
        session = span.session_of(activity)
        parts = list(athlete.activities.filter(pk__in=session.ids))
        if span.workout_of(session) == workout if counts else activity.pk in workout.not_done_by:
            return
        if counts:
            _pin(tx, parts, workout)
        else:
            _unpair(athlete.activities.filter(pk__in=session.ids, workout=workout))
            workout.not_done_by += sorted(session.ids)
            workout.save(update_fields=["not_done_by"])
        _record(
            tx,
            activity,
            f"{'counts' if counts else 'does not count'} as {_named(workout)}",
            workout,
        )


def say_what_it_was(
    athlete: Athlete, activity_id: int, was: int | Literal["none", "race"], origin: Origin
) -> None:
    """`was` is a workout's id, or else that it was none, or a race."""
    with atomic_for(athlete, origin) as tx:
        activity, workout = manual.find(athlete, activity_id), None
        if isinstance(was, int):
            if not (workout := athlete.workouts.filter(pk=was).first()):
                raise Refused("There is no such workout on your plan.")
        elif was == "race":
            legs = plan.workouts(athlete).filter(date=activity.date, kind="race")
            workout = min(legs, key=lambda leg: _misfit(leg, activity), default=None)
        is_race = was == "race" or bool(workout and workout.kind == "race")
        if (activity.is_pinned, activity.workout, activity.is_race) == (True, workout, is_race):
            return
        activity.is_race = is_race
        _pin(tx, [activity], workout)
        what = _named(workout) if workout else "a race" if is_race else "none of your workouts"
        _record(tx, activity, f"was {what}", workout)


def _misfit(leg: Workout, activity: Activity) -> tuple[bool, float]:
    return leg.sport != activity.sport, abs(leg.minutes - (activity.moving_s or 0) / 60)


def _pin(tx: AthleteTransaction, parts: list[Activity], workout: Workout | None) -> None:
    ids = [part.pk for part in parts]
    if workout:
        _check_near(parts[0], workout)
        # What Done added stays with the workout, and becomes one with these.
        earlier = tx.athlete.activities.filter(workout=workout).exclude(pk__in=ids)
        _unpair(earlier.exclude(pk__in=marked_done.placeholders(tx.athlete)))
        workout.skipped = False
        workout.not_done_by = [pk for pk in workout.not_done_by if pk not in ids]
        workout.save(update_fields=["skipped", "not_done_by"])
    for part in parts:
        part.marked_done_on = part.marked_done_on if workout else None
        part.workout, part.is_pinned = workout, True
        part.save(update_fields=["workout", "is_pinned", "marked_done_on", "is_race"])


def _unpair(paired: QuerySet[Activity]) -> None:
    paired.update(workout=None, is_pinned=False, marked_done_on=None)


def _placeholder(athlete: Athlete, workout: Workout, minutes: int) -> Activity:
    planned = workout.as_done
    record = ActivityRecord(
        sport=planned.implied_sport or "other",
        date=workout.date,
        name=planned.name or planned.label,
        moving_s=minutes * 60,
    )
    made = activities.prepare(athlete, record, "manual", secrets.token_hex(32), Scorer(athlete))
    made.alone.save()
    made.recording.activity, made.recording.is_placeholder = made.alone, True
    made.recording.save()
    return made.alone


def _record(tx: AthleteTransaction, activity: Activity, what: str, workout: Workout | None) -> None:
    athlete = tx.athlete
    merged = marked_done.follow(athlete, activity.date, Scorer(athlete))
    content = statement(
        f"The activity “{activity.title}” {what}.",
        outcome={
            "workout": workout and workout.pk,
            "activity": merged.get(activity.pk, activity).pk,
        },
    )
    entry = tx.log(Kind.ACTIVITY, content, about=activity.date)
    # A debrief that kept no pairing could not otherwise tell that it has changed.
    athlete.debriefs.filter(activity=activity, pairing="").update(pairing="unknown")
    tx.queue(JobKind.INPUTS_CHANGED, entry, activity_day=activity.date.isoformat())
    changes.expire_stale(tx)


def _named(workout: Workout) -> str:
    return f"{workout.as_done} of {day_name(workout.date)}"


def _check_near(activity: Activity, workout: Workout) -> None:
    if workout.cancelled or not workout.original.minutes:
        raise Refused("That workout is no longer on your plan.")
    if abs(activity.date - workout.date) > NEAR_IF_SAID:
        raise Refused(f"A workout can be done up to {NEAR_IF_SAID.days} days from its own day.")


def _open_workout(athlete: Athlete, workout_id: int) -> tuple[Workout, plan.Span]:
    workout = athlete.workouts.get(pk=workout_id)
    if workout.cancelled or workout.kind == "rest":
        raise Refused("There is no workout here to mark.")
    span = plan.span(athlete, workout.date, workout.date)
    if workout.pk in span.done:
        raise Refused("This workout is already done.")
    return workout, span
