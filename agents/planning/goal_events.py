"""What follows for a goal, and for the plan's sports, from the event that it names."""

import datetime as dt

from agentlog.content import Fact
from athletes import units
from athletes.transactions import Refused
from training.events import EVENTS, Event
from training.events.pacing import STEEPEST
from training.metrics.races import Result, clock
from training.models import Goal
from training.plan import settings_of
from training.sports import RUNNING

# 21.1 km is a half marathon, and so is 13.1 miles.
SAME_DISTANCE = 0.01
# In km an hour: a stroll, and more than anyone has averaged.
SPEEDS = {"cycling": (3, 65), "running": (2, 25), "swimming": (0.8, 6.5)}


def named(key: str) -> Event:
    if key not in EVENTS:
        raise Refused(f"There is no such event. Choose one of {', '.join(EVENTS)}.")
    return EVENTS[key]


def fit(goal: Goal, stated_km: float | None) -> None:
    """Gives the goal what its event settles, and refuses a course or a time that cannot be."""
    event = named(goal.event)
    goal.sport = event.sports[0]
    if goal.kind == Goal.Kind.FTP or not goal.minutes:
        goal.kind, goal.target_ftp = Goal.Kind.RACE, None
    if event.standard:
        if stated_km and abs(stated_km / event.km - 1) > SAME_DISTANCE:
            raise Refused(f"{event.noun.capitalize()} is {event.km:g} km. Leave the distance out.")
        goal.distance_km = round(event.km, 4)
    km = goal.distance_km or event.km
    if (goal.climbing_m or 0) > 1000 * STEEPEST * km:
        raise Refused(f"No course climbs {goal.climbing_m} m in {km:g} km.")
    if goal.minutes and (fault := _fault(event, goal.distance_km, goal.minutes)):
        raise Refused(f"A goal time of {clock(60 * goal.minutes)} {fault}.")


def sports_with(goal: Goal, today: dt.date) -> list[str]:
    """Its event's come first, but for those of an event that matters more."""
    above = goal.athlete.goals.filter(date__gte=today, priority__lt=goal.priority)
    keys = [*above.order_by("priority", "date").values_list("event", flat=True), goal.event]
    first = [sport for key in keys if key in EVENTS for sport in EVENTS[key].sports]
    return list(dict.fromkeys([*first, *settings_of(goal.athlete).sports]))


def facts(goal: Goal) -> tuple[Fact, ...]:
    system = goal.athlete.units
    shown = {
        "Event": goal.event_label,
        "Distance": goal.distance_km and units.distance(1000 * goal.distance_km, system),
        "Climbing": goal.climbing_m and units.height(goal.climbing_m, system),
        "Goal time": goal.minutes and clock(60 * goal.minutes),
    }
    known = (Fact(label, text, biometric=False) for label, text in shown.items() if text)
    return tuple(known) if goal.event else ()


def _fault(event: Event, km: float | None, minutes: float) -> str | None:
    if not km:
        return None
    if event.sports == (RUNNING,):
        return Result(km, 60 * minutes).fault
    slowest, fastest = (
        60 * km / event.km * sum(leg.km / SPEEDS[leg.sport][end] for leg in event.legs)
        for end in (0, 1)
    )
    if minutes < fastest:
        return f"is faster than anyone has covered those {km:g} km"
    return f"is slower than a walk over {km:g} km" if minutes > slowest else None
