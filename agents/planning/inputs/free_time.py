"""When an athlete could train: their hours, less their calendar and their other workouts."""

import datetime as dt
from dataclasses import replace

from agents.planning.rules import free_slots
from agents.planning.rules.free_slots import Span
from agents.planning.rules.season.inputs import Availability
from athletes.models import Athlete
from training import plan
from training.models import Workout

# Nobody can start a workout the minute that they are told of it.
NOTICE = dt.timedelta(minutes=15)


def hours_on(athlete: Athlete, day: dt.date, now: dt.datetime | None = None) -> Span:
    """With `now`, only what is left of them."""
    start, end = (athlete.instant(day, at) for at in (athlete.train_from, athlete.train_until))
    return Span(max(start, now + NOTICE) if now else start, end)


def busy_during(athlete: Athlete, span: Span) -> list[Span]:
    rows = athlete.busy_times.filter(start__lt=span.end, end__gt=span.start).order_by("start")
    return [busy for row in rows if (busy := Span(row.start, row.end)).overlaps(span)]


def span_of(workout: Workout) -> Span | None:
    if workout.time is None or not workout.minutes:
        return None
    return Span.lasting(workout.athlete.instant(workout.date, workout.time), workout.minutes)


def taken_on(day: dt.date, workout: Workout) -> list[Span]:
    """What this workout would have to fit round on that day."""
    athlete = workout.athlete
    others = plan.workouts(athlete).filter(date=day, skipped=False).exclude(pk=workout.pk)
    return [*busy_during(athlete, hours_on(athlete, day)), *filter(None, map(span_of, others))]


def starts_on(day: dt.date, workout: Workout, minutes: int, now: dt.datetime) -> list[dt.datetime]:
    return free_slots.starts(hours_on(workout.athlete, day, now), taken_on(day, workout), minutes)


def within_calendar(athlete: Athlete, availability: Availability) -> Availability:
    """No day has more time for a workout than its longest gap between meetings."""
    busy = [Span(row.start, row.end) for row in athlete.busy_times.all()]
    exceptions = dict(availability.exceptions)
    days = {
        athlete.day_at(span.start) + dt.timedelta(n)
        for span in busy
        for n in range((span.end - span.start).days + 2)
    }
    for day in days:
        hours = hours_on(athlete, day)
        if any(span.overlaps(hours) for span in busy):
            exceptions[day] = min(
                availability.minutes(day), free_slots.longest_gap(hours, busy) // 5 * 5
            )
    return replace(availability, exceptions=exceptions)
