"""What is beyond a coach's rules, and needs a person to look at it."""

from dataclasses import replace
from typing import Literal

from agents.readiness.rules.baselines import SCALES, normal_of
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.receipts import Receipt
from agents.readiness.rules.snapshot import BASELINE_DAYS, Snapshot

Cause = Literal["red_flag", "long_illness", "lasting_shift"]

# No figure is validated for referral, so these are cautious, and no setting moves them.
# Each is a number of nights, how many of them must be worse, and by how many standard deviations.
# An ordinary decline gets two weeks of easy days first. A very large one does not wait.
SHIFTS = ((7, 5, 3.5), (14, 12, 2.0))
BACK_TO_NORMAL = 1.0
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


def is_over(cause: Cause, receipt: Receipt) -> bool:
    """Later than it would stop beginning, so that one episode is never taken for two."""
    snapshot, signals = receipt.snapshot, receipt.decision.signals
    if cause != "lasting_shift":
        return snapshot.symptoms.illness is None
    if any(seen.since for seen in signals):
        return False
    weeks = [week for key in HEART if (week := _last_nights(7, key, snapshot))]
    if not weeks:
        # With no nights to judge by, a new baseline or a better check-in ends it. Silence does not.
        return any(seen.key in (*HEART, "fatigue") and seen.value for seen in signals)
    return all(sorted(week)[len(week) // 2] < BACK_TO_NORMAL for week in weeks)


def shifted(snapshot: Snapshot) -> list[str]:
    """The measures that have been far worse than usual for a week or two."""
    return [
        key
        for key in HEART
        if any(
            sum(distance >= size for distance in _last_nights(nights, key, snapshot)) >= fewest
            for nights, fewest, size in SHIFTS
        )
    ]


def _last_nights(nights: int, key: str, snapshot: Snapshot) -> list[float]:
    """Against the weeks before them, one measure at a time."""
    series, scale = snapshot.wellness.get(key), SCALES[key.removesuffix("_sdnn")]
    values, policy = (
        series.values if series else (),
        Policy(baseline_readings=FEWEST_BASELINE_NIGHTS),
    )
    usual = normal_of(replace(scale, can_step=False), values[-BASELINE_DAYS - 1 : -nights], policy)
    if usual is None:
        return []
    centre, spread = usual
    return [(scale.of(value) - centre) / spread for value in values[-nights:] if value is not None]
