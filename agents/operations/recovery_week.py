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
from athletes.transactions import AthleteTransaction, Refused
from training import plan
from training.dates import week_from
from training.metrics.workouts import REST
from training.models import Workout


class TakeRecoveryWeek(Operation):
    key = "recovery_week"
    decline: Id

    def describe(self, tx: AthleteTransaction) -> str:
        if not tx.athlete.declines.filter(pk=self.decline).exists():
            raise Refused("The data that prompted it has been deleted.")
        rebuilt = ", with your season rebuilt round them" if plan.season_of(tx.athlete) else ""
        return f"Take a recovery week now: seven days of only rest and recovery{rebuilt}."

    def to_ease(self, tx: AthleteTransaction) -> list[Workout]:
        """A race, and whatever the athlete has protected, is theirs to decide on."""
        days = week_from(tx.today)
        week = plan.span(tx.athlete, days[0], days[-1])
        return [
            each for each in week.workouts if not (each.pk in week.finished or each.advice_only)
        ]

    def is_needed(self, tx: AthleteTransaction) -> bool:
        return any(each.original.kind not in ALREADY_EASY for each in self.to_ease(tx))

    def apply(self, tx: AthleteTransaction) -> Kept:
        athlete, days, rows = tx.athlete, week_from(tx.today), self.to_ease(tx)
        policy, before = gather(athlete, tx.today).policy, {w.pk: state_of(w) for w in rows}
        # As the athlete's own days, so that the planner works round them and no cap is added.
        for row in rows:
            eased = as_recovery(row.original, policy)
            # What today's call has already cut further stays cut.
            eased = min(
                eased, row.current, key=lambda each: (each.kind not in ALREADY_EASY, each.load)
            )
            workouts.write(tx, row, replace(Details.of(row), prescription=eased))
        if plan.season_of(athlete):
            taken = plan.workouts(athlete).filter(date__in=days).values_list("date", flat=True)
            for day in sorted({*days[1:]} - {*taken}):
                workouts.write(tx, rest := Workout(athlete=athlete), Details(day, REST))
                rows.append(rest)
        after = {row.pk: state_of(row) for row in rows}
        self._replan(tx, days[0])
        return {"until": days[-1].isoformat()} | {
            side: STATES.dump_python({pk: states.get(pk) for pk in after}, mode="json")
            for side, states in (("before", before), ("after", after))
        }

    def check_undo(self, athlete: Athlete, kept: Kept, today: dt.date) -> None:
        if kept["until"] < today.isoformat():
            raise Refused("The week is over, so this can no longer be undone.")

    def undo(self, tx: AthleteTransaction, kept: Kept) -> None:
        """Days that are behind the athlete, or that have been changed since, stay as they are."""
        before, after = (STATES.validate_python(kept[side]) for side in ("before", "after"))
        for row in self.to_ease(tx):
            if state_of(row) != after.get(row.pk):
                continue
            if saved := before[row.pk]:
                workouts.write(tx, row, saved.details, saved.original, by_planner=saved.by_planner)
            else:
                workouts.cancel(tx, row)
        self._replan(tx, None)

    def _replan(self, tx: AthleteTransaction, first: dt.date | None) -> None:
        tx.athlete.declines.filter(pk=self.decline).update(recovery_from=first)
        if plan.season_of(tx.athlete):
            seasons.regenerate(tx, "recovery", even_if_on_track=True)
        tx.reset_next_tick()
        tx.enqueue_once(JobKind.INPUTS_CHANGED)
