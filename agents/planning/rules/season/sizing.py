"""Gives a week's workouts their minutes."""

import datetime as dt

from agents.planning.rules.season.ledger import Headroom
from agents.planning.rules.season.slots import WEIGHTS, Slot
from training.metrics.workouts import Prescription

STEP = 5


def fill(slots: list[Slot], load: float, headroom: Headroom) -> dict[dt.date, Prescription]:
    """Each starts at its shortest, and the one furthest behind its share grows next.

    It stops at the week's load, and no step is taken that would pass a limit on any day.
    """
    workouts: dict[dt.date, Prescription] = {}

    def lengthen(slot: Slot, minutes: int) -> bool:
        nonlocal load
        longer = slot.lasting(minutes)
        extra = longer.load - (workouts[slot.day].load if slot.day in workouts else 0)
        if extra > min(load, headroom.on(slot.day)):
            return False
        workouts[slot.day] = longer
        headroom.spend(slot.day, extra)
        load -= extra
        return True

    growing = [slot for slot in slots if lengthen(slot, slot.least)]
    while growing:
        slot = min(growing, key=lambda slot: workouts[slot.day].minutes / WEIGHTS[slot.role])
        minutes = workouts[slot.day].minutes
        if minutes >= slot.most or not lengthen(slot, min(minutes + STEP, slot.most)):
            growing.remove(slot)
    return workouts
