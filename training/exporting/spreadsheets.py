"""Activities, wellness and the plan in the columns of the plain CSVs."""

from collections.abc import Iterable, Iterator, Sequence

from agentlog.export import BYTE_ORDER_MARK, csv_line
from athletes.models import Athlete
from athletes.ownership import File, in_batches
from training import plan
from training.library import text
from training.metrics.workouts import Prescription
from training.readers.plain import fields

Rows = Iterator[Sequence[object]]


def files(athlete: Athlete) -> Iterator[File]:
    yield "spreadsheets/activities.csv", _sheet(fields.ACTIVITY, _activities(athlete))
    yield "spreadsheets/plan.csv", _sheet(fields.PLAN, _workouts(athlete))
    yield "spreadsheets/wellness.csv", _sheet((*fields.WELLNESS, fields.SOURCE), _days(athlete))


def _sheet(columns: Iterable[str], rows: Rows) -> Iterator[bytes]:
    yield (BYTE_ORDER_MARK + csv_line(("date", *columns))).encode()
    for row in rows:
        yield csv_line(map(_cell, row)).encode()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    # With three decimals, 1.234 could be read as a thousand and more.
    return round(value, 2) if isinstance(value, float) else value


def steps_as_text(workout: Prescription) -> str:
    """Only a person's own, since the library has the others."""
    return text.write(workout.session).strip() if workout.written and workout.session else ""


def _activities(athlete: Athlete) -> Rows:
    for each in in_batches(athlete.activities.order_by("date", "start", "pk")):
        start = each.start_on_its_clock(athlete.zone)
        time = start and start.time().isoformat("seconds")
        minutes = each.moving_s and each.moving_s / 60
        km = each.distance_m and each.distance_m / 1000
        yield each.date, time, each.sport, each.name, minutes, each.load, each.rpe, km, each.is_race


def _workouts(athlete: Athlete) -> Rows:
    for each in in_batches(plan.workouts(athlete)):
        time = each.time and each.time.isoformat("minutes")
        now = each.current
        km = now.metres / 1000 if now.metres else None
        steps = steps_as_text(now)
        yield each.date, time, now.kind, now.name, now.minutes, now.sport, km, now.notes, steps


def _days(athlete: Athlete) -> Rows:
    for day in in_batches(athlete.wellness.order_by("date", "source")):
        if not day.values.keys().isdisjoint(fields.WELLNESS):
            yield day.date, *map(day.values.get, fields.WELLNESS), day.source
