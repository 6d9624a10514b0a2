"""What the athlete has asked of particular weekdays, in the memories that are their own."""

from dataclasses import replace

from agents import memory
from agents.models import Memory
from agents.planning.rules.weekday_wishes import read_wish
from athletes.models import Athlete
from training import plan
from training.preferences import Preferences, WeekdayLimits


def limits_in(athlete: Athlete, note: str) -> WeekdayLimits | None:
    wish = read_wish(note)
    return wish.limits if wish and wish.holds_for(plan.preferences_of(athlete).sports) else None


def kept_to(athlete: Athlete) -> dict[str, WeekdayLimits]:
    """By the words of each memory that bears on the plan."""
    own = memory.remembered(athlete).exclude(source=Memory.Source.DEBRIEF).order_by("pk")
    return {each.text: limits for each in own if (limits := limits_in(athlete, each.text))}


def weekday_limits(athlete: Athlete) -> WeekdayLimits:
    combined = WeekdayLimits()
    for limits in kept_to(athlete).values():
        combined |= limits
    return combined


def preferences_of(athlete: Athlete) -> Preferences:
    return replace(plan.preferences_of(athlete), weekdays=weekday_limits(athlete))
