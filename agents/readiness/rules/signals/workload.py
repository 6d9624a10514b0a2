"""The signals that come from the load of completed training."""

from dataclasses import replace
from functools import lru_cache
from statistics import fmean, median
from typing import ClassVar

from agents.phrases import ordinal, signed
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals.base import Level, Observation, Range, Signal
from agents.readiness.rules.snapshot import Snapshot
from training.metrics import fitness
from training.metrics.fitness import FitnessState

SOURCE = "activities"
# By then, two starting points have all but converged.
GAP_SHOWS_FOR_DAYS = 180

# In a backtest, each day asks again about all but one of yesterday's weeks.
_monotony_of = lru_cache(maxsize=32)(fitness.monotony)


class LoadSignal(Signal):
    biometric = False
    # Whether it rests on fitness, which is a guess at first.
    needs_fitness: ClassVar[bool] = True

    def observe(self, snapshot: Snapshot, policy: Policy) -> Observation:
        if (state := snapshot.fitness_state) is None:
            return Observation(self.key)
        seen, days = self.judge(state, snapshot, policy), policy.estimate_settles_days
        if self.needs_fitness and seen.value is not None and is_unsettled(state, policy):
            note = f"An estimate, which tips nothing until there are {days} days."
            return replace(seen, level=Level.NONE, note=note)
        return seen

    def with_number(self, snapshot: Snapshot, seen: Observation, value: float) -> Snapshot:
        assert snapshot.fitness_state and isinstance(seen.value, float)
        state = self.moved(snapshot.fitness_state, snapshot, seen.value, value)
        return replace(snapshot, fitness_state=state)

    def judge(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> Observation:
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

    def judge(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> Observation:
        level = Level.LOW if state.form < policy.form_threshold else Level.NONE
        note = f"Fitness {state.fitness:.0f}, fatigue {state.fatigue:.0f}."
        if snapshot.gap_after and state.days_of_history < GAP_SHOWS_FOR_DAYS:
            note += " Counted afresh since a gap in your history, so the chart differs."
        earlier = state.forms[:-1]
        usual = median(earlier) if len(earlier) >= policy.baseline_readings else None
        return Observation(self.key, state.form, usual, SOURCE, level, note)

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

    def judge(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> Observation:
        if state.fitness_week_ago is None:
            return Observation(self.key, note="Needs eight days of history.")
        ramp = state.fitness - state.fitness_week_ago
        note = f"Your limit is {policy.ramp_limit:g}."
        return Observation(self.key, ramp, None, SOURCE, _supports(ramp > policy.ramp_limit), note)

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

    def judge(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> Observation:
        if len(state.loads) < 7 or state.assumed_in_last_week:
            return Observation(self.key, note="Needs seven days of known load.")
        value = fitness.monotony(state.loads[-7:])
        if value is None:
            return Observation(self.key, note="Undefined: the last seven days had the same load.")
        weeks = [state.loads[end - 7 : end] for end in range(7, len(state.loads) - 6)]
        earlier = [past for week in weeks if (past := _monotony_of(week)) is not None]
        usual = median(earlier) if earlier else None
        high = value > max(policy.monotony_limit, usual or 0)
        return Observation(self.key, value, usual, SOURCE, _supports(high))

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

    def judge(self, state: FitnessState, snapshot: Snapshot, policy: Policy) -> Observation:
        if (goal := snapshot.goal) is None:
            return Observation(self.key, note="No goal is set.")
        value = fitness.projected_fitness(state.fitness, fmean(state.loads), goal.days_away)
        note = f"In {goal.days_away} days at your recent load, from {state.fitness:.0f} now."
        if goal.target_fitness is None:
            return Observation(self.key, value, None, SOURCE, note=note)
        # Being on course leaves room to ease off. Being behind never adds load.
        level = _supports(value >= goal.target_fitness)
        note += f" Your target is {goal.target_fitness:.0f}."
        return Observation(self.key, value, None, SOURCE, level, note)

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


def _supports(condition: bool) -> Level:
    return Level.SUPPORTING if condition else Level.NONE
