"""From an athlete's choices to a policy. Safety rules are not among the things to choose."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from agents.readiness.rules.policy import Policy

# How much further from normal a reading must be before it counts.
BY_STYLE = {"cautious": 0.85, "balanced": 1.0, "bold": 1.2}
BY_EXPERIENCE = {"new": 0.9, "regular": 1.0, "seasoned": 1.07}
RAMP_LIMITS = {"new": 5, "regular": 7, "seasoned": 8}


@dataclass(frozen=True)
class CutOff:
    """A cut-off that an athlete may move. The higher it is, the bolder Soigneur."""

    key: str
    label: str
    help: str
    low: float
    high: float
    step: float
    # The signals that it governs.
    signals: tuple[str, ...]
    # The other cut-offs on the same scale, which move in proportion.
    carries: tuple[str, ...] = ()


SPREADS = "How many times your usual night-to-night swing it takes to ease a day."
CUT_OFFS = {
    cut_off.key: cut_off
    for cut_off in (
        CutOff(
            "overnight_mild",
            "HRV and resting heart rate",
            SPREADS,
            low=1.0,
            high=2.5,
            step=0.05,
            signals=("hrv", "resting_hr"),
            carries=("overnight_watch", "overnight_low"),
        ),
        CutOff(
            "score_mild",
            "Wearable score",
            SPREADS,
            low=1.0,
            high=3.5,
            step=0.05,
            signals=("readiness",),
            carries=("score_low",),
        ),
        CutOff(
            "sleep_mild",
            "Sleep",
            SPREADS,
            low=1.0,
            high=3.5,
            step=0.05,
            signals=("sleep_hours",),
            carries=("sleep_watch",),
        ),
    )
}


@dataclass(frozen=True)
class Choices:
    style: str = "balanced"
    form_threshold: float = Policy.form_threshold
    # By a key of CUT_OFFS.
    tuning: Mapping[str, float] = field(default_factory=dict)


def policy_for(experience: str, choices: Choices) -> Policy:
    default, scale = Policy(), BY_STYLE[choices.style] * BY_EXPERIENCE[experience]
    moved: dict[str, Any] = {}
    for key, cut_off in CUT_OFFS.items():
        usual = getattr(default, key)
        value = choices.tuning.get(key, cut_off.step * round(usual * scale / cut_off.step))
        for name in (key, *cut_off.carries):
            moved[name] = round(getattr(default, name) * value / usual, 3)
    ramp_limit = RAMP_LIMITS[experience]
    return replace(default, form_threshold=choices.form_threshold, ramp_limit=ramp_limit, **moved)
