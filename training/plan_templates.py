"""Saved weeks: what is kept of them, and what they come to on another date."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace

from django.db.models import QuerySet
from django.db.models.functions import Lower

from athletes.models import Athlete
from athletes.transactions import Refused
from training import library, plan, undo
from training.activities import Effect
from training.dates import DAY, WEEK, monday_of
from training.exporting.spreadsheets import steps_as_text
from training.models import Import, PlanTemplate, Workout
from training.readers.own_export import shapes
from training.readers.records import WorkoutRecord

MOST_TEMPLATES = 200


def templates_of(athlete: Athlete) -> QuerySet[PlanTemplate]:
    return athlete.plan_templates.order_by(Lower("name"))


def weeks_of(athlete: Athlete, monday: dt.date, weeks: int, name: str) -> shapes.PlanTemplate:
    """As they were planned, since how a day's call eased them has no bearing on another day."""
    there = plan.workouts(athlete).filter(date__range=(monday, monday + weeks * WEEK - DAY))
    rows = [_as_saved(each) for each in there if each.original.kind not in ("race", "rest")]
    if not rows:
        raise Refused("Those weeks have no workouts to save. Races are left out.")
    if len(rows) > shapes.MOST_IN_A_TEMPLATE:
        raise Refused(f"A template holds {shapes.MOST_IN_A_TEMPLATE} workouts at most.")
    # Empty weeks at either end would only clear whatever they were laid on.
    first = monday_of(rows[0].date)
    weeks = (rows[-1].date - first) // WEEK + 1
    return shapes.PlanTemplate(name=name, monday=first, weeks=weeks, workouts=rows)


def add(owner: Athlete, saved: shapes.PlanTemplate) -> PlanTemplate:
    """Inside the owner's transaction."""
    if owner.plan_templates.filter(name=saved.name).exists():
        raise Refused(f"You have a template called “{saved.name}” already.")
    if owner.plan_templates.count() >= MOST_TEMPLATES:
        raise Refused(f"You can keep {MOST_TEMPLATES} templates at most.")
    workouts = [each.model_dump(mode="json") for each in saved.workouts]
    return owner.plan_templates.create(
        name=saved.name, monday=saved.monday, weeks=saved.weeks, workouts=workouts
    )


def records(template: PlanTemplate, monday: dt.date) -> Iterator[WorkoutRecord]:
    for row in template.workouts:
        record = WorkoutRecord(**dict(shapes.Workout.model_validate(row)))
        key = record.template if library.find(record.template) else ""
        yield replace(record, date=record.date + (monday - template.monday), template=key)


def restore(batch: Import, saved: shapes.PlanTemplate) -> Effect:
    if known := batch.athlete.plan_templates.filter(name=saved.name).first():
        undo.note_repeat(batch, known, {"name": known.name})
        return "skipped"
    undo.note(batch, add(batch.athlete, saved), {}, {"name": saved.name})
    return "added"


def take_back(batch: Import) -> None:
    """One slice."""
    for step in undo.steps(batch, PlanTemplate):
        row = batch.athlete.plan_templates.filter(pk=step.row)
        if undo.take_back(step, row.values("name").first() or {}) == {"name": None}:
            row.delete()


def _as_saved(workout: Workout) -> shapes.Workout:
    planned = workout.original
    return shapes.Workout(
        date=workout.date,
        time=workout.time,
        kind=planned.kind,
        minutes=planned.minutes,
        name=planned.name,
        sport=planned.sport,
        template=planned.template,
        # What Soigneur protected, such as a club ride, belongs to that athlete's week.
        protected=workout.protected and not workout.by_planner,
        metres=planned.metres if planned.metres_a_minute else 0,
        notes=planned.notes,
        steps=steps_as_text(planned),
    )
