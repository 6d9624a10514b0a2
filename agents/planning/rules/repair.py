"""The one function that repairs the days ahead. It never makes them heavier than they were."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from agents.readiness.rules.caps import Cap
from agents.readiness.rules.day_caps import capped_day
from agents.readiness.rules.policy import Policy
from training.dates import DAY, WEEK
from training.metrics.workouts import Prescription
from training.sports import is_in_water

# Less of a key session than this is a different session.
LEAST_SHARE = 0.7


@dataclass(frozen=True)
class Slot:
    """One workout."""

    id: int
    date: dt.date
    workout: Prescription
    free_minutes: int = 0
    # False for what is protected or already in question. It still counts as a neighbour.
    open: bool = True
    # Whether a key session may take its place.
    may_gain: bool = False
    barred_sports: tuple[str, ...] = ()
    barred_kinds: tuple[str, ...] = ()
    # For the first part of a brick, which stays in its sport.
    keeps_its_sport: bool = False


@dataclass(frozen=True)
class DaysAhead:
    # Those that are still to do, in order.
    slots: Sequence[Slot]
    policy: Policy = field(default_factory=Policy)
    # What each day's call will be held to, as far as that is known already.
    caps: Mapping[dt.date, Sequence[Cap]] = field(default_factory=dict)
    missed: Sequence[Slot] = ()
    # The days that have had a hard or a long session on land.
    key_days: frozenset[dt.date] = frozenset()


def repair(ahead: DaysAhead) -> dict[int, Prescription]:
    """By workout id, what changes. Each day is held to its caps, and then what was lost gets the
    place of a lesser session, if there is one where a coach would put it."""
    slots = {slot.id: slot for slot in ahead.slots}
    lost = list(ahead.missed)
    for date, grouped in groupby(ahead.slots, key=lambda slot: slot.date):
        day = list(grouped)
        taken = {n: slot.workout.minutes for n, slot in enumerate(day) if not slot.open}
        planned, caps = [slot.workout for slot in day], ahead.caps.get(date, ())
        found = capped_day(planned, caps, ahead.policy, taken)
        for slot, (eased, cap) in zip(day, found, strict=True):
            if cap and slot.open:
                slots[slot.id] = replace(slot, workout=eased, open=False)
                lost.append(slot)

    for session in sorted(lost, key=lambda each: (-importance(each.workout), each.date)):
        if made_up := _place_for(session, [*slots.values()], ahead):
            slots[made_up.id] = made_up
    changed = (each for each in ahead.slots if slots[each.id].workout != each.workout)
    return {each.id: slots[each.id].workout for each in changed}


def importance(workout: Prescription) -> int:
    if workout.kind == "long":
        return 4
    if workout.is_hard:
        return 3
    return {"endurance": 2, "strength": 2, "rest": 0}.get(workout.kind, 1)


def _is_alike(one: Prescription, other: Prescription) -> bool:
    return one.kind == other.kind and len({one.sport, other.sport} - {""}) < 2


def _place_for(lost: Slot, slots: Sequence[Slot], ahead: DaysAhead) -> Slot | None:
    workout = lost.workout
    if not workout.is_key or workout.kind in ("race", "test"):
        return None
    key = [slot for slot in slots if slot.workout.is_key]
    key_days = ahead.key_days | {slot.date for slot in key}
    # Hard work in the water and on land can be a day apart.
    in_water = is_in_water(workout.sport)
    tiring = {slot.date for slot in key if is_in_water(slot.workout.sport) == in_water}
    tiring |= set() if in_water else ahead.key_days
    # Once the next of its kind has come, there is nothing left to make up.
    alike = [s.date for s in slots if _is_alike(s.workout, workout) and s.date > lost.date]
    end = min([lost.date + WEEK, *alike])

    options = []
    for slot in slots:
        moved = replace(workout, minutes=min(workout.minutes, slot.free_minutes))
        fits = moved.minutes >= LEAST_SHARE * workout.minutes
        is_free = slot.open and slot.may_gain and not ahead.caps.get(slot.date)
        is_beside = not tiring.isdisjoint((slot.date - DAY, slot.date + DAY))
        is_apart = slot.date not in key_days and not is_beside
        is_barred = workout.sport in slot.barred_sports or workout.kind in slot.barred_kinds
        is_barred = is_barred or (slot.keeps_its_sport and workout.sport != slot.workout.sport)
        is_allowed = lost.date < slot.date < end and not is_barred
        if fits and is_free and is_apart and is_allowed:
            # A rest day is the last to go, though the missed day has already stood in for one.
            cost = importance(slot.workout) or 2.5
            options.append((cost, -moved.minutes, slot.date, slot.id, moved))
    if not options:
        return None
    *_, date, slot_id, moved = min(options, key=lambda option: option[:4])
    return Slot(slot_id, date, moved, open=False)
