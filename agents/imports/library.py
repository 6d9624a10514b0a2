"""Storing the workouts and templates that files bring for the athlete's own library."""

from agents.imports.report import FileReport
from athletes.transactions import AthleteTransaction, Refused
from training import own_workouts, plan_templates
from training.metrics.workouts import Prescription
from training.models import Import
from training.readers.own_export import shapes


def store(batch: Import, workout: Prescription, report: FileReport, _: AthleteTransaction) -> None:
    try:
        report.count("library", own_workouts.store(batch, workout))
    except Refused as refusal:
        report.error = str(refusal)


def restore(
    batch: Import, exported: shapes.OwnWorkout, report: FileReport, tx: AthleteTransaction
) -> None:
    """It is read only now, since the same export has just brought the thresholds."""
    words, name = exported.text, exported.name
    try:
        workout = own_workouts.from_text(tx.athlete, words, exported.sport, name, tx.today)
        report.count("library", own_workouts.store(batch, workout, words))
    except Refused as refusal:
        report.skipped += 1
        report.warnings.append(f"Left out “{name}”. {refusal}")


def restore_template(
    batch: Import, exported: shapes.PlanTemplate, report: FileReport, _: AthleteTransaction
) -> None:
    try:
        report.count("templates", plan_templates.restore(batch, exported))
    except Refused as refusal:
        report.error = str(refusal)
