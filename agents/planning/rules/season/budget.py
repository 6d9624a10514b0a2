"""How much load each week should carry."""

import datetime as dt
import math
from dataclasses import dataclass

from agents.planning.rules.season.effort import Effort
from agents.planning.rules.season.inputs import PlanInputs
from agents.planning.rules.season.ledger import Ledger
from agents.planning.rules.season.outline import MOST_WEEKS_LOADED, TAPER, Outline
from training.dates import WEEK, week_from
from training.metrics.fitness import projected_fitness
from training.sports import HIGH_IMPACT

# The share of the way from fitness to the daily load that fitness moves in a week.
WEEKLY_PULL = projected_fitness(0, 1, 7)
# Daily load after a peak, as a share of fitness.
AFTER_A_PEAK = 0.45
# About this much of the fitness at a taper's start is left on race morning.
LEFT_AFTER_TAPER = 0.88
# Three short runs. A percentage of nothing would never get a newcomer started.
FIRST_RUNNING_WEEK = 70
# The most that a runner's week may be, times the biggest of the last three.
RUNNING_STEP = 1.12


def share_of_week(inputs: PlanInputs, days: list[dt.date]) -> float:
    usual = inputs.availability.weekly_minutes
    return sum(usual[day.weekday()] for day in days) / sum(usual)


@dataclass(frozen=True)
class Budget:
    """Each figure is for a whole week, whatever part of it is in the plan."""

    ledger: Ledger
    outline: Outline
    effort: Effort

    def loading(self, monday: dt.date) -> float:
        """Enough to grow as planned over a cycle, given what its recovery week will give back."""
        inputs = self.ledger.inputs
        fitness = self._fitness(monday)
        growth = max(self.effort.growth(inputs), self._growth_wanted(monday, fitness))
        weeks_worth = MOST_WEEKS_LOADED + self.effort.recovery_share
        daily = (fitness + growth / WEEKLY_PULL) * (MOST_WEEKS_LOADED + 1) / weeks_worth
        load = 7 * min(daily, fitness + 0.9 * inputs.policy.ramp_limit / WEEKLY_PULL)
        return min(load, self.most(monday))

    def recovery(self, monday: dt.date) -> float:
        before = self._load_of(monday - WEEK)
        is_known = monday - WEEK >= self.ledger.inputs.first_day
        if not (is_known and self.outline.is_loading(monday - WEEK)):
            before = max(before, 7 * self._fitness(monday))
        return self.effort.recovery_share * before

    def after_a_peak(self, monday: dt.date) -> float:
        return 7 * AFTER_A_PEAK * self._fitness(monday)

    def week_after_a_peak(self, monday: dt.date) -> float:
        """Like any recovery week, it is lighter than the week before."""
        load = self.after_a_peak(monday)
        if monday - WEEK < self.ledger.inputs.first_day:
            return load
        race_week = self._load_of(monday - WEEK)
        return min(max(load, 0.58 * race_week), 0.7 * race_week)

    def _fitness(self, monday: dt.date) -> float:
        return self.ledger.morning(max(monday, self.ledger.inputs.first_day)).fitness

    def _growth_wanted(self, monday: dt.date, fitness: float) -> float:
        inputs = self.ledger.inputs
        wanted = [
            (target.fitness / LEFT_AFTER_TAPER - fitness) / max(1, (start - monday) / WEEK)
            for target in inputs.targets
            if target.fitness and (start := target.date - TAPER) > monday
        ]
        return min(max(wanted, default=0), 2 * self.effort.growth(inputs))

    def most(self, monday: dt.date) -> float:
        """Only a runner's week has a limit of its own."""
        if self.ledger.inputs.preferences.main_sport not in HIGH_IMPACT:
            return math.inf
        recent = max(self._load_of(monday - n * WEEK) for n in (1, 2, 3))
        # With a recovery week in every four, loading weeks run a tenth above fitness.
        used_to = max(recent, 7 * 1.1 * self._fitness(monday))
        return max(used_to * RUNNING_STEP, FIRST_RUNNING_WEEK)

    def _load_of(self, monday: dt.date) -> float:
        """Fatigue is a recent daily load, so it stands in for the days before the plan."""
        inputs = self.ledger.inputs
        known = [day for day in week_from(monday) if day >= inputs.first_day]
        unknown = 7 * inputs.fatigue * (1 - share_of_week(inputs, known))
        return unknown + sum(map(self.ledger.load, known))
