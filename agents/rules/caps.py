"""Limits on a day's training, and what each makes of a workout."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agents.rules.policy import Policy
from training.metrics.workouts import KINDS, Prescription

SHORTEST_MINUTES = 20
ALREADY_EASY = ("rest", "recovery", "mobility")

CapKind = Literal["rest", "illness", "low_readiness", "priority_week", "dip", "fatigue"]


@dataclass(frozen=True)
class Cap:
    kind: CapKind
    # Of a workout's minutes, where the workout keeps its kind.
    multiplier: float
    # None leaves the intensity as planned.
    zone_ceiling: int | None
    # The keys of the signals that call for it.
    signals: tuple[str, ...]


def capped(
    planned: Prescription, caps: Sequence[Cap], policy: Policy
) -> tuple[Prescription, Cap | None]:
    """The lightest of what each cap allows, and that cap. Caps never add up."""
    options = [(_apply(planned, cap, policy), cap) for cap in caps]
    biting = [(result, cap) for result, cap in options if result != planned]
    return min(biting, key=lambda option: option[0].load) if biting else (planned, None)


def _apply(planned: Prescription, cap: Cap, policy: Policy) -> Prescription:
    if planned.kind == "rest":
        return planned
    if cap.kind == "rest":
        return Prescription("rest", 0)
    if cap.kind == "illness":
        return _swapped(planned, policy.ill_minutes, policy.ill_minutes)
    if planned.kind in ALREADY_EASY:
        return planned

    hard = KINDS[planned.kind].hard
    if cap.kind == "fatigue" and not hard:
        return planned
    if cap.zone_ceiling is not None and (hard or planned.kind == "strength"):
        return _swapped(planned, policy.recovery_minutes, policy.mobility_minutes)

    minutes = 5 * round(planned.minutes * cap.multiplier / 5)
    minutes = min(planned.minutes, max(minutes, SHORTEST_MINUTES))
    # Part of a test measures nothing.
    if planned.kind == "test":
        return Prescription("endurance", minutes)
    return replace(planned, minutes=minutes)


def _swapped(planned: Prescription, recovery_minutes: int, mobility_minutes: int) -> Prescription:
    in_gym = planned.kind in ("strength", "mobility")
    kind, limit = ("mobility", mobility_minutes) if in_gym else ("recovery", recovery_minutes)
    name = planned.name if kind == planned.kind else ""
    return Prescription(kind, min(planned.minutes, limit), name)
