"""Every check at once, on all the days ahead."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from agents.planning.rules.checks import Day, Finding, check, kinds_checked, repair_of, repaired
from agents.planning.rules.form_limit import overloads
from training.metrics import fitness
from training.metrics.workouts import Prescription


@dataclass(frozen=True)
class WholePlan:
    # From yesterday, whose hard session bears on today's.
    days: Sequence[Day]
    # The minutes of each day's longest run. None if runs are not to be checked.
    runs_done: Mapping[dt.date, int] | None
    # The day that form is counted from, with what is done.
    so_far: fitness.Day
    form_limit: float

    def findings(self) -> list[Finding]:
        """Each is of the plan as it stands, so that it can be repaired by itself."""
        found = self._check(in_turn=False) + self._overloads(in_turn=False)
        ahead = (each for each in found if not self._is_history(each))
        return sorted(ahead, key=lambda each: each.date)

    def repair(self) -> dict[int, Prescription]:
        """Of everything. One repair can call for another: a shorter run limits the next."""
        whole: dict[int, Prescription] = {}
        plan = self
        while more := repair_of(plan._check()) or repair_of(plan._overloads()):
            whole |= more
            plan = replace(self, days=repaired(self.days, whole))
        return whole

    def _check(self, *, in_turn: bool = True) -> list[Finding]:
        only = kinds_checked(with_runs=self.runs_done is not None)
        return check(self.days, self.runs_done, only=only, in_turn=in_turn)

    def _overloads(self, *, in_turn: bool = True) -> list[Finding]:
        days = [day for day in self.days if day.date >= self.so_far.date]
        return overloads(days, self.so_far, self.form_limit, in_turn=in_turn)

    def _is_history(self, finding: Finding) -> bool:
        done = {each.id for day in self.days[:2] for each in day.sessions if each.is_done}
        return done.issuperset(finding.ids)
