"""Laying a template on a plan. It counts as an import, so that it is undone as one is."""

import datetime as dt
from dataclasses import asdict, replace

from agentlog.content import statement
from agentlog.kinds import Kind
from agents.imports import plan as sheets
from agents.imports.report import FileReport
from agents.phrases import counted, day_name
from agents.planning import time_off
from agents.planning.workouts import Details
from athletes.jobs import JobKind
from athletes.transactions import AthleteTransaction, Refused
from training import plan, plan_templates
from training.dates import DAY, WEEK, span
from training.models import Import, PlanTemplate, Workout
from training.projection import HORIZON
from training.readers.records import WorkoutRecord
from training.scoring import Scorer


def lay(tx: AthleteTransaction, template: PlanTemplate, monday: dt.date) -> Import:
    """Soigneur's workouts and imported ones make way. Days that are over are left out."""
    first, last = max(monday, tx.today), monday + template.weeks * WEEK - DAY
    records = [
        # Watts that were a threshold session for one athlete are tempo for another.
        replace(each, kind="") if each.steps and each.kind != "test" else each
        for each in plan_templates.records(template, monday)
        if each.date >= first
    ]
    if not records:
        raise Refused("Those days are over.")
    if last > tx.today + HORIZON:
        raise Refused(f"A plan reaches {HORIZON.days} days ahead at most.")
    there = list(plan.workouts(tx.athlete).filter(date__range=(first, last)))
    finished = plan.finished(tx.athlete, there)
    making_way = [each for each in there if _makes_way(each) and each.pk not in finished]
    if season := plan.season_of(tx.athlete):
        # A day that is left empty would be filled by the next rebuild.
        taken = {each.date for each in records} | {w.date for w in there if w not in making_way}
        days = span(first, min(last, season.last_day))
        records += [WorkoutRecord(day, "rest", 0) for day in days if day not in taken]

    batch = tx.athlete.imports.create(
        names=[template.name], template=template, started_at=tx.now, finished_at=tx.now
    )
    sheet, report = sheets.Sheet("", records, Scorer(tx.athlete)), FileReport(template.name)
    for day in sorted(sheet.days):
        for effect, note in sheets.store_day(tx, batch, sheet, day):
            report.count("workouts", effect, note)
    met = set(batch.steps.values_list("row", flat=True))
    for workout in (each for each in making_way if each.pk not in met):
        sheets.drop(tx, batch, workout)
        report.count_removed(f"{Details.of(workout)} made way.")
    if not (report.stored or report.removed):
        raise Refused("Those weeks have this template already.")
    report.warnings = sheet.assumed
    batch.files.create(position=0, report=asdict(report))
    _log(tx, batch, f"Laid “{template.name}” on the plan, from {day_name(first)}.", report)
    return batch


def _makes_way(workout: Workout) -> bool:
    if workout.by_planner:
        return not workout.advice_only
    return workout.original.kind == "rest" or bool(workout.imported_row and not workout.advice_only)


def _log(tx: AthleteTransaction, batch: Import, summary: str, report: FileReport) -> None:
    made_way = report.updated + report.removed
    reasons = [f"{counted(made_way, 'workout or rest day', 'workouts and rest days')} made way."]
    content = statement(summary, *reasons[:made_way], outcome={"import": batch.pk})
    entry = tx.log(Kind.PLAN_EDIT, content)
    laid = batch.steps.values("row")
    tx.athlete.workouts.filter(pk__in=laid).exclude(imported_row="").update(entry=entry)
    time_off.follow_all(tx, entry)
    tx.reset_next_tick()
    tx.queue(JobKind.INPUTS_CHANGED, entry)
    if tx.origin.actor.role == "coach":
        tx.notify(entry)
