"""A cap on a day of several sessions. A limit in minutes is the day's, and not each session's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from agents.readiness.rules.caps import SHORTEST_MINUTES, Cap, capped, renamed
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.recovery import LONGEST_EASY_MINUTES
from training.metrics.workouts import REST, Prescription

Capped = tuple[Prescription, Cap | None]


def capped_day(
    planned: Sequence[Prescription],
    caps: Sequence[Cap],
    policy: Policy,
    taken: Mapping[int, int] | None = None,
) -> list[Capped]:
    """What `capped` makes of each, with the day's time going to its biggest session first.

    `taken` has, by position, the minutes of those that are done, or that nothing may change.
    """
    found, taken = [capped(each, caps, policy) for each in planned], taken or {}
    if sum(bool(each.minutes) for each in planned) < 2:
        return found
    order = sorted(range(len(planned)), key=lambda n: (not planned[n].is_key, -planned[n].load))
    for cap in caps:
        sharing = [n for n in order if _shares(planned[n], cap)]
        if (limit := _limit([planned[n] for n in sharing], cap, policy)) is None:
            continue
        used = sum(taken.get(n, 0) for n in sharing)
        for n in (n for n in sharing if n not in taken):
            allowed = found[n][0]
            # On its own, a session is as `capped` leaves it.
            if used and allowed.minutes > max(left := limit - used, 0):
                shorter = replace(allowed, minutes=left // 5 * 5)
                found[n] = (renamed(shorter) if left >= SHORTEST_MINUTES else REST, cap)
            used += found[n][0].minutes
    return found


def _shares(workout: Prescription, cap: Cap) -> bool:
    if cap.kind == "illness":
        return bool(workout.minutes)
    if cap.kind == "comeback":
        return workout.kind not in ("rest", "mobility")
    if cap.kind in ("recovery", "deep_fatigue"):
        return workout.kind not in ("rest", "mobility", "strength")
    # The others take a share of an easy session, and swap a hard one for so many minutes.
    return workout.is_hard and cap.zone_ceiling is not None


def _limit(sharing: Sequence[Prescription], cap: Cap, policy: Policy) -> int | None:
    if cap.kind == "illness":
        return policy.ill_minutes
    if cap.kind == "comeback":
        # The way back is one session a day.
        return 0
    if cap.kind == "deep_fatigue":
        return policy.deep_fatigue_minutes
    if cap.kind == "recovery":
        is_long = sum(each.minutes for each in sharing) > LONGEST_EASY_MINUTES
        is_demanding = is_long or any(each.is_key for each in sharing)
        return policy.after_a_big_day_minutes if is_demanding else None
    return policy.recovery_minutes
