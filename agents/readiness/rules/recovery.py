"""How long a day's training takes to get over. The debrief, the call and repairs all read this."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from agents.readiness.rules.race_recovery import Race
from agents.readiness.rules.snapshot import Recovery, RecoveryCause
from training.metrics.workouts import Prescription
from training.sports import HIGH_IMPACT, VAGUE

# A day's load equal to the athlete's fitness takes this many hours, and hard work counts for more.
HOURS_PER_DOSE, HARD_WEIGHT = 14, 1.6
LOWEST_FITNESS, UNKNOWN_FITNESS = 30, 50
# Legs take longer over a run that went far beyond the plan than the heart does.
LONGEST_HOURS, LONGEST_HOURS_ON_FOOT = 72, 168
# However fit the athlete, a real hard session is not followed by another the next day.
HARD_SESSION_LOAD, AFTER_A_HARD_SESSION = 40, 30
# Extra easy load of up to this many times the athlete's fitness, as from commuting, moves nothing.
EASY_EXTRA = 1.3
# With no plan to depart from, only a day that takes longer than this holds the call back.
BIG_DAY_HOURS = 48
# Beyond this, an easy session is a long one, whatever it is called.
LONGEST_EASY_MINUTES = 120
LONG_RUN_MINUTES = 90


class Training(NamedTuple):
    """One activity."""

    sport: str
    minutes: float
    load: float
    is_hard: bool
    is_race: bool


def is_demanding(workout: Prescription) -> bool:
    return workout.is_key or workout.minutes > LONGEST_EASY_MINUTES


def is_excess(done_load: float, planned_load: float) -> bool:
    return done_load - planned_load > max(35, 0.4 * planned_load)


def recovery_after(
    day: dt.date, done: Sequence[Training], planned: Sequence[Prescription], fitness: float | None
) -> Recovery:
    """`fitness` is that of the day's morning."""
    said, as_planned = [each for each in done if each.is_race], _planned_race(done, planned)
    legs = [each for each in planned if each.kind == "race"]
    races = list(dict.fromkeys(said + as_planned)) if legs[1:] else said or as_planned
    load, planned_load = sum(each.load for each in done), sum(each.load for each in planned)
    hard = sum(each.load for each in done if each.is_hard or each in races)
    extra_hard = hard - sum(each.load for each in planned if each.is_key)
    is_more = is_excess(load, planned_load) and (
        extra_hard >= HARD_SESSION_LOAD or load - planned_load > EASY_EXTRA * _usual(fitness)
    )
    is_on_foot = any(
        each.sport in HIGH_IMPACT and each.minutes >= LONG_RUN_MINUTES for each in done
    )
    longest = LONGEST_HOURS_ON_FOOT if is_more and is_on_foot else LONGEST_HOURS
    hours = min(hours_for(load, hard, fitness), longest)
    if hard >= HARD_SESSION_LOAD:
        hours = max(hours, AFTER_A_HARD_SESSION)
    # One file of a whole triathlon does not say how long its run was.
    is_one_file = legs[1:] and any(each.sport in VAGUE for each in races)
    run = [(each.sport, each.minutes) for each in legs] if is_one_file else []
    for sport, minutes in [*run, *((each.sport, each.minutes) for each in races)]:
        if sport in HIGH_IMPACT:
            hours = max(hours, 24 * (1 + Race(day, sport, minutes).days_to_recover))

    is_harder = hard >= HARD_SESSION_LOAD and not any(each.is_key for each in planned)
    cause: RecoveryCause = (
        "race" if races else "more" if is_more else "harder" if is_harder else "as_planned"
    )
    return Recovery(day, hours, round(load, 1), round(planned_load, 1), cause)


def hours_for(load: float, hard: float, fitness: float | None) -> int:
    """`hard` is the part of the load that was hard."""
    dose = load + (HARD_WEIGHT - 1) * hard
    return max(6, 6 * round(HOURS_PER_DOSE * dose / _usual(fitness) / 6))


def as_stated(recovery: Recovery, next_demanding: dt.date | None) -> Recovery:
    """A plan may put two big days together on purpose, and then that is all the time there is."""
    if recovery.cause != "as_planned" or next_demanding is None:
        return recovery
    return replace(recovery, hours=min(recovery.hours, 24 * (next_demanding - recovery.after).days))


def _usual(fitness: float | None) -> float:
    return UNKNOWN_FITNESS if fitness is None else max(fitness, LOWEST_FITNESS)


def _planned_race(done: Sequence[Training], planned: Sequence[Prescription]) -> list[Training]:
    """The day's biggest effort, if it is long enough to have been the race and not its warm-up.

    A race with legs has one for each.
    """
    legs, found = [each for each in planned if each.kind == "race"], []
    for leg in legs:
        own = [each for each in done if len(legs) == 1 or each.sport in (leg.sport, *VAGUE)]
        own = [each for each in own if each not in found]
        biggest = max(own, key=lambda each: each.load, default=None)
        if biggest and (biggest.minutes or leg.minutes) >= leg.minutes / 2:
            found.append(biggest)
    return found
