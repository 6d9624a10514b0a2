"""Limits on a day's training, and what each makes of a workout."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from agents.readiness.rules.policy import Policy
from agents.readiness.rules.recovery import is_demanding
from training.metrics.workouts import GYM_KINDS, REST, Prescription
from training.prescribing import gentlest, toned_down
from training.sports import HIGH_IMPACT

SHORTEST_MINUTES = 20
SHORTEST_LONG_MINUTES = 60
ALREADY_EASY = ("rest", "recovery", "mobility")
KIND_FOR_ZONE = {2: "endurance", 3: "tempo", 4: "tempo"}

CapKind = Literal[
    "rest",
    "illness",
    "low_readiness",
    "priority_week",
    "dip",
    "fatigue",
    "deep_fatigue",
    "efficiency",
    "comeback",
    "recovery",
    "sore_legs",
]


@dataclass(frozen=True)
class Cap:
    kind: CapKind
    # Of a workout's minutes, where the workout keeps its kind. In a comeback, of its load.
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
    biting = [(renamed(result), cap) for result, cap in options if result != planned]
    return min(biting, key=lambda option: option[0].load) if biting else (planned, None)


def as_recovery(planned: Prescription, policy: Policy) -> Prescription:
    """What a recovery week makes of a workout."""
    if planned.kind == "rest":
        return planned
    return _swapped(planned, policy.recovery_minutes, policy.mobility_minutes, policy)


def renamed(eased: Prescription) -> Prescription:
    is_misnamed = eased.kind == "long" and eased.minutes < SHORTEST_LONG_MINUTES
    return recast(eased, "endurance", eased.minutes) if is_misnamed else eased


def _apply(planned: Prescription, cap: Cap, policy: Policy) -> Prescription:
    if planned.kind == "rest":
        return planned
    if cap.kind == "rest":
        return REST
    if cap.kind == "illness":
        return _swapped(planned, policy.ill_minutes, policy.ill_minutes, policy)
    is_a_run = planned.kind not in GYM_KINDS and planned.sport in ("", *HIGH_IMPACT)
    if cap.kind == "sore_legs" and is_a_run and not cap.multiplier:
        return REST
    if planned.kind in ALREADY_EASY:
        return planned
    # Shortening would take the easy time out of it, and leave the hard.
    if cap.zone_ceiling is not None and planned.has_efforts:
        planned = recast(planned, planned.kind, planned.minutes)
    if cap.kind == "comeback":
        return _staged(planned, cap)

    if cap.kind in ("recovery", "sore_legs") and not planned.is_hard:
        minutes = min(planned.minutes, policy.after_a_big_day_minutes)
        if is_demanding(planned):
            return recast(planned, "endurance", minutes)
        return (
            replace(planned, minutes=minutes) if cap.kind == "sore_legs" and is_a_run else planned
        )
    if cap.kind == "fatigue" and not planned.is_hard:
        return planned
    if cap.kind == "efficiency" and not planned.is_key:
        return planned
    if cap.zone_ceiling is not None and (planned.is_hard or planned.kind == "strength"):
        return _swapped(planned, policy.recovery_minutes, policy.mobility_minutes, policy)
    if cap.kind == "deep_fatigue":
        return replace(planned, minutes=min(planned.minutes, policy.deep_fatigue_minutes))

    minutes = 5 * round(planned.minutes * cap.multiplier / 5)
    minutes = min(planned.minutes, max(minutes, SHORTEST_MINUTES))
    # Part of a test measures nothing.
    if planned.kind == "test":
        return recast(planned, "endurance", minutes)
    return replace(planned, minutes=minutes)


def _staged(planned: Prescription, cap: Cap) -> Prescription:
    assert cap.zone_ceiling is not None
    eased = planned
    if planned.zone > cap.zone_ceiling or planned.kind == "test":
        eased = recast(planned, KIND_FOR_ZONE[cap.zone_ceiling], planned.minutes)
    while eased.load > cap.multiplier * planned.load and eased.minutes > SHORTEST_MINUTES:
        eased = replace(eased, minutes=max(SHORTEST_MINUTES, (eased.minutes - 1) // 5 * 5))
    return eased if eased.load <= planned.load else recast(planned, "recovery", eased.minutes)


def _swapped(planned: Prescription, recovery: int, mobility: int, policy: Policy) -> Prescription:
    liked = policy.recovery_sport
    if planned.kind in ALREADY_EASY:
        return replace(planned, minutes=min(planned.minutes, recovery))
    if planned.kind == "strength" or liked == "mobility":
        return recast(planned, "mobility", min(planned.minutes, mobility), "mobility")
    if liked == "rest":
        return REST
    minutes = min(planned.minutes, recovery)
    eased = recast(planned, "recovery", minutes, planned.named_sport or liked)
    # A beginner's walk-run is already gentler than a recovery run.
    kept = replace(planned, minutes=minutes)
    return kept if planned.series and not planned.is_key and kept.load < eased.load else eased


def recast(planned: Prescription, kind: str, minutes: int, sport: str = "") -> Prescription:
    """Another kind of workout, with steps if the planned one had them."""
    keeps_its_shape = kind not in ALREADY_EASY and planned.kind != "test" and not sport
    if planned.written and keeps_its_shape:
        return toned_down(planned, kind, minutes)
    if planned.template:
        swim_pace = template.swim_pace if (template := planned.library_workout) else None
        return gentlest(sport or planned.sport, kind, minutes, swim_pace)
    return Prescription(kind, minutes, sport="" if kind == "mobility" else sport or planned.sport)
