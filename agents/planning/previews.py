"""A season at a glance, as it stands or as a change would leave it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from pydantic import TypeAdapter

from agentlog.content import Origin
from agents.planning import seasons
from agents.planning.rules.season.result import Reach
from athletes.models import Athlete
from training import plan
from training.dates import monday_of
from training.models import Season

REACH = TypeAdapter(list[Reach])


@dataclass(frozen=True)
class WeekAhead:
    monday: dt.date
    phase: str
    type: str
    # Of training, without any race.
    minutes: int
    longest: int


@dataclass(frozen=True)
class Overview:
    reach: list[Reach]
    notes: list[str]
    weeks: list[WeekAhead]


def preview(athlete: Athlete, change: Callable[[], object], origin: Origin) -> Overview:
    """Makes the change and builds the plan for real, and then rolls all of it back."""
    with transaction.atomic():
        change()
        seasons.build_plan(athlete, origin)
        overview = overview_of(athlete, athlete.day_at(origin.now))
        transaction.set_rollback(True)
    athlete.refresh_from_db()
    return overview


def overview_of(athlete: Athlete, today: dt.date) -> Overview:
    """From tomorrow. It is empty while Soigneur is not planning."""
    if not (season := plan.season_of(athlete)):
        return Overview([], [], [])
    sessions = defaultdict(list)
    ahead = plan.workouts(athlete).filter(date__gt=today, date__lte=season.last_day)
    for day, kind, minutes in ahead.values_list("date", "kind", "minutes"):
        sessions[monday_of(day)].append(0 if kind == "race" else minutes)
    weeks = [
        WeekAhead(monday, week["phase"], week["type"], sum(lengths), max(lengths))
        for monday, lengths in sessions.items()
        if (week := season.weeks.get(monday.isoformat()))
    ]
    return Overview(reach_of(season, today), season.notes, weeks)


def reach_of(season: Season, today: dt.date) -> list[Reach]:
    return [each for each in REACH.validate_python(season.reach) if each.date > today]
