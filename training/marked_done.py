"""Activities that rest on the athlete's word: keeping their load in step with the pairing.

Tapping Done adds an activity only if the training is not there already. If its recording comes
later, the two become one, so it makes no difference which came first.
"""

import datetime as dt

from django.db.models import Q, QuerySet

from athletes.models import Athlete
from training import plan
from training.library.effort import intensity_on_power_scale
from training.metrics.prescribed import Prescribed, rpe_at
from training.metrics.workouts import Prescription, intensity_of
from training.models import Activity
from training.pairing.reconcile import NEAR_IF_SAID, already_there
from training.scoring import Scorer

# For a workout with no steps: by its zone, the most that its hardest part should feel like.
RPE_OF_ZONE = {1: 3, 2: 4, 3: 6, 4: 8, 5: 9, 6: 10, 7: 10}


def prescribed_by(planned: Prescription) -> Prescribed:
    intensity = intensity_of(planned.load, planned.minutes)
    whole = round(rpe_at(intensity_on_power_scale(intensity, planned.sport)))
    hardest = [RPE_OF_ZONE[planned.zone] - 2, RPE_OF_ZONE[planned.zone]]
    if session := planned.session:
        hardest = list(max(step.rpe for step in session.steps))
    return Prescribed(planned.kind, intensity, min(whole, hardest[0]), max(whole, hardest[1]))


def placeholders(athlete: Athlete) -> QuerySet[Activity]:
    """Those that Done made, and that nothing has recorded since."""
    marked = athlete.activities.filter(marked_done_on__isnull=False, start=None)
    return marked.exclude(recordings__is_placeholder=False)


def follow(athlete: Athlete, day: dt.date, scorer: Scorer) -> dict[int, Activity]:
    """Inside a transaction, after a change to a day's activities.

    Returns, by the id of each activity that is gone, the one that it became part of.
    """
    days = (day - NEAR_IF_SAID, day + NEAR_IF_SAID)
    by_word = Q(load_source="rpe") | Q(prescribed__isnull=False) | Q(marked_done_on__isnull=False)
    if not athlete.activities.filter(by_word, date__range=days).exists():
        return {}
    merged = {}
    for placeholder in placeholders(athlete).filter(date__range=days).order_by("date", "pk"):
        if recorded := _recording_of(placeholder):
            merged[placeholder.pk] = recorded
            recorded.workout_id = placeholder.workout_id
            recorded.marked_done_on = placeholder.marked_done_on
            recorded.prescribed = placeholder.prescribed
            # The recording knows its own day and length.
            placeholder.edits = {k: v for k, v in placeholder.edits.items() if k in ("rpe", "name")}
            merge(recorded, placeholder, scorer)

    span = plan.span(athlete, *days)
    for activity in span.activities:
        if activity.load_source == "rpe" or activity.prescribed:
            _prescribe(activity, span, scorer)
    return merged


def merge(keep: Activity, other: Activity, scorer: Scorer) -> None:
    other.recordings.update(activity=keep, chosen=False)
    keep.recordings.filter(possible_match=keep).update(possible_match=None)
    if not (keep.workout_id or keep.is_pinned):
        for name in ("workout_id", "is_pinned", "marked_done_on", "prescribed"):
            setattr(keep, name, getattr(other, name))
    keep.is_race = keep.is_race or other.is_race
    struck = [each | {"number": n} for n, each in enumerate(keep.struck + other.struck, 1)]
    keep.edits = other.edits | keep.edits | ({"struck": struck} if struck else {})
    keep.notes = "\n\n".join(filter(None, [keep.notes, other.notes])) or None
    other.delete()
    scorer.refresh(keep)


def _recording_of(placeholder: Activity) -> Activity | None:
    athlete, workout = placeholder.athlete, placeholder.workout
    if workout is None or workout.cancelled or not placeholder.marked_done_on:
        return None
    span = plan.span(athlete, workout.date, workout.date, without=[placeholder.pk])
    minutes = (placeholder.moving_s or 60 * workout.minutes) / 60
    # A ride that comes in after a swim was marked as done is no recording of the swim.
    marked_on = placeholder.marked_done_on
    session = already_there(span.reconciled, workout, minutes, marked_on, any_sport=False)
    return athlete.activities.get(pk=session.pk) if session else None


def _prescribe(activity: Activity, span: plan.Span, scorer: Scorer) -> None:
    workout = span.workout_of(span.session_of(activity))
    # One whose workout has gone keeps the load that it was given.
    if workout is None and activity.marked_done_on:
        return
    planned = workout and workout.as_done
    wanted = list(prescribed_by(planned)) if planned else None
    if wanted != activity.prescribed:
        activity = activity.athlete.activities.get(pk=activity.pk)
        activity.prescribed = wanted
        scorer.refresh(activity)
