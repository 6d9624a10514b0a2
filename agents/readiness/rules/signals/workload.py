"""The signals that come from the load of completed training."""

from dataclasses import replace
from statistics import fmean, median
from typing import ClassVar

from agents.phrases import ordinal, signed
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Level, Observation, Range, Signal
from agents.readiness.rules.snapshot import GoalAhead, Snapshot
from training.metrics import fitness
from training.metrics.fitness import FitnessState

SOURCE = "activities"
# By then, two starting points have all but converged.
GAP_SHOWS_FOR_DAYS = 180


class LoadSignal(Signal):
    biometric = False
    # Whether it rests on fitness, which is a guess at first.
    needs_fitness: ClassVar[bool] = True
    strength: ClassVar[Level] = Level.SUPPORTING

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation:
        if (state := snapshot.fitness_state) is None:
            return Observation(self.key)
        seen, days = self.read(state, snapshot, policy), policy.estimate_settles_days
        if self.needs_fitness and seen.value is not None and is_unsettled(state, policy):
            note = f"An estimate, which tips nothing until there are {days} days."
            return replace(seen, note=note)
        return replace(seen, level=self.level(snapshot, policy))

    def level(self, snapshot: Snapshot, policy: Policy) -> Level:
        state = snapshot.fitness_state
        if state is None or not self.argues_for_less(state, snapshot, policy):
            return Level.NONE
        return Level.NONE if self.needs_fitness and is_unsettled(state, policy) else self.strength

    def with_number(self, snapshot: Snapshot, seen: Observation, value: float) -> Snapshot:
        assert snapshot.fitness_state and isinstance(seen.value, float)
        state = self.moved(snapshot.fitness_state, snapshot, seen.value, value)
        return replace(snapshot, fitness_state=state)

    def read(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> Observation:
        raise NotImplementedError

    def argues_for_less(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> bool:
        raise NotImplementedError

    def moved(
        self, state: FitnessState, snapshot: Snapshot, old: float, new: float
    ) -> FitnessState:
        raise NotImplementedError


class Form(LoadSignal):
    key = "form"
    label = "Form"
    worse = "lower"
    evidence = "convention"
    range = Range(-150, 100)
    strength = Level.LOW
    is_told_in_full = True

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation:
        seen, state = super().observe(snapshot, policy), snapshot.fitness_state
        is_young = not state or state.days_of_history < policy.estimate_settles_days
        if is_young and snapshot.gap_after:
            return replace(seen, doubt="gap")
        if state and state.assumed_in_last_week:
            return replace(seen, doubt="unknown_load")
        return (
            replace(seen, doubt="short_history") if state and is_unsettled(state, policy) else seen
        )

    def read(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> Observation:
        note = f"Fitness {state.fitness:.0f}, fatigue {state.fatigue:.0f}."
        if snapshot.gap_after and state.days_of_history < GAP_SHOWS_FOR_DAYS:
            note += " Counted afresh since a gap in your history, so the chart differs."
        earlier = state.forms[:-1]
        usual = median(earlier) if len(earlier) >= policy.baseline_readings else None
        return Observation(self.key, state.form, usual, SOURCE, note=note)

    def argues_for_less(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> bool:
        return state.form < policy.form_threshold

    def moved(
        self, state: FitnessState, snapshot: Snapshot, old: float, new: float
    ) -> FitnessState:
        fatigue, forms = state.fitness - new, (*state.forms[:-1], new)
        # Adding it back makes the difference exact, so that −30 is not a hair below −30.
        return replace(state, fitness=fatigue + new, fatigue=fatigue, forms=forms)

    def shown(self, value: float, imperial: bool) -> str:
        return signed(value)

    def reason(self, seen: Observation, value: str, snapshot: Snapshot, policy: Policy) -> str:
        assert snapshot.fitness_state
        floor = policy.form_threshold + policy.form_streak_margin
        days, figure = (
            streak(snapshot.fitness_state, floor),
            form_figure(snapshot.fitness_state, policy),
        )
        run = f"{'at least ' if days == fitness.RECENT_DAYS else ''}the {ordinal(days)} day"
        return f"Form is {figure}, {run} below {signed(floor)}."


class Ramp(LoadSignal):
    key = "ramp"
    label = "Ramp rate"
    template = "{:+.1f} a week"
    evidence = "convention"
    range = Range(-30, 30, "a week", digits=1)

    def read(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> Observation:
        if state.fitness_week_ago is None:
            return Observation(self.key, note="Needs eight days of history.")
        ramp = state.fitness - state.fitness_week_ago
        note = f"Your limit is {policy.ramp_limit:g}."
        return Observation(self.key, ramp, None, SOURCE, note=note)

    def argues_for_less(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> bool:
        before = state.fitness_week_ago
        return before is not None and state.fitness - before > policy.ramp_limit

    def moved(
        self, state: FitnessState, snapshot: Snapshot, old: float, new: float
    ) -> FitnessState:
        return replace(state, fitness_week_ago=state.fitness - new)


class Monotony(LoadSignal):
    key = "monotony"
    label = "Monotony"
    template = "{:.1f}"
    evidence = "weak"
    range = Range(0.5, 10, digits=1)
    needs_fitness = False

    def read(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> Observation:
        if not self._has_a_week(state):
            return Observation(self.key, note="Needs seven days of known load.")
        value = fitness.monotony(state.loads[-7:])
        if value is None:
            return Observation(self.key, note="Undefined: the last seven days had the same load.")
        return Observation(self.key, value, self._usual(state), SOURCE)

    def argues_for_less(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> bool:
        value = fitness.monotony(state.loads[-7:]) if self._has_a_week(state) else None
        is_high = value is not None and value > policy.monotony_limit
        return is_high and (value or 0) > (self._usual(state) or 0)

    def _has_a_week(self, state: FitnessState) -> bool:
        return len(state.loads) >= 7 and not state.assumed_in_last_week

    def _usual(self, state: FitnessState) -> float | None:
        weeks = [state.loads[end - 7 : end] for end in range(7, len(state.loads) - 6)]
        earlier = [past for week in weeks if (past := fitness.monotony(week)) is not None]
        return median(earlier) if earlier else None

    def moved(
        self, state: FitnessState, snapshot: Snapshot, old: float, new: float
    ) -> FitnessState:
        """The same week's total, spread more evenly or less."""
        mean, stretch = fmean(state.loads[-7:]), old / new
        week = (mean + (load - mean) * stretch for load in state.loads[-7:])
        return replace(state, loads=(*state.loads[:-7], *week))


class Projection(LoadSignal):
    key = "projection"
    label = "Projected fitness"
    template = "{:.0f}"
    evidence = "weak"
    range = Range(0, 250)

    def read(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> Observation:
        if (goal := snapshot.goal) is None:
            return Observation(self.key, note="No goal is set.")
        note = f"In {goal.days_away} days at your recent load, from {state.fitness:.0f} now."
        if goal.target_fitness is not None:
            note += f" Your target is {goal.target_fitness:.0f}."
        return Observation(self.key, self._on_the_day(state, goal), None, SOURCE, note=note)

    def argues_for_less(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> bool:
        """Being on course leaves room to ease off. Being behind never adds load."""
        goal = snapshot.goal
        if goal is None or goal.target_fitness is None:
            return False
        return self._on_the_day(state, goal) >= goal.target_fitness

    def _on_the_day(self, state: FitnessState, goal: GoalAhead) -> float:
        return fitness.projected_fitness(state.fitness, fmean(state.loads), goal.days_away)

    def moved(
        self, state: FitnessState, snapshot: Snapshot, old: float, new: float
    ) -> FitnessState:
        """Every load in proportion, which leaves monotony as it was if some load remains."""
        assert snapshot.goal
        idle = fitness.projected_fitness(state.fitness, 0, snapshot.goal.days_away)
        if old <= idle:
            return state
        share = max((new - idle) / (old - idle), 1e-6)
        return replace(state, loads=tuple(load * share for load in state.loads))

    def reason(self, seen: Observation, value: str, snapshot: Snapshot, policy: Policy) -> str:
        return f"You are on course for your goal (projected fitness {value}), with room to ease."


def form_figure(state: FitnessState, policy: Policy) -> str:
    """With a decimal where a whole number would hide which side of the cut-off it is on."""
    return signed(state.form, 1 if round(state.form) == policy.form_threshold else 0)


def is_unsettled(state: FitnessState, policy: Policy) -> bool:
    return state.basis == "estimated" and state.days_of_history < policy.estimate_settles_days


def is_deeply_tired(state: FitnessState | None, policy: Policy) -> bool:
    if state is None or state.form >= policy.form_threshold - policy.deep_fatigue_margin:
        return False
    return streak(state, policy.form_threshold) >= policy.deep_fatigue_days


def streak(state: FitnessState, below: float) -> int:
    """How many mornings in a row, this one included, have begun with form below this."""
    count = 0
    for form in reversed(state.forms):
        if form >= below:
            break
        count += 1
    return count
