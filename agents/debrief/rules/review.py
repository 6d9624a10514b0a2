"""One activity against its plan, the athlete's past and what comes next."""

from dataclasses import dataclass
from statistics import fmean

import numpy as np

from agents.ability.rules.estimates import LARGEST_CHANGE, SMALLEST_CHANGE, threshold_shown_by
from agents.debrief.rules import intervals
from agents.debrief.rules.context import Context
from agents.debrief.rules.intervals import Interval
from agents.readiness.rules.recovery import LOWEST_FITNESS
from training.library import stimulus
from training.metrics.workouts import FULL_TEST_S, GYM_KINDS, Prescription, intensity_of
from training.sports import get_sport

WEIGHTS = {"intervals": 3, "duration": 2, "intensity": 2, "zones": 1, "steadiness": 1, "dose": 2}
STEADY_DECOUPLING = 5
# A share of what was planned.
CUT_SHORT, RAN_LONG, TOO_HARD, TOO_EASY = 0.8, 1.25, 1.12, 0.88
AS_PLANNED = 0.1
# Of the athlete's fitness. Less is a commute, which nobody wants marks for.
SLIGHT_DOSE = 0.5


@dataclass(frozen=True)
class Review:
    # Each from 0 to 10, by a key of WEIGHTS.
    parts: dict[str, float]
    stimulus: str | None
    zones: list[float] | None
    intervals: list[Interval]
    # Their mean, in watts or metres a second.
    held: float | None
    # The key of the one thing most worth saying.
    insight: str
    new_ftp: int | None
    habits: dict[str, bool]

    @property
    def effectiveness(self) -> float | None:
        if not self.parts:
            return None
        return round(fmean(self.parts.values(), [WEIGHTS[name] for name in self.parts]), 1)

    @property
    def hits(self) -> int:
        return sum(each.hit for each in self.intervals)


def review(context: Context) -> Review:
    performed, planned = context.performed, context.planned
    steps = intervals.work_steps(planned) if planned else []
    # Heart rate lags too far behind an effort to say whether an interval was hit.
    trace = performed.trace if performed.trace and performed.trace.sensor != "heart_rate" else None
    found = intervals.find(steps, trace) if trace else []
    effort = np.array(performed.trace.percent) / 100 if performed.trace else None
    seconds = None if performed.minutes is None else 60 * performed.minutes
    kind = stimulus.stimulus_of(performed.sport, seconds, effort, performed.intensity)
    kind = kind if performed.trace else performed.stimulus or kind
    if planned and planned.is_hard and 2 * sum(each.hit for each in found) > len(found):
        kind = planned.kind

    zones = None if effort is None else stimulus.zone_shares(effort, performed.sport)
    held, new_ftp = _held(found, context), _new_ftp(context)
    return Review(
        parts={name: round(score, 1) for name, score in _parts(context, found, zones).items()},
        stimulus=kind or None,
        zones=zones,
        intervals=found,
        held=held,
        insight="new_ftp" if new_ftp else _insight(context, found, held),
        new_ftp=new_ftp,
        habits=_habits(context, found),
    )


def _parts(context: Context, found: list[Interval], zones: list[float] | None) -> dict[str, float]:
    performed, planned, parts = context.performed, context.planned, {}
    if context.not_done:
        # However well it went as a ride, marks for that would read as marks for the workout.
        return {"intervals": 0} if planned else {}
    if performed.is_on_trust or (not planned and _dose(context) < SLIGHT_DOSE):
        return {}
    if found:
        parts["intervals"] = 10 * fmean(each.hit for each in found)
    if (length := _length_against_plan(context)) is not None:
        parts["duration"] = _within(length, 0.95, 1.1, zero_at=0.6)
    if (effort := _effort_against_plan(context)) is not None:
        parts["intensity"] = _within(effort, 0.95, 1.05, zero_at=0.25)
    if zones and planned and (wanted := stimulus.planned_zone_shares(planned)):
        parts["zones"] = _within(sum(map(min, zones, wanted)), 0.9, 1, zero_at=0.5)
    is_known = performed.load and performed.load_source != "estimated"
    is_training = not (planned or performed.is_race or performed.is_too_short)
    if is_training and is_known and context.fitness is not None:
        # A huge day is more than was needed, but never worthless.
        parts["dose"] = _within(min(_dose(context), 3.5), 0.4, 2.5, zero_at=2)
    if performed.decoupling is not None:
        parts["steadiness"] = _within(performed.decoupling, -100, STEADY_DECOUPLING, zero_at=10)
    return parts


