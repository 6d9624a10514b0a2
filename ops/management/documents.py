"""The public JSON shapes of `show`."""

import datetime as dt
from collections.abc import Iterator

from django.db.models import QuerySet

from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.ability.estimates_document import ESTIMATES
from agents.planning.inputs import free_time
from agents.services import busy
from athletes.models import Athlete
from athletes.ownership import in_batches
from ops.management.tables import table
from training import history, own_workouts, plan
from training.documents import (
    OLDEST_FIRST,
    Row,
    of_activity,
    of_own_workout,
    of_wellness,
    of_workout,
)


def activities(athlete: Athlete, today: dt.date) -> list[Row]:
    in_order = athlete.activities.order_by(*OLDEST_FIRST)
    return [of_activity(activity, athlete.zone) for activity in in_order]


def wellness_days(athlete: Athlete, today: dt.date) -> list[Row]:
    return of_wellness(athlete.wellness.all())


def fitness(athlete: Athlete, today: dt.date) -> list[Row]:
    return [
        {
            "date": d.date.isoformat(),
            "load": d.load,
            "ctl": d.fitness,
            "atl": d.fatigue,
            "tsb": d.form,
        }
        for d in history.curve(athlete, today)
    ]


def planned(athlete: Athlete, today: dt.date) -> list[Row]:
    return [of_workout(workout) for workout in plan.workouts(athlete)]


def workouts(athlete: Athlete, today: dt.date) -> list[Row]:
    return [of_own_workout(row) for row in own_workouts.library_of(athlete)]


def busy_times(athlete: Athlete, today: dt.date) -> list[Row]:
    spans = free_time.busy_during(athlete, busy.window(athlete, today))
    return [
        {side: at.astimezone(athlete.zone).isoformat() for side, at in span._asdict().items()}
        for span in spans
    ]


def log(athlete: Athlete, today: dt.date) -> list[Row]:
    return entries(athlete, AgentLogEntry.objects.all())


def entries(athlete: Athlete, among: QuerySet[AgentLogEntry]) -> list[Row]:
    own = among.filter(chain_id=athlete.chain_id).select_related("stored").order_by("seq")
    return [read(entry, OWNER).as_json(athlete.zone) for entry in in_batches(own)]


def ability_tables(document: Row) -> Iterator[str]:
    unknown = dict.fromkeys(("value", "low", "high"))
    yield from table([{"estimate": name, **(document[name] or unknown)} for name in ESTIMATES])
    levels = [
        {"sport": sport, "kind": kind, "level": level}
        for sport, kinds in document["levels"].items()
        for kind, level in kinds.items()
    ]
    parts = {"Power curve": document["power_curve"], "Pace curve": document["pace_curve"]}
    for title, rows in (parts | {"Levels": levels}).items():
        yield from ("", title, *table(rows))
