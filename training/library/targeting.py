"""Turns a step's fractions of threshold into one athlete's watts, heart rate and pace."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from training.library.scale import PACE_METRES, clock
from training.library.steps import Step
from training.metrics.thresholds import Thresholds
from training.sports import get_sport

KM_PER_MILE = 1.609344
# Heart rate needs about this long to catch up with an effort.
HEART_LAG_S = 120
HIGHEST_HEART_ZONE = 5


@dataclass(frozen=True)
class Targets:
    power: str | None
    heart_rate: str | None
    pace: str | None
    rpe: str


def targets(step: Step, sport: str, thresholds: Thresholds, *, miles: bool = False) -> Targets:
    power = watts(step, sport, thresholds)
    heart = beats_per_minute(step, sport, thresholds)
    speed = metres_per_second(step, sport, thresholds)
    return Targets(
        power=f"{_span(step, *power)} W" if power else None,
        heart_rate=f"{_span(step, *heart)} bpm" if heart else None,
        pace=_pace(step, sport, *speed, miles=miles) if speed else None,
        rpe=f"RPE {_span(step, *step.rpe)}",
    )


def zone(step: Step, sport: str) -> int:
    """From 1 to 7, for the top of the step's range. Gym work is counted on the power scale."""
    return 1 + bisect_left(get_sport(sport).zone_tops, step.high)


def watts(step: Step, sport: str, thresholds: Thresholds) -> tuple[int, int] | None:
    if step.given and step.given.unit == "watts":
        return round(step.given.low), round(step.given.high)
    if (
        get_sport(sport).effort != "power"
        or not thresholds.ftp
        or _given_bpm(step, sport, thresholds)
    ):
        return None
    return round(step.low * thresholds.ftp), round(step.high * thresholds.ftp)


def beats_per_minute(step: Step, sport: str, thresholds: Thresholds) -> tuple[int, int] | None:
    if given := _given_bpm(step, sport, thresholds):
        return given
    return _bpm_at_effort(step, sport, thresholds) if _heart_can_guide(step, sport) else None


def _given_bpm(step: Step, sport: str, thresholds: Thresholds) -> tuple[int, int] | None:
    """Of a step that was written by heart rate, which then has no other target."""
    if not (given := step.given) or not given.is_heart_rate:
        return None
    whole = {"bpm": 100, "lthr": thresholds.lthr, "max_hr": thresholds.max_hr}.get(given.unit)
    if not whole:
        return _bpm_at_effort(step, sport, thresholds)
    return round(whole * given.low / 100), round(whole * given.high / 100)


def _bpm_at_effort(step: Step, sport: str, thresholds: Thresholds) -> tuple[int, int] | None:
    response = get_sport(sport).heart_response
    if not response or not thresholds.lthr:
        return None
    bpm = thresholds.lthr * np.interp((step.low, step.high), *response)
    low, high = np.minimum(bpm, thresholds.max_hr or np.inf)
    return round(low), round(high)


def metres_per_second(step: Step, sport: str, thresholds: Thresholds) -> tuple[float, float] | None:
    if (given := step.given) and given.unit == "pace":
        return PACE_METRES[given.per] / given.low, PACE_METRES[given.per] / given.high
    speed = thresholds.speed(sport)
    if not speed or not step.high or step.by_feel or _given_bpm(step, sport, thresholds):
        return None
    # Standing still has no pace, so a range that begins there goes by its top.
    return (step.low or step.high) * speed, step.high * speed


def _heart_can_guide(step: Step, sport: str) -> bool:
    # Between efforts, heart rate tells of the last effort and not of the recovery.
    if step.by_feel or step.role == "recovery":
        return False
    return step.seconds >= HEART_LAG_S and zone(step, sport) <= HIGHEST_HEART_ZONE


def _pace(step: Step, sport: str, slow: float, fast: float, *, miles: bool) -> str:
    metres, unit = (1000 * KM_PER_MILE, "mi") if miles else (1000, "km")
    if get_sport(sport).under_water:
        metres, unit = 100, "100 m"
    return f"{_span(step, clock(metres / slow), clock(metres / fast))} /{unit}"


def _span(step: Step, easiest: int | str, hardest: int | str) -> str:
    if easiest == hardest:
        return str(easiest)
    if not step.ramp:
        return f"{easiest}–{hardest}"
    return f"{easiest} → {hardest}" if step.start < step.end else f"{hardest} → {easiest}"