def _within(value: float, low: float, high: float, *, zero_at: float) -> float:
    """Full marks inside the range, and none once this far outside it."""
    return 10 * max(0.0, 1 - max(low - value, value - high, 0) / zero_at)


def _insight(context: Context, found: list[Interval], held: float | None) -> str:
    length, effort = _length_against_plan(context) or 1, _effort_against_plan(context) or 1
    decoupling, all_hit = context.performed.decoupling, all(each.hit for each in found)
    session = context.planned and context.planned.session
    in_order = {
        "not_done": context.not_done,
        "too_hard": effort > TOO_HARD and not found,
        "record": all_hit and any(record.all_time for record in context.records),
        "beat_best": all_hit and held and context.best and held >= 1.01 * context.best.value,
        "cut_short": length < CUT_SHORT,
        "faded": _faded(found),
        "missed": not all_hit,
        "nailed": found,
        "ran_long": length > RAN_LONG,
        "drifted": decoupling is not None and decoupling > STEADY_DECOUPLING,
        "too_easy": effort < TOO_EASY,
        "steady": decoupling is not None,
        "swam": context.performed.metres and session and session.metres,
        "near_plan": abs(length - 1) > AS_PLANNED,
        "as_planned": _target(context),
        "too_short": context.performed.is_too_short,
        "raced": context.performed.is_race,
    }
    return next((insight for insight, applies in in_order.items() if applies), "unplanned")


def _habits(context: Context, found: list[Interval]) -> dict[str, bool]:
    habits, decoupling = {}, context.performed.decoupling
    if len(found) > 2:
        habits["faded"] = _faded(found)
    if (length := _length_against_plan(context)) is not None:
        habits["cut_short"] = length < CUT_SHORT
    if context.planned and context.planned.zone <= 2 and (effort := _effort_against_plan(context)):
        habits["too_hard"] = effort > TOO_HARD
    if decoupling is not None:
        habits["drifted"] = decoupling > STEADY_DECOUPLING
    return habits


def _faded(found: list[Interval]) -> bool:
    hits = [each.hit for each in found]
    return any(hits) and not all(hits) and hits == sorted(hits, reverse=True)


def _held(found: list[Interval], context: Context) -> float | None:
    percents = [each.held for each in found if each.held is not None]
    if get_sport(context.performed.sport).effort == "pace" and context.threshold_pace:
        threshold: float | None = 1000 / context.threshold_pace
    else:
        threshold = context.ftp
    return threshold * fmean(percents) / 100 if percents and threshold else None


def _length_against_plan(context: Context) -> float | None:
    minutes, planned = context.performed.minutes, _target(context)
    return planned.share_done(minutes, context.performed.metres) if minutes and planned else None


def _effort_against_plan(context: Context) -> float | None:
    performed, planned = context.performed, _target(context)
    # Work in the gym has only a nominal intensity.
    if not planned or planned.kind in GYM_KINDS:
        return None
    # A swim's average pace says more about how its rests were timed than about its effort.
    if get_sport(performed.sport).under_water and performed.load_source != "rpe":
        return None
    wanted = intensity_of(planned.load, planned.minutes)
    return performed.intensity / wanted if performed.intensity else None


def _target(context: Context) -> Prescription | None:
    """A race takes as long as it takes, and nobody should be marked down for finishing early."""
    planned = context.planned
    return planned if planned and planned.minutes and planned.kind != "race" else None


def _dose(context: Context) -> float:
    return (context.performed.load or 0) / max(context.fitness or 0, LOWEST_FITNESS)


def _new_ftp(context: Context) -> int | None:
    performed, ftp = context.performed, context.ftp
    if get_sport(performed.sport).effort != "power" or not performed.best_20_minutes:
        return None
    estimate = round(threshold_shown_by(performed.best_20_minutes, performed.best_hour))
    # Only a test shows that it was the most they could do, which a lower figure needs.
    was_a_test = context.planned is not None and context.planned.test_s >= FULL_TEST_S
    if not ftp:
        return estimate if was_a_test else None
    change = estimate / ftp - 1
    fell = was_a_test and -LARGEST_CHANGE <= change <= -SMALLEST_CHANGE
    return estimate if fell or SMALLEST_CHANGE <= change <= LARGEST_CHANGE else None
