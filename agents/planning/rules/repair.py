"""Mending what is left of a week, without ever adding to it."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.readiness.rules.caps import SHORTEST_MINUTES
from training.dates import DAY
from training.metrics.workouts import KINDS, REST, Prescription
from training.prescribing import gentlest

# Less of a key session than this is a different session.
LEAST_SHARE = 0.7


@dataclass(frozen=True)
class Slot:
    date: dt.date
    workout: Prescription
    free_minutes: int
    # False for what is over, protected or already in question. It still counts as a neighbour.
    open: bool = True
    # False where a session may be eased, but none moved in.
    may_gain: bool = True
    barred_sports: tuple[str, ...] = ()


Repair = dict[dt.date, Prescription]


def importance(workout: Prescription) -> int:
    if workout.kind == "long":
        return 4
    if workout.is_hard:
        return 3
    return {"endurance": 2, "strength": 2, "rest": 0}.get(workout.kind, 1)


def is_excess(done_load: float, planned_load: float) -> bool:
    return done_load - planned_load > max(35, 0.4 * planned_load)


def after_miss(missed: Prescription, slots: Sequence[Slot]) -> Repair:
    """A key session takes the place of a lesser one. Anything else is let go."""
    options = []
    for slot in slots:
        moved = replace(missed, minutes=min(missed.minutes, slot.free_minutes))
        has_room = moved.minutes >= LEAST_SHARE * missed.minutes
        fits = has_room and missed.sport not in slot.barred_sports
        lesser = slot.may_gain and importance(slot.workout) < importance(missed)
        if missed.is_key and slot.open and fits and lesser and not _crowds(slot, moved, slots):
            # A rest day is the last to go, though the missed day has already stood in for one.
            cost = importance(slot.workout) or 2.5
            options.append((cost, -moved.minutes, slot.date, moved))
    if not options:
        return {}
    *_, date, moved = min(options, key=lambda option: option[:3])
    return {date: moved}


def after_excess(day: dt.date, extra_load: float, slots: Sequence[Slot]) -> Repair:
    """Keep the next day easy, and take about the extra load out of the least important session."""
    repair: Repair = {}
    workouts = {slot.date: slot.workout for slot in slots}
    morrow = next((slot for slot in slots if slot.date == day + DAY and slot.open), None)
    if morrow and morrow.workout.is_hard:
        others = [replace(s, workout=REST, open=False) if s is morrow else s for s in slots]
        easy = min(morrow.workout.minutes, KINDS["recovery"].usual_minutes)
        repair = {morrow.date: _easy(morrow.workout, easy)} | after_miss(morrow.workout, others)

    extra_load -= sum(workouts[date].load - new.load for date, new in repair.items())
    spare = [s for s in slots if s.open and s.date not in repair and importance(s.workout) == 2]
    if extra_load > 20 and spare:
        slot = min(spare, key=lambda slot: (slot.workout.kind == "strength", slot.date))
        minutes = int(slot.workout.minutes * (1 - extra_load / slot.workout.load)) // 5 * 5
        keeps = minutes >= SHORTEST_MINUTES
        repair[slot.date] = replace(slot.workout, minutes=minutes) if keeps else REST
    return dict(sorted(repair.items()))


def _crowds(slot: Slot, moved: Prescription, slots: Sequence[Slot]) -> bool:
    neighbours = [other.workout for other in slots if abs(other.date - slot.date) == DAY]
    if any(workout.kind == "race" for workout in neighbours):
        return True
    return moved.is_hard and any(workout.is_hard for workout in neighbours)


def _easy(like: Prescription, minutes: int) -> Prescription:
    if like.template:
        return gentlest(like.sport, "recovery", minutes)
    return Prescription("recovery", minutes, sport=like.sport)
