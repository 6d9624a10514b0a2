"""Quiet hours."""

import datetime as dt
from collections.abc import Iterator, Sequence

from agentlog.kinds import Kind
from agents.notify.subjects import Subject
from athletes.models import Athlete
from training.models import Workout

LEAST_NOTICE = dt.timedelta(minutes=15)


def held_until(
    athlete: Athlete, subjects: Sequence[Subject], now: dt.datetime
) -> dt.datetime | None:
    """When a message about these may go, or None if it may go now."""
    if not (end := _end(athlete, now)) or any(map(_was_asked_for_now, subjects)):
        return None
    if any(map(_is_a_red_flag, subjects)):
        return None
    notice = max(dt.timedelta(minutes=athlete.lead_minutes), LEAST_NOTICE)
    release = min([end, *(start - notice for each in subjects for start in _starts(each))])
    return release if release > now else None


def _end(athlete: Athlete, now: dt.datetime) -> dt.datetime | None:
    """Of the quiet hours that are now running."""
    start, end, local = athlete.quiet_from, athlete.quiet_until, now.astimezone(athlete.zone)
    if start is None or end is None:
        return None
    time = local.time()
    is_quiet = start <= time < end if start <= end else not end <= time < start
    day = local.date() + dt.timedelta(0 if time < end else 1)
    return athlete.instant(day, end) if is_quiet else None


def _was_asked_for_now(subject: Subject) -> bool:
    """The athlete chose the reminder's time or has just tapped, or the operator ran a command."""
    outcome = subject.entry.outcome
    is_reply = outcome.get("gate") == "stale_tap"
    return "reminder" in outcome or is_reply or subject.entry.surface == "command"


def _is_a_red_flag(subject: Subject) -> bool:
    episodes = subject.athlete.escalations.filter(entry_id=subject.entry.id, ended_on=None)
    return any(episode.cause == "red_flag" for episode in episodes)


def _starts(subject: Subject) -> Iterator[dt.datetime]:
    """When the workouts concerned begin, if they have a time and are not yet over."""
    for workout, time in _slots(subject):
        if time is not None:
            start = subject.athlete.instant(workout.date, time)
            if start + dt.timedelta(minutes=workout.original.minutes) > subject.now:
                yield start


def _slots(subject: Subject) -> list[tuple[Workout, dt.time | None]]:
    if change := subject.change:
        items = change.items.select_related("workout")
        return [
            (item.workout, time) for item in items for time in (item.workout.time, item.new_time)
        ]
    outcome, workouts = subject.entry.outcome, subject.athlete.workouts
    named = [outcome.get("workout"), *outcome.get("unwritten", ())]
    concerned = workouts.filter(pk__in=filter(None, named))
    if subject.entry.content.mark == "shadow" or subject.entry.kind == Kind.READINESS:
        concerned = workouts.filter(date=subject.entry.about, cancelled=False)
    return [(workout, workout.time) for workout in concerned]
