"""When an athlete could train: their hours, less their calendar and their other workouts."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from agents.changes import following
from agents.planning.rules import free_slots
from agents.planning.rules.free_slots import Span
from agents.planning.rules.season.inputs import Availability
from athletes.models import Athlete
from training import bricks, plan
from training.models import PlanSettings, Workout

# Nobody can start a workout the minute that they are told of it.
NOTICE = dt.timedelta(minutes=15)


def hours_on(athlete: Athlete, day: dt.date, now: dt.datetime | None = None) -> Span:
    """With `now`, only what is left of them."""
    start, end = (athlete.instant(day, at) for at in (athlete.train_from, athlete.train_until))
    return Span(max(start, now + NOTICE) if now else start, end)


def busy_during(athlete: Athlete, span: Span) -> list[Span]:
    """An event that two calendars both have counts once."""
    rows = athlete.busy_times.filter(start__lt=span.end, end__gt=span.start)
    return sorted({busy for row in rows if (busy := Span(row.start, row.end)).overlaps(span)})


def span_of(workout: Workout) -> Span | None:
    if workout.time is None or not workout.minutes:
        return None
    return Span.lasting(workout.athlete.instant(workout.date, workout.time), workout.minutes)


def taken_on(day: dt.date, workout: Workout) -> list[Span]:
    """What this workout would have to fit round on that day."""
    athlete = workout.athlete
    going = [each.pk for each in (workout, *following.followers(workout))]
    others = plan.workouts(athlete).filter(date=day, skipped=False).exclude(pk__in=going)
    return [*busy_during(athlete, hours_on(athlete, day)), *filter(None, map(span_of, others))]


def starts_on(day: dt.date, workout: Workout, minutes: int, now: dt.datetime) -> list[dt.datetime]:
    hours = hours_on(workout.athlete, day, now)
    return free_slots.starts(hours, taken_on(day, workout), minutes + minutes_after(workout))


def minutes_after(workout: Workout) -> int:
    """Of the rest of its brick, which needs room wherever the workout goes."""
    return sum(each.minutes for each in following.followers(workout))


def room_for(workout: Workout, day: Sequence[Workout], free: int, settings: PlanSettings) -> int:
    """How long it could be, within the day's `free` minutes and its own part of the day."""
    others = [each for each in day if each != workout and each.minutes]
    room = free - sum(each.minutes for each in others)
    if workout.time is None:
        return room
    weekday, after = workout.date.weekday(), bricks.after(workout, day)
    evening = settings.evening_minutes[weekday] if settings.evening_minutes else 0
    from_ = settings.evening_times[weekday] if settings.evening_times else None
    if evening and from_:
        opens = dt.time.fromisoformat(from_)
        is_evening = workout.time >= opens
        beside = [each for each in others if each.time and (each.time >= opens) == is_evening]
        window = evening if is_evening else settings.weekly_minutes[weekday] - evening
        room = min(room, window - sum(each.minutes for each in beside))
    start = workout.athlete.instant(workout.date, workout.time)
    for span in filter(None, (span_of(each) for each in others if each not in after)):
        if span.start > start:
            room = min(room, Span(start, span.start).minutes - sum(w.minutes for w in after))
    return room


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
