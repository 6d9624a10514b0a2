"""What the athlete has asked of particular weekdays, in the memories that are their own."""

from dataclasses import replace
from functools import reduce
from operator import or_

from agents import memory
from agents.planning.rules.weekday_wishes import read_wish
from agents.readiness.inputs.records import Records
from athletes.models import Athlete
from training import plan
from training.preferences import Preferences, WeekdayLimits


def limits_in(athlete: Athlete, note: str) -> WeekdayLimits | None:
    wish = read_wish(note)
    return wish.limits if wish and wish.holds_for(plan.preferences_of(athlete).sports) else None


def kept_to(athlete: Athlete) -> dict[str, WeekdayLimits]:
    """By the words of each memory that bears on the plan."""
    return {note: limits for note in memory.told(athlete) if (limits := limits_in(athlete, note))}


def weekday_limits(athlete: Athlete) -> WeekdayLimits:
    return reduce(or_, kept_to(athlete).values(), WeekdayLimits())


def limits_of(records: Records) -> WeekdayLimits:
    wishes = filter(None, map(read_wish, records.own_memories))
    limits = (wish.limits for wish in wishes if wish.holds_for(records.preferences.sports))
    return reduce(or_, limits, WeekdayLimits())


def preferences_of(athlete: Athlete) -> Preferences:
    return replace(plan.preferences_of(athlete), weekdays=weekday_limits(athlete))
