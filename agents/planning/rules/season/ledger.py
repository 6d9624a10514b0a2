"""The plan so far, the fitness that it leads to, and how much more load the limits allow."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from agents.planning.rules.season.inputs import PlanInputs
from training.dates import DAY, WEEK, span
from training.metrics.fitness import FATIGUE_GAIN, FITNESS_GAIN
from training.metrics.workouts import Prescription

Role = Literal["target", "commitment", "long", "hard", "easy", "brick", "strength", "recovery"]

# Nobody rides to the exact load, and a little extra must not set off Soigneur's own alarm.
FORM_MARGIN = 2.0
RAMP_MARGIN = 0.3


class Morning(NamedTuple):
    fitness: float
    fatigue: float

    @property
    def form(self) -> float:
        return self.fitness - self.fatigue


def form_cost(days_later: int) -> float:
    """How far one point of load lowers form at the end of a later day."""
    fatigue = FATIGUE_GAIN * (1 - FATIGUE_GAIN) ** days_later
    return fatigue - _fitness_left(days_later)


def _fitness_left(days_later: int) -> float:
    return FITNESS_GAIN * (1 - FITNESS_GAIN) ** days_later if days_later >= 0 else 0.0


@dataclass(frozen=True)
class Entry:
    """A session in the plan."""

    workout: Prescription
    role: Role
    # The day's early window or its late one.
    window: int = 0
    # Whether it starts as the one before it in that window ends.
    follows: bool = False
    # Where it has a time of its own.
    time: dt.time | None = None


class Ledger:
    """A day that has not been planned yet counts as rest."""

    def __init__(self, inputs: PlanInputs) -> None:
        self.inputs = inputs
        self._entries: dict[dt.date, tuple[Entry, ...]] = {}
        self._workouts = {inputs.first_day - DAY: inputs.day_before, **inputs.fixed}
        self._mornings = [Morning(inputs.fitness, inputs.fatigue)]

    def entries(self, day: dt.date) -> tuple[Entry, ...]:
        return self._entries.get(day, ())

    def put(self, day: dt.date, entries: Iterable[Entry]) -> None:
        self._entries[day] = tuple(entries)
        own = (entry.workout for entry in self._entries[day])
        self._workouts[day] = (*self.inputs.fixed.get(day, ()), *own)
        del self._mornings[(day - self.inputs.first_day).days + 1 :]

    def add(self, day: dt.date, entry: Entry) -> None:
        self.put(day, (*self.entries(day), entry))

    def clear(self, days: list[dt.date]) -> None:
        """Of all but targets and commitments."""
        for day in days:
            self.put(day, (e for e in self.entries(day) if e.role in ("target", "commitment")))

    def on(self, day: dt.date) -> tuple[Prescription, ...]:
        return self._workouts.get(day, ())

    def load(self, day: dt.date) -> float:
        return sum(workout.load for workout in self.on(day))

    def minutes(self, day: dt.date) -> int:
        return sum(workout.minutes for workout in self.on(day))

    def is_hard(self, day: dt.date) -> bool:
        return any(workout.is_hard for workout in self.on(day))

    def is_key(self, day: dt.date) -> bool:
        return any(workout.is_key for workout in self.on(day))

    def is_race(self, day: dt.date) -> bool:
        return any(workout.kind in ("race", "test") for workout in self.on(day))

    def lifts_heavy(self, day: dt.date) -> bool:
        return any(workout.has_heavy_legs for workout in self.on(day))

    def is_open(self, day: dt.date) -> bool:
        """Whether the planner may put training on it."""
        inputs = self.inputs
        return day >= inputs.first_day and day not in inputs.fixed and not self.is_race(day)

    def morning(self, day: dt.date) -> Morning:
        index = (day - self.inputs.first_day).days
        if index < 0:
            return self._before_the_plan(-index)
        while len(self._mornings) <= index:
            fitness, fatigue = self._mornings[-1]
            load = self.load(self.inputs.first_day + (len(self._mornings) - 1) * DAY)
            fitness += FITNESS_GAIN * (load - fitness)
            fatigue += FATIGUE_GAIN * (load - fatigue)
            self._mornings.append(Morning(fitness, fatigue))
        return self._mornings[index]

    def _before_the_plan(self, days: int) -> Morning:
        # A steady ramp of r settles at a form of about -5r, so a tired athlete has been rising.
        start = self._mornings[0]
        ramp = min(max(0.0, -start.form / 5), 0.7 * self.inputs.policy.ramp_limit)
        return Morning(start.fitness - ramp * days / 7, start.fatigue)


class Headroom:
    """The load that a stretch of days can still take before form or ramp passes its limit."""

    def __init__(self, ledger: Ledger, first: dt.date, last: dt.date) -> None:
        policy = ledger.inputs.policy
        self._first = first
        self._form: list[float] = []
        self._ramp: list[float] = []
        # A few days more, to leave room for a race or a club ride just beyond the stretch.
        # A main race of known length takes what it takes, and no taper can make room for it.
        races = [t.date for t in ledger.inputs.targets if t.priority == "A" and t.minutes]
        for day in span(first + DAY, min([last + 4 * DAY, *(d for d in races if d > last)])):
            morning = ledger.morning(day)
            ramp = morning.fitness - ledger.morning(day - WEEK).fitness
            self._form.append(morning.form - policy.form_threshold - FORM_MARGIN)
            self._ramp.append(policy.ramp_limit - RAMP_MARGIN - ramp)
        self._form_costs = [form_cost(n) for n in range(len(self._form))]
        self._ramp_costs = [_fitness_left(n) - _fitness_left(n - 7) for n in range(len(self._form))]

    def on(self, day: dt.date) -> float:
        index = (day - self._first).days
        return min(
            _most_load(self._form[index:], self._form_costs),
            _most_load(self._ramp[index:], self._ramp_costs),
        )

    def spend(self, day: dt.date, load: float) -> None:
        index = (day - self._first).days
        for later in range(len(self._form) - index):
            self._form[index + later] -= load * self._form_costs[later]
            self._ramp[index + later] -= load * self._ramp_costs[later]


def _most_load(slack: list[float], costs: list[float]) -> float:
    if slack[0] < 0:
        return 0.0
    # A later day that is over the limit whatever comes before it is no reason to stop training.
    pairs = zip(slack, costs, strict=False)
    return min(left / cost for left, cost in pairs if cost > 0 and left >= 0)
