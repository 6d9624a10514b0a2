"""Reading an athlete's training for the model of their thresholds."""

import datetime as dt
import hashlib
from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Q

from agents.ability.rules.estimates import LASTS, THRESHOLD_OF, TOGETHER, Training
from agents.ability.rules.estimates_efforts import Performance, hardest
from athletes.models import Athlete
from athletes.thresholds import History
from training import plan
from training.dates import DAY
from training.documents import OLDEST_FIRST
from training.metrics.efforts import efforts_as_made
from training.models import Activity
from training.scoring import struck_out, what_counts
from training.sports import CYCLING

COLUMNS = ("athlete", "date", "sport", "moving_s", "distance_m", "is_race", "edits")


def trainings(athlete: Athlete, today: dt.date) -> list[Training]:
    """One for each sport in which there is something to read."""
    days = (today - LASTS - TOGETHER, today + DAY)
    rows = athlete.activities.filter(sport__in=THRESHOLD_OF, date__range=days)
    rows = rows.filter(
        ~Q(best_efforts={}) | Q(distance_m__gt=0) | Q(best_heart_rates__isnull=False)
    )
    activities = list(
        rows.only(*COLUMNS, "best_efforts", "best_heart_rates").order_by(*OLDEST_FIRST)
    )
    if not activities:
        return []
    tests, races = _planned(athlete, *days)
    history, found = History(athlete), []
    for sport, measure in THRESHOLD_OF.items():
        own = [each for each in activities if each.sport == sport]
        done = [performance_of(each, tests.get(each.pk), each.pk in races) for each in own]
        closely = {pk: _closely(athlete, pk) for pk in hardest(done, today)}
        done = [replace(each, bests=closely.get(each.activity_id) or each.bests) for each in done]
        then = {
            each.pk: held for each in own if (held := history.on(each.date, sport).get(measure))
        }
        if done:
            found.append(Training(today, sport, tuple(done), history.on(today + DAY, sport), then))
    return found


def performance_of(activity: Activity, test_s: int | None, was_planned_race: bool) -> Performance:
    bests = {int(span): value for span, value in activity.best_efforts.items()}
    pulse = {int(span): bpm for span, bpm in (activity.best_heart_rates or {}).items()}
    seconds, metres = activity.moving_s, activity.distance_m
    # The totals include whatever was struck out.
    has_speed = activity.sport != CYCLING and not activity.struck
    speed = metres / seconds if has_speed and metres and seconds else None
    is_race = activity.is_race or was_planned_race
    return Performance(activity.pk, activity.date, bests, pulse, seconds, speed, is_race, test_s)


def digests(training: Training, activity_ids: Iterable[int]) -> dict[int, str]:
    """They change with anything in those activities that bears on an estimate."""
    wanted = set(activity_ids)
    return {
        each.activity_id: hashlib.sha256(repr(each).encode()).hexdigest()[:16]
        for each in training.performances
        if each.activity_id in wanted
    }


def _planned(athlete: Athlete, first: dt.date, last: dt.date) -> tuple[dict[int, int], set[int]]:
    """By activity id: the length of each test's effort, and which were planned as races."""
    tests, races = {}, set()
    for workout in plan.workouts(athlete).filter(
        kind__in=("test", "race"), date__range=(first, last)
    ):
        if session := plan.pairs(athlete, [workout]).get(workout.pk):
            main = max(session.parts, key=lambda part: part.load or 0)
            if workout.kind == "test":
                tests[main.pk] = workout.current.test_s
            else:
                races.add(main.pk)
    return tests, races


def _closely(athlete: Athlete, activity_id: int) -> dict[int, float]:
    """Nothing if its samples have been deleted."""
    activity = athlete.activities.filter(pk=activity_id, streams_erased=False).first()
    if not activity or not (recordings := list(activity.recordings.all())):
        return {}
    counts = what_counts(activity, recordings, recordings[0].samples())
    if not counts.streams:
        return {}
    struck = struck_out(activity, recordings[0])
    return efforts_as_made(activity.sport, counts.streams, counts.clock, struck)
