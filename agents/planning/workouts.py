"""A person's own changes to the plan."""

import datetime as dt
from dataclasses import dataclass, replace

from agentlog.content import Fact, Origin, Sentence, statement
from agentlog.kinds import Kind
from agents.changes import changes, following
from agents.phrases import day_name
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import own_workouts, plan
from training.metrics.workouts import KINDS, MAX_MINUTES, REST, Prescription
from training.models import Workout
from training.scoring import Scorer


@dataclass(frozen=True)
class Details:
    date: dt.date
    prescription: Prescription
    time: dt.time | None = None
    protected: bool = False

    @classmethod
    def of(cls, workout: Workout) -> "Details":
        return cls(workout.date, workout.current, workout.time, workout.protected)

    def scaled_for(self, athlete: Athlete) -> "Details":
        """Steps that were written for somebody else, or for an earlier threshold."""
        if not self.prescription.written:
            return self
        workout = own_workouts.scaled(self.prescription, Scorer(athlete), self.date)
        return replace(self, prescription=workout)

    def __str__(self) -> str:
        name = f" “{self.prescription.name}”" if self.prescription.name else ""
        time = "" if self.time is None else f" at {self.time:%H:%M}"
        protected = ", protected" if self.protected else ""
        return f"{self.prescription}{name} on {day_name(self.date)}{time}{protected}"


def add_workout(
    athlete: Athlete, details: Details, origin: Origin, *, note: Sentence | None = None
) -> Workout:
    with atomic_for(athlete, origin) as tx:
        workout, details = Workout(athlete=athlete), details.scaled_for(athlete)
        write(tx, workout, details)
        clear_rest(tx, details.date, keep=workout)
        _log(tx, workout, f"Planned {details}.", note=note)
        return workout


def edit_workout(
    athlete: Athlete,
    workout_id: int,
    details: Details,
    origin: Origin,
    *,
    revision: int,
    note: Sentence | None = None,
) -> None:
    """`revision` is the one that the person was looking at."""
    with atomic_for(athlete, origin) as tx:
        workout = athlete.workouts.get(pk=workout_id)
        if workout.revision != revision:
            raise Refused(f"This workout has just become {workout.current}. Check and save again.")
        before = Details.of(workout)
        details = replace(details, prescription=_with_the_rest(details.prescription, workout))
        if details.prescription.written != workout.written:
            details = details.scaled_for(athlete)
        if details == before:
            if note:
                _log(tx, workout, f"Left a note on {details}.", note=note)
            return
        # Moving an eased workout must not make the eased version the athlete's own.
        moved_only = details.prescription == workout.current
        after = following.followers(workout)
        write(tx, workout, details, original=workout.original if moved_only else None)
        if details.date != before.date:
            for each in after:
                write(tx, each, replace(Details.of(each), date=details.date), each.original)
            clear_rest(tx, details.date, keep=workout)
            _keep_as_left(tx, before.date, workout)
        following.line_up(tx, workout, after)
        seen = (Fact("Before", str(before), biometric=False),)
        summary = f"Changed to {details}."
        if replace(details, date=before.date) == before:
            summary = f"Moved {before} to {day_name(details.date)}."
        if after and details.prescription.minutes:
            summary += f" The {after[0].noun} still follows it."
        elif after:
            summary += f" The {after[0].noun} now stands alone."
        _log(tx, workout, summary, seen, note)


