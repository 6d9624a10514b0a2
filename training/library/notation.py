"""Reads the notation of the data files, such as "3 x 4m under, 1m over"."""

from dataclasses import replace
from typing import Any

from training.library.intervals import Intervals, Repeat
from training.library.routines import Movement, Routine
from training.library.steps import Exercise, Role, Step
from training.library.swims import Swim

Table = dict[str, Any]

UNIT_SECONDS = {"s": 1, "m": 60}
METRES = "mtr"


def recipe(workout: Table, efforts: Table, swim_pace: int) -> Intervals | Routine | Swim:
    if "exercises" in workout:
        return _routine(workout, efforts)
    if not workout["warmup"].split()[0].endswith(METRES):
        return _intervals(workout, efforts)
    return _swim(workout, {name: each | {"pace": swim_pace} for name, each in efforts.items()})


def _swim(workout: Table, efforts: Table) -> Swim:
    return Swim(
        warmup=_step(workout["warmup"], "warmup", efforts),
        repeats=_repeats(workout, efforts),
        filler=Repeat(
            _steps(workout["filler_rest"], "recovery", efforts),
            _steps(workout["filler"], "work", efforts),
        ),
        cooldown=_step(workout["cooldown"], "cooldown", efforts),
    )


def _intervals(workout: Table, efforts: Table) -> Intervals:
    return Intervals(
        warmup=_step(workout["warmup"], "warmup", efforts),
        primer=_steps(workout["primer"], "warmup", efforts) if workout.get("primed") else (),
        repeats=_repeats(workout, efforts),
        filler=_step(f"0m {workout['filler']}", "work", efforts),
        filler_first=workout.get("filler_first", False),
        cooldown=_step(workout["cooldown"], "cooldown", efforts),
    )


def _repeats(workout: Table, efforts: Table) -> tuple[Repeat, ...]:
    rest = _steps(workout.get("rest", ""), "recovery", efforts)
    set_rest = _steps(workout.get("set_rest", ""), "recovery", efforts)
    one_set: list[tuple[Step, ...]] = []
    for line in workout.get("repeats", ()):
        count, _, work = line.rpartition(" x ")
        one_set += [_steps(work, "work", efforts)] * int(count or 1)
    return tuple(
        Repeat(rest if place else set_rest if sets_done else (), work)
        for sets_done in range(workout.get("sets", 1))
        for place, work in enumerate(one_set)
    )


def _routine(workout: Table, efforts: Table) -> Routine:
    movements = []
    for name, sets, reps, each_set in workout["exercises"]:
        one_set = _step(each_set, "work", efforts)
        exercise = Exercise(name, sets, reps, effort=one_set.label)
        movements.append(Movement(exercise, replace(one_set, label=name)))
    return Routine(
        warmup=_step(workout["warmup"], "warmup", efforts),
        movements=tuple(movements),
        cooldown=_step(workout["cooldown"], "cooldown", efforts),
    )


def _steps(text: str, role: Role, efforts: Table) -> tuple[Step, ...]:
    return tuple(_step(part, role, efforts) for part in text.split(",") if part)


def _step(text: str, role: Role, efforts: Table) -> Step:
    length, name = text.split()
    effort = efforts[name]
    low, high = effort["percent"]
    if length.endswith(METRES):
        metres = int(length.removesuffix(METRES))
        seconds = round(metres * effort["pace"] / ((low + high) / 2))
    else:
        metres, seconds = 0, int(length[:-1]) * UNIT_SECONDS[length[-1]]
    return Step(
        label=effort["label"],
        seconds=seconds,
        low=low / 100,
        high=high / 100,
        role=role,
        rpe=tuple(effort["rpe"]),
        ramp=effort.get("ramp", False),
        by_feel=effort.get("by_feel", False),
        metres=metres,
    )
