"""What is beyond a coach's rules, and needs a person to look at it."""

from dataclasses import replace
from typing import Literal

from agents.rules.baselines import SCALES, normal
from agents.rules.policy import Policy
from agents.rules.snapshot import Snapshot

Cause = Literal["red_flag", "long_illness", "lasting_shift"]

# No figure is validated for referral, so these are cautious, and no setting moves them.
NIGHTS, FEWEST_SHIFTED = 7, 5
LARGE_SHIFT, BACK_TO_NORMAL = 2.0, 1.0
FEWEST_BASELINE_NIGHTS = 21
HEART = ("hrv", "hrv_sdnn", "resting_hr")


def beginning(snapshot: Snapshot) -> list[Cause]:
    illness = snapshot.symptoms.illness
    holds: dict[Cause, object] = {
        "red_flag": illness and illness.red_flags,
        "long_illness": illness and (snapshot.day - illness.since).days >= Policy.doctor_after_days,
        "lasting_shift": shifted(snapshot),
    }
    return [cause for cause, is_so in holds.items() if is_so]


def is_over(cause: Cause, snapshot: Snapshot) -> bool:
    """Later than it would stop beginning, so that one episode is never taken for two."""
    if cause != "lasting_shift":
        return snapshot.symptoms.illness is None
    weeks = [week for key in HEART if (week := _last_week(key, snapshot))]
    return bool(weeks) and all(sorted(week)[len(week) // 2] < BACK_TO_NORMAL for week in weeks)


def shifted(snapshot: Snapshot) -> list[str]:
    """The measures that have been far worse than usual for most of a week."""
    return [
        key
        for key in HEART
        if sum(distance >= LARGE_SHIFT for distance in _last_week(key, snapshot)) >= FEWEST_SHIFTED
    ]


def _last_week(key: str, snapshot: Snapshot) -> list[float]:
    """Against the weeks before it. The call's own baseline would soon take it for a new level."""
    series, scale = snapshot.wellness.get(key), SCALES[key.removesuffix("_sdnn")]
    before = scale.readings(series.values[:-NIGHTS]) if series else []
    if not series or len(before) < FEWEST_BASELINE_NIGHTS:
        return []
    usual = normal(replace(scale, can_step=False), before, Policy())
    assert usual
    week = (value for value in series.values[-NIGHTS:] if value is not None)
    return [usual.distance_to(scale.of(value)) for value in week]