def cancel_workout(athlete: Athlete, workout_id: int, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if workout := athlete.workouts.filter(pk=workout_id, cancelled=False).first():
            workout.by_planner, after = False, following.followers(workout)
            cancel(tx, workout)
            _keep_as_left(tx, workout.date, workout)
            alone = f" The {after[0].noun} now stands alone." if after else ""
            _log(tx, workout, f"Cancelled {Details.of(workout)}.{alone}")


def record_restored(tx: AthleteTransaction, workout: Workout) -> None:
    """For an undo that has put it back with `write`."""
    _log(tx, workout, f"Put back {Details.of(workout)}.")


def record_taken_back(tx: AthleteTransaction, workout: Workout) -> None:
    """For an undo that has taken it off with `cancel`."""
    _log(tx, workout, f"Took back {Details.of(workout)}.")


def write(
    tx: AthleteTransaction,
    workout: Workout,
    details: Details,
    original: Prescription | None = None,
    *,
    by_planner: bool = False,
) -> None:
    """For use inside a transaction whose own entry accounts for the change."""
    kind, minutes = details.prescription.kind, details.prescription.minutes
    # What a later version wrote can still be moved and eased.
    if kind not in (*KINDS, workout.kind or "rest"):
        raise Refused(f"{kind!r} is not a kind of workout.")
    if kind != "rest" and not 0 < minutes <= MAX_MINUTES:
        raise Refused(f"A workout lasts between 1 and {MAX_MINUTES} minutes.")
    wanted = details.prescription
    if not (wanted.template in ("", workout.template) or wanted.library_workout or wanted.written):
        raise Refused("There is no such workout in the library.")
    moved = workout.date != details.date
    workout.date, workout.time, workout.protected = details.date, details.time, details.protected
    workout.by_planner = by_planner
    workout.skipped = workout.skipped and not moved
    workout.plan(original or details.prescription)
    workout.prescribe(details.prescription)
    _save(tx, workout)


def cancel(tx: AthleteTransaction, workout: Workout) -> None:
    """Like `write`, for use inside a transaction."""
    workout.cancelled = True
    _save(tx, workout)


def clear_rest(tx: AthleteTransaction, day: dt.date, *, keep: Workout) -> None:
    """A day that gains a workout is no longer a rest day."""
    for workout in plan.workouts(tx.athlete).filter(date=day).exclude(pk=keep.pk):
        if workout.original.kind == "rest":
            cancel(tx, workout)


def _with_the_rest(wanted: Prescription, workout: Workout) -> Prescription:
    """No form asks for a plan's notes or its distance, so an edit keeps them while they apply."""
    is_alike = (wanted.kind, wanted.sport) == (workout.kind, workout.sport)
    speed = workout.metres_a_minute if is_alike and wanted.written == workout.written else 0
    return replace(
        wanted, notes=wanted.notes or workout.notes, metres_a_minute=wanted.metres_a_minute or speed
    )


def _keep_as_left(tx: AthleteTransaction, day: dt.date, gone: Workout) -> None:
    """A day that a person took a workout from is theirs, or a rebuild would fill it again."""
    if day <= tx.today or not plan.season_of(tx.athlete):
        return
    left = plan.workouts(tx.athlete).filter(date=day)
    if not left.exists():
        write(tx, Workout(athlete=tx.athlete), Details(day, REST))
    # A race goes on following its goal, unless it has just lost a leg.
    theirs = [each.pk for each in left.all() if gone.kind == "race" or not each.is_a_goal]
    left.filter(pk__in=theirs).update(by_planner=False)


def _save(tx: AthleteTransaction, workout: Workout) -> None:
    if workout.pk:
        workout.revision += 1
        if pending := changes.pending_item(workout):
            changes.release(tx, pending, "The workout has changed.")
    workout.save()
    tx.enqueue_once(JobKind.PLAN_CHANGED)


def _log(
    tx: AthleteTransaction,
    workout: Workout,
    summary: str,
    seen: tuple[Fact, ...] = (),
    note: Sentence | None = None,
) -> None:
    content = statement(summary, *filter(None, [note]), seen=seen, outcome={"workout": workout.pk})
    entry = tx.log(Kind.PLAN_EDIT, content, about=workout.date)
    tx.athlete.workouts.filter(pk=workout.pk).update(entry=entry)
    tx.reset_next_tick()
    tx.queue(JobKind.INPUTS_CHANGED, entry, edited_day=workout.date.isoformat())
    if tx.origin.actor.role == "coach":
        tx.notify(entry)
