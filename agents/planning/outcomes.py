"""One-tap answers about a workout that no file has spoken for."""

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.changes import changes
from agents.phrases import day_name
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import Refused, atomic_for
from training import manual, plan
from training.models import Workout
from training.readers.records import ActivityRecord


def mark_done(
    athlete: Athlete, workout_id: int, minutes: int, rpe: float | None, origin: Origin
) -> None:
    """If the file arrives later, it is merged with the activity that this adds."""
    with atomic_for(athlete, origin) as tx:
        workout = _open_workout(athlete, workout_id)
        # With no word on the effort, it is taken to have gone as planned.
        as_planned = workout.current.load * minutes / workout.minutes
        record = ActivityRecord(
            sport=workout.current.implied_sport or "other",
            date=workout.date,
            name=workout.name or workout.current.label,
            moving_s=minutes * 60,
            rpe=rpe,
            reported_load=None if rpe else round(as_planned, 1),
        )
        # Whatever the day already has belongs to another workout, or is too unlike this one.
        workout.done_by = manual.add_activity(athlete, record, origin, may_merge=False)
        workout.skipped = False
        workout.save(update_fields=["done_by", "skipped"])
        changes.expire_stale(tx)


def mark_skipped(athlete: Athlete, workout_id: int, skipped: bool, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        workout = _open_workout(athlete, workout_id)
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
    """Whether an activity of another sport counts as the workout. Either answer can be changed."""
    with atomic_for(athlete, origin) as tx:
        workout = athlete.workouts.get(pk=workout_id)
        activity = athlete.activities.filter(pk=activity_id, date=workout.date).first()
        if activity is None or workout.cancelled:
            raise Refused("That activity and that workout are no longer on the same day.")
        if workout.done_by == activity if counts else activity.pk in workout.not_done_by:
            return
        if counts:
            day = list(plan.workouts(athlete).filter(date=workout.date))
            paired = plan.pairs(athlete, day)
            if workout.pk in paired or activity in paired.values():
                raise Refused("That activity or that workout is already accounted for.")
            workout.done_by, workout.skipped = activity, False
            workout.not_done_by = [pk for pk in workout.not_done_by if pk != activity.pk]
        else:
            workout.done_by = None if workout.done_by == activity else workout.done_by
            workout.not_done_by.append(activity.pk)
        workout.save(update_fields=["done_by", "skipped", "not_done_by"])
        verb, when = "counts" if counts else "does not count", day_name(workout.date)
        content = statement(
            f"The activity “{activity.title}” {verb} as {workout.current} on {when}.",
            outcome={"workout": workout.pk, "activity": activity.pk},
        )
        tx.queue(JobKind.INPUTS_CHANGED, tx.log(Kind.ACTIVITY, content, about=workout.date))
        changes.expire_stale(tx)


def _open_workout(athlete: Athlete, workout_id: int) -> Workout:
    workout = athlete.workouts.get(pk=workout_id)
    if workout.cancelled or workout.kind == "rest":
        raise Refused("There is no workout here to mark.")
    if workout.pk in plan.pairs(athlete, list(plan.workouts(athlete).filter(date=workout.date))):
        raise Refused("This workout is already done.")
    return workout
