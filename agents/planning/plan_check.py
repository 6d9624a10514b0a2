"""Checking a plan before it is followed, whoever wrote it, and making the repairs chosen."""

import datetime as dt
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from agentlog.content import Origin
from agents.changes import changes
from agents.models import Change
from agents.models.changes import PLAN_CHECK
from agents.phrases import counted
from agents.planning.inputs.whole_plan import days_ahead, whole_plan
from agents.planning.repair_entries import content_of, sentence_of
from agents.planning.rules.checks import Day, Finding
from agents.planning.rules.whole_plan import WholePlan
from athletes import coaches
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import plan
from training.metrics.workouts import Prescription


@dataclass(frozen=True)
class Edit:
    workout_id: int
    date: dt.date
    before: Prescription
    after: Prescription


@dataclass(frozen=True)
class Repair:
    findings: Sequence[Finding]
    edits: Sequence[Edit]

    @property
    def key(self) -> str:
        """Of all that it would change, so that nobody approves what they have not seen."""
        return hashlib.sha256(repr(self.edits).encode()).hexdigest()[:16] if self.edits else ""


@dataclass(frozen=True)
class PlanCheck:
    plan: WholePlan
    assumed: Sequence[str]

    @classmethod
    def of(
        cls, athlete: Athlete, days: Sequence[Day], *, sees_activities: bool = True
    ) -> "PlanCheck":
        found, assumed = whole_plan(athlete, days)
        if sees_activities:
            return cls(found, assumed)
        withheld = "The length of runs is not checked, since you may not see activities."
        return cls(replace(found, runs_done=None), [withheld])

    @cached_property
    def each(self) -> list[Repair]:
        return [Repair([each], self._edits(each.repair)) for each in self.plan.findings()]

    @cached_property
    def whole(self) -> Repair:
        findings = [finding for each in self.each for finding in each.findings]
        return Repair(findings, self._edits(self.plan.repair()) if findings else [])

    @property
    def last_day(self) -> dt.date:
        return self.plan.days[-1].date

    @property
    def workouts(self) -> int:
        return sum(bool(s.workout.minutes) for day in self.plan.days[1:] for s in day.sessions)

    def _edits(self, repair: Mapping[int, Prescription]) -> list[Edit]:
        return [
            Edit(each.id, day.date, each.workout, repair[each.id])
            for day in self.plan.days
            for each in day.sessions
            if each.id in repair
        ]


def check_plan(athlete: Athlete, today: dt.date, *, sees_activities: bool = True) -> PlanCheck:
    days = days_ahead(athlete, today, sees_activities=sees_activities)
    return PlanCheck.of(athlete, days, sees_activities=sees_activities)


def repair(athlete: Athlete, key: str, origin: Origin) -> Change:
    with atomic_for(athlete, origin) as tx:
        return repair_in(tx, key)


def repair_in(tx: AthleteTransaction, key: str, *, sees_activities: bool = True) -> Change:
    """Asking for it approves it, unless that is for the athlete's coach to do."""
    found = check_plan(tx.athlete, tx.today, sees_activities=sees_activities)
    chosen = next((each for each in found.each if each.key == key), None) or found.whole
    if not key or chosen.key != key:
        raise Refused("That repair has been made, or the plan has changed. This is how it stands.")
    workouts = plan.workouts(tx.athlete).in_bulk([each.workout_id for each in chosen.edits])
    edits = [(workouts[each.workout_id], each.after) for each in chosen.edits]
    for workout, _ in edits:
        if pending := changes.pending_item(workout):
            changes.release(tx, pending, "A repair from the check of the plan comes first.")
    content = content_of(
        edits,
        *map(sentence_of, chosen.findings),
        outcome={"trigger": "plan_check"},
        summary=f"{counted(len(edits), 'workout')} eased after a check of the plan.",
    )
    entry_key = f"{PLAN_CHECK}{edits[0][0].pk}:{tx.athlete.changes.count()}"
    change = changes.make(tx, edits, content, at_once=False, is_cap=False, key=entry_key)
    if not coaches.why_not_decide(tx.athlete, tx.origin.actor):
        return changes.answer(tx.athlete, change.pk, "approve", tx.origin)
    for link in coaches.links_to(tx.athlete):
        coaches.notify(tx, link, change.entry)
    return change
