"""The events with which athletes keep time free for training, such as "Gym"."""

import datetime as dt
from collections.abc import Iterable

from agents.services.blocks import titles_in, words
from agents.services.google.events import Event
from athletes.models import Connection
from training import bricks, plan
from training.metrics.workouts import GYM_KINDS
from training.models import Workout

# A block further than this from a time that a person set is meant for something else.
NEAR = dt.timedelta(hours=2)


def among(events: Iterable[Event], connection: Connection) -> list[Event]:
    """By the whole title, and never one with guests, who would see any change to it."""
    titles = titles_in(connection.options)
    return [
        event
        for event in events
        if words(event.summary) in titles
        and event.eventType == "default"
        and not (event.is_deleted or event.is_all_day or event.is_tagged)
        and all(attendee.self for attendee in event.attendees)
    ]


def suits(title: str, workout: Workout) -> bool:
    return words(title) != "gym" or workout.original.kind in GYM_KINDS


def best_for(workout: Workout, free: Iterable[Event], now: dt.datetime) -> Event | None:
    athlete = workout.athlete
    wanted = athlete.instant(workout.date, workout.time or dt.time())
    others = list(plan.workouts(athlete).filter(date=workout.date).exclude(pk=workout.pk))
    if bricks.before(workout, others):
        return None
    # On a day of several, the morning's session must not take the evening's block.
    is_flexible = workout.time is None or (workout.by_planner and not others)
    distances = {
        abs(span.start - wanted): event
        for event in free
        if athlete.day_at((span := event.span(athlete.zone)).start) == workout.date
        and span.end > now
        and suits(event.summary, workout)
    }
    nearest = min(distances, default=None)
    return distances[nearest] if nearest is not None and (is_flexible or nearest <= NEAR) else None
