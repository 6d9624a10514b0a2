"""A week of rest and recovery, beginning on the day that it is approved."""

import datetime as dt
from dataclasses import replace

from agents.operations.base import Id, Kept, Operation
from agents.operations.workouts import STATES, state_of
from agents.planning import seasons, workouts
from agents.planning.workouts import Details
from agents.readiness.inputs.snapshots import gather
from agents.readiness.rules.caps import ALREADY_EASY, as_recovery
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import Door, Refused
from training import plan
from training.dates import week_from
from training.metrics.workouts import REST
from training.models import Workout


class TakeRecoveryWeek(Operation):
    key = "recovery_week"
    decline: Id

    def describe(self, door: Door) -> str:
        if not door.athlete.declines.filter(pk=self.decline).exists():
            raise Refused("The data that prompted it has been deleted.")
        rebuilt = ", with your season rebuilt round them" if plan.season_of(door.athlete) else ""
        return f"Take a recovery week now: seven days of only rest and recovery{rebuilt}."

    def to_ease(self, door: Door) -> list[Workout]:
        """A race, and whatever the athlete has protected, is theirs to decide on."""
        days = week_from(door.today)
        week = plan.span(door.athlete, days[0], days[-1])
        return [
            each
            for each in week.workouts
            if not (each.pk in week.done or each.skipped or each.advice_only)
        ]

    def is_needed(self, door: Door) -> bool:
        return any(each.original.kind not in ALREADY_EASY for each in self.to_ease(door))

    def apply(self, door: Door) -> Kept:
        athlete, days, rows = door.athlete, week_from(door.today), self.to_ease(door)
        policy, before = gather(athlete, door.today).policy, {w.pk: state_of(w) for w in rows}
        # As the athlete's own days, so that the planner works round them and no cap is added.
        for row in rows:
            eased = as_recovery(row.original, policy)
            # What today's call has already cut further stays cut.
            eased = min(
                eased, row.current, key=lambda each: (each.kind not in ALREADY_EASY, each.load)
            )
            workouts.write(door, row, replace(Details.of(row), prescription=eased))
        if plan.season_of(athlete):
            taken = plan.workouts(athlete).filter(date__in=days).values_list("date", flat=True)
            for day in sorted({*days[1:]} - {*taken}):
                workouts.write(door, rest := Workout(athlete=athlete), Details(day, REST))
                rows.append(rest)
        after = {row.pk: state_of(row) for row in rows}
        self._replan(door, days[0])
        return {"until": days[-1].isoformat()} | {
            side: STATES.dump_python({pk: states.get(pk) for pk in after}, mode="json")
            for side, states in (("before", before), ("after", after))
        }

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if kept["until"] < today.isoformat():
            raise Refused("The week is over, so this can no longer be undone.")

    def undo(self, door: Door, kept: Kept) -> None:
        """Days that are behind the athlete, or that have been changed since, stay as they are."""
        before, after = (STATES.validate_python(kept[side]) for side in ("before", "after"))
        for row in self.to_ease(door):
            if state_of(row) != after.get(row.pk):
                continue
            if saved := before[row.pk]:
                workouts.write(door, row, saved.details, saved.original, by_coach=saved.by_coach)
            else:
                workouts.cancel(door, row)
        self._replan(door, None)

    def _replan(self, door: Door, first: dt.date | None) -> None:
        door.athlete.declines.filter(pk=self.decline).update(recovery_from=first)
        if plan.season_of(door.athlete):
            seasons.regenerate(door, "recovery", even_if_on_track=True)
        door.reschedule()
        door.announce(JobKind.INPUTS_CHANGED)
