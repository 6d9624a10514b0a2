"""This app's part of an account: activities, wellness, the plan, and uploads not yet read."""

from collections.abc import Iterator

from athletes import ownership
from athletes.models import Athlete
from training.exporting import data, spreadsheets
from training.files.sources import delete_uploads
from training.readers.own_export import shapes

WITHHELD = {
    # The data folder has these. A recording's fingerprint tells which one its record is of.
    *(f"Activity.{name}" for name in shapes.Activity.model_fields),
    *(f"Recording.{name}" for name in shapes.Recording.model_fields if name != "fingerprint"),
    # It only serves to undo an import.
    "ImportStep",
}


def export(athlete: Athlete) -> Iterator[ownership.File]:
    yield from data.files(athlete)
    yield from spreadsheets.files(athlete)
    yield from ownership.export_tables(athlete, "training", withheld=WITHHELD)


def erase(athlete: Athlete) -> None:
    for import_id in athlete.imports.values_list("pk", flat=True):
        delete_uploads(import_id)
    ownership.erase_tables(athlete, "training")
