"""The one function that repairs the days ahead. It never makes them heavier than they were."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from agents.readiness.rules.caps import Cap, capped
from agents.readiness.rules.policy import Policy
from training.dates import DAY, WEEK
from training.metrics.workouts import Prescription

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


@dataclass(frozen=True)
class DaysAhead:
    # Those that are still to do, in order.
    slots: Sequence[Slot]
    policy: Policy = field(default_factory=Policy)
    # What each day's call will be held to, as far as that is known already.
    caps: Mapping[dt.date, Sequence[Cap]] = field(default_factory=dict)
    missed: Sequence[Slot] = ()
    # The days that have had a hard or a long session.
    key_days: frozenset[dt.date] = frozenset()


def repair(ahead: DaysAhead) -> dict[int, Prescription]:
    """By workout id, what changes. Each day is held to its caps, and then what was lost gets the
    place of a lesser session, if there is one where a coach would put it."""
    slots = {slot.id: slot for slot in ahead.slots}
    lost = list(ahead.missed)
    for slot in ahead.slots:
        eased, cap = capped(slot.workout, ahead.caps.get(slot.date, ()), ahead.policy)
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


def _place_for(lost: Slot, slots: Sequence[Slot], ahead: DaysAhead) -> Slot | None:
    workout = lost.workout
    if not workout.is_key or workout.kind in ("race", "test"):
        return None
    key_days = ahead.key_days | {slot.date for slot in slots if slot.workout.is_key}
    # Once the next of its kind has come, there is nothing left to make up.
    alike = [s.date for s in slots if s.workout.kind == workout.kind and s.date > lost.date]
    end = min([lost.date + WEEK, *alike])

    options = []
    for slot in slots:
        moved = replace(workout, minutes=min(workout.minutes, slot.free_minutes))
        fits = moved.minutes >= LEAST_SHARE * workout.minutes
        is_free = slot.open and slot.may_gain and not ahead.caps.get(slot.date)
        is_apart = key_days.isdisjoint((slot.date - DAY, slot.date, slot.date + DAY))
        is_barred = workout.sport in slot.barred_sports or workout.kind in slot.barred_kinds
        is_allowed = lost.date < slot.date < end and not is_barred
        if fits and is_free and is_apart and is_allowed:
            # A rest day is the last to go, though the missed day has already stood in for one.
            cost = importance(slot.workout) or 2.5
            options.append((cost, -moved.minutes, slot.date, slot.id, moved))
    if not options:
        return None
    *_, date, slot_id, moved = min(options, key=lambda option: option[:4])
    return Slot(slot_id, date, moved, open=False)
