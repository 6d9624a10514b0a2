"""The signals that come from completed training."""

from dataclasses import replace
from functools import lru_cache
from statistics import fmean, median

from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import Level, Observation
from agents.readiness.rules.snapshot import GoalAhead, Snapshot
from training.metrics import fitness
from training.metrics.fitness import FitnessState

SOURCE = "activities"
# By then, two starting points have all but converged.
GAP_SHOWS_FOR_DAYS = 180

# In a backtest, each day asks again about all but one of yesterday's weeks.
_monotony_of = lru_cache(maxsize=32)(fitness.monotony)


def observe(snapshot: Snapshot, policy: Policy) -> list[Observation]:
    standing = snapshot.standing
    efficiency = _efficiency(snapshot, policy)
    if standing is None:
        form = Observation("form", doubt="gap" if snapshot.gap_after else "")
        return [
            form,
            Observation("ramp"),
            Observation("monotony"),
            efficiency,
            Observation("projection"),
        ]

    form, ramp = _form(standing, snapshot.gap_after is not None, policy), _ramp(standing, policy)
    projection = _projection(standing, snapshot.goal)
    young = standing.days_of_history < policy.estimate_settles_days
    if is_unsettled(standing, policy):
        form, ramp, projection = (_unsettled(seen, policy) for seen in (form, ramp, projection))
        form = replace(form, doubt="short_history")
    if young and snapshot.gap_after:
        form = replace(form, doubt="gap")
    elif standing.assumed_in_last_week:
        form = replace(form, doubt="unknown_load")
    return [form, ramp, _monotony(standing, policy), efficiency, projection]


def is_unsettled(standing: FitnessState, policy: Policy) -> bool:
    return standing.basis == "estimated" and standing.days_of_history < policy.estimate_settles_days


def is_deeply_tired(standing: FitnessState | None, policy: Policy) -> bool:
    if standing is None or standing.form >= policy.form_threshold - policy.deep_fatigue_margin:
        return False
    return streak(standing, policy.form_threshold) >= policy.deep_fatigue_days


def streak(standing: FitnessState, below: float) -> int:
    """How many mornings in a row, this one included, have begun with form below this."""
    count = 0
    for form in reversed(standing.forms):
        if form >= below:
            break
        count += 1
    return count


def _form(standing: FitnessState, after_gap: bool, policy: Policy) -> Observation:
    level = Level.LOW if standing.form < policy.form_threshold else Level.NONE
    note = f"Fitness {standing.fitness:.0f}, fatigue {standing.fatigue:.0f}."
    if after_gap and standing.days_of_history < GAP_SHOWS_FOR_DAYS:
        note += " Counted afresh since a gap in your history, so the chart differs."
    earlier = standing.forms[:-1]
    usual = median(earlier) if len(earlier) >= policy.baseline_readings else None
    return Observation("form", standing.form, usual, SOURCE, level, note)


def _ramp(standing: FitnessState, policy: Policy) -> Observation:
    if standing.fitness_week_ago is None:
        return Observation("ramp", note="Needs eight days of history.")
    ramp = standing.fitness - standing.fitness_week_ago
    note = f"Your limit is {policy.ramp_limit:g}."
    return Observation("ramp", ramp, None, SOURCE, _supports(ramp > policy.ramp_limit), note)


def _monotony(standing: FitnessState, policy: Policy) -> Observation:
    if len(standing.loads) < 7 or standing.assumed_in_last_week:
        return Observation("monotony", note="Needs seven days of known load.")
    value = fitness.monotony(standing.loads[-7:])
    if value is None:
        return Observation("monotony", note="Undefined: the last seven days had the same load.")
    weeks = [standing.loads[end - 7 : end] for end in range(7, len(standing.loads) - 6)]
    earlier = [past for week in weeks if (past := _monotony_of(week)) is not None]
    usual = median(earlier) if earlier else None
    high = value > max(policy.monotony_limit, usual or 0)
    return Observation("monotony", value, usual, SOURCE, _supports(high))


def _efficiency(snapshot: Snapshot, policy: Policy) -> Observation:
    decoupling = snapshot.decoupling
    if not decoupling:
        return Observation(
            "efficiency", note="Needs a long, steady ride with power and heart rate."
        )
    latest = decoupling[-policy.decoupling_rides :]
    drifting = len(latest) == policy.decoupling_rides and min(latest) > policy.decoupling_limit
    usual = median(decoupling[:-1]) if len(decoupling) > 1 else None
    note = "How far it fell during your last steady ride (decoupling)."
    level = _supports(drifting)
    recent = (snapshot.days_since_steady_ride or 0) <= policy.decoupling_lapses_days
    if drifting and recent and latest[-1] > latest[0]:
        level = Level.MILD
    return Observation("efficiency", decoupling[-1], usual, SOURCE, level, note)


def _projection(standing: FitnessState, goal: GoalAhead | None) -> Observation:
    if goal is None:
        return Observation("projection", note="No goal is set.")
    value = fitness.projected_fitness(standing.fitness, fmean(standing.loads), goal.days_away)
    note = f"In {goal.days_away} days at your recent load, from {standing.fitness:.0f} now."
    if goal.target_fitness is None:
        return Observation("projection", value, None, SOURCE, note=note)
    # Being on course leaves room to ease off. Being behind never adds load.
    level = _supports(value >= goal.target_fitness)
    note += f" Your target is {goal.target_fitness:.0f}."
    return Observation("projection", value, None, SOURCE, level, note)


def _unsettled(seen: Observation, policy: Policy) -> Observation:
    if seen.value is None:
        return seen
    note = f"An estimate, which tips nothing until there are {policy.estimate_settles_days} days."
    return replace(seen, level=Level.NONE, note=note)


def _supports(condition: bool) -> Level:
    return Level.SUPPORTING if condition else Level.NONE
