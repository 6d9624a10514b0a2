"""A season as ridden, worked out from its daily workouts alone with the product's arithmetic."""

import datetime as dt

from agents.planning.rules.season.build import build_season
from agents.readiness.rules.decide import decide
from agents.readiness.rules.snapshot import Snapshot
from training.metrics import fitness
from training.metrics.workouts import KINDS

DAY = dt.timedelta(1)
WEEK = dt.timedelta(7)


def week_from(first):
    return [first + n * DAY for n in range(7)]


class Ridden:
    def __init__(self, request):
        self.request = request
        self.season = build_season(request)
        self.workouts = {
            day.date: (*request.fixed.get(day.date, ()), *day.workouts) for day in self.season.days
        }
        self.dates = list(self.workouts)
        start = fitness.Start(request.fitness, "own_figure")
        # A week of steady training before the plan, so that the first ramps have a beginning.
        before = [(date, request.fitness) for date in week_from(request.first_day - WEEK)]
        loads = [(date, self.load([date])) for date in self.dates]
        self.curve = fitness.curve(before + loads, self.dates[-1], start)

    def on(self, dates):
        return [workout for date in dates for workout in self.workouts.get(date, ())]

    def longest(self, sport, dates):
        return max(
            (w.minutes for w in self.on(dates) if w.sport == sport and w.kind != "race"), default=0
        )

    def in_sport(self, sport, dates):
        return [w for w in self.on(dates) if w.sport == sport and w.kind != "race"]

    def load(self, dates):
        return sum(workout.load for workout in self.on(dates))

    def minutes(self, dates):
        return sum(workout.minutes for workout in self.on(dates) if workout.kind != "race")

    def is_hard(self, date):
        return any(KINDS[workout.kind].hard for workout in self.on([date]))

    def is_race(self, date):
        return any(workout.kind == "race" for workout in self.on([date]))

    def morning(self, date):
        return self.curve[self._days_before(date) - 1]

    def verdict(self, date):
        standing = fitness.state_after(self.curve, "own_figure", self._days_before(date))
        return decide(Snapshot(date, fitness_state=standing), self.request.policy).verdict

    def mondays(self, *types):
        return [week.monday for week in self.season.weeks if week.type in types]

    def says(self, words):
        return any(words in note for note in self.season.notes)

    def _days_before(self, date):
        return (date - self.curve[0].date).days
