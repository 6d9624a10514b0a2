"""Moving, swapping and rescaling a workout."""

import datetime as dt
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field, TypeAdapter

from agentlog.models import AgentLogEntry
from agents.changes import changes, following
from agents.models import Change
from agents.operations.base import Day, Id, Kept, Operation
from agents.phrases import day_name
from agents.planning import moves, workouts
from agents.planning.workouts import Details
from athletes import coaches
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused
from training import plan
from training.metrics.workouts import GYM_KINDS, KINDS, MAX_MINUTES, REST, Prescription
from training.models import Workout
from training.prescribing import gentlest, resized
from training.scoring import Scorer
from training.sports import get_sport

Kind = Literal[
    "rest",
    "recovery",
    "mobility",
    "endurance",
    "long",
    "tempo",
    "sweet_spot",
    "threshold",
    "vo2max",
    "anaerobic",
    "sprint",
    "strength",
    "test",
]


@dataclass(frozen=True)
class Saved:
    details: Details
    original: Prescription
    by_planner: bool


# By workout id. None where there was no such workout, or it was cancelled.
STATES = TypeAdapter(dict[int, Saved | None])


class OnWorkout(Operation):
    workout_id: Id

    def wanted(self, tx: AthleteTransaction, now: Details) -> Details:
        raise NotImplementedError

    def describe(self, tx: AthleteTransaction) -> str:
        now = Details.of(self._workout(tx.athlete))
        if (wanted := self.wanted(tx, now)) == now:
            raise Refused("The workout is like that already.")
        if wanted.prescription != now.prescription:
            old = f"{now.prescription} on {day_name(now.date)}"
            return f"Change {old} to {wanted.prescription}."
        after = following.followers(self._workout(tx.athlete))
        along = f", with the {after[0].noun} that follows it" if after else ""
        return f"Move {now.prescription} from {_when(now)} to {_when(wanted)}{along}."

    def asks_first(self, tx: AthleteTransaction) -> bool:
        """Swapping a workout for rest is deleting it."""
        workout = self._workout(tx.athlete)
        is_dropped = self.wanted(tx, Details.of(workout)).prescription.kind == "rest"
        return is_dropped or workout.advice_only

    def apply(self, tx: AthleteTransaction) -> Kept:
        workout = self._workout(tx.athlete)
        # Or "do what was proposed" would get round the supervisor.
        if changes.pending_item(workout) and (names := coaches.supervisors(tx.athlete)):
            raise Refused(f"A proposal for that workout is waiting for {names}.")
        wanted = self.wanted(tx, Details.of(workout))
        days = (workout.date, wanted.date)
        before = states(tx, days)
        checked = moves.edit(tx.athlete, workout.pk, wanted, tx.origin, revision=workout.revision)
        changed = kept_states(before, states(tx, days))
        # A workout that was already overdue loses nothing by going back.
        until = days[0].isoformat() if days[0] >= tx.today else None
        return {"until": until, "checked": checked and checked.pk} | changed

    def warnings(self, athlete: Athlete, kept: Kept) -> list[str]:
        if not (checked := kept.get("checked")):
            return []
        entries = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, pk=checked)
        found = [each["text"] for each in moves.findings_in(entries.first())]
        repairs = athlete.changes.filter(entry__in=entries, state=Change.State.PENDING)
        return [*found, *(f"A repair waits on Today: {each.description}." for each in repairs)]

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        check_unchanged(athlete, kept, today)
        self._workout(athlete)

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        put_back(tx, kept)
        workouts.record_restored(tx, self._workout(tx.athlete))

    def _workout(self, athlete: Athlete) -> Workout:
        workout = plan.workouts(athlete).filter(pk=self.workout_id).first()
        if workout is None:
            raise Refused("There is no such workout on your plan.")
        if plan.is_done(workout):
            raise Refused("That workout is already done.")
        if workout.by_planner and workout.kind == "race":
            raise Refused("A race follows its goal. Change the goal instead.")
        return workout


class MoveWorkout(OnWorkout):
    """Move a planned workout to another day or time."""

    key = "move_workout"
    day: Day
    time: dt.time | None = None

    def wanted(self, tx: AthleteTransaction, now: Details) -> Details:
        moves.check_within_reach(self.day, tx.today)
        if now.prescription.kind == "rest":
            raise Refused("That is a rest day. Move a workout onto it instead.")
        time = now.time if self.time is None else dt.time(self.time.hour, self.time.minute)
        return replace(now, date=self.day, time=time)


class SwapWorkout(OnWorkout):
    """Replace a planned workout with one of another kind, on the same day."""

    key = "swap_workout"
    kind: Kind
    minutes: int | None = Field(None, ge=0, le=MAX_MINUTES, description="Omit to keep the length")

    def wanted(self, tx: AthleteTransaction, now: Details) -> Details:
        if self.kind == "rest":
            return replace(now, prescription=REST, time=None)
        sport = now.prescription.sport
        if self.kind in GYM_KINDS:
            sport = self.kind
        elif not sport or get_sport(sport).in_gym:
            sport = next(iter(plan.preferences_of(tx.athlete).endurance_sports), "")
        minutes = self.minutes or now.prescription.minutes or KINDS[self.kind].usual_minutes
        swim_pace = Scorer(tx.athlete).thresholds(now.date, sport).swim_pace
        return replace(now, prescription=gentlest(sport, self.kind, minutes, swim_pace))


class RescaleWorkout(OnWorkout):
    """Make a planned workout longer or shorter."""

    key = "rescale_workout"
    minutes: int = Field(ge=5, le=MAX_MINUTES)

    def wanted(self, tx: AthleteTransaction, now: Details) -> Details:
        if now.prescription.kind == "rest":
            raise Refused("That is a rest day. Swap it for a workout instead.")
        return replace(now, prescription=resized(now.prescription, self.minutes))


def _when(details: Details) -> str:
    return day_name(details.date) + ("" if details.time is None else f" at {details.time:%H:%M}")


def states(tx: AthleteTransaction, days: tuple[dt.date, ...]) -> dict[int, Saved | None]:
    return {row.pk: state_of(row) for row in tx.athlete.workouts.filter(date__in=days)}


def kept_states(before: dict[int, Saved | None], after: dict[int, Saved | None]) -> Kept:
    # A move also frees the day that it leaves, and ends the rest on the day that it joins.
    touched = [pk for pk in after if before.get(pk) != after[pk]]
    return {
        side: STATES.dump_python({pk: found.get(pk) for pk in touched}, mode="json")
        for side, found in (("before", before), ("after", after))
    }


def check_unchanged(athlete: Athlete, kept: Kept, today: dt.date) -> None:
    if kept["until"] and kept["until"] < today.isoformat():
        raise Refused("The day is over, so this can no longer be undone.")
    after = STATES.validate_python(kept["after"])
    if any(state_of(row) != after[row.pk] for row in athlete.workouts.filter(pk__in=after)):
        raise Refused("The workout has changed since, so this can no longer be undone.")


def put_back(tx: AthleteTransaction, kept: Kept) -> None:
    before = STATES.validate_python(kept["before"])
    for row in tx.athlete.workouts.filter(pk__in=before):
        if saved := before[row.pk]:
            row.cancelled = False
            workouts.write(tx, row, saved.details, saved.original, by_planner=saved.by_planner)
        else:
            workouts.cancel(tx, row)


def state_of(row: Workout) -> Saved | None:
    return None if row.cancelled else Saved(Details.of(row), row.original, row.by_planner)
