from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError

from agents.management import base, documents, files
from athletes.models import Measure
from athletes.thresholds import LIMITS
from training.metrics.load import Thresholds, score
from training.readers.files import read_file
from training.readers.records import ActivityRecord, UnreadableFile


class Command(base.Command):
    help = "Read activity files and print their figures, without storing anything."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--ftp", type=base.number, help="in watts")
        parser.add_argument("--lthr", type=base.number, help="threshold heart rate")

    def prepare(self) -> None:
        """It needs no database."""

    def run(self, options: Namespace) -> None:
        for measure in (Measure.FTP, Measure.LTHR):
            low, high = LIMITS[measure]
            if (value := getattr(options, measure)) is not None and not low <= value <= high:
                raise CommandError(f"--{measure} must be between {low} and {high}.")

        thresholds = Thresholds(ftp=options.ftp, lthr=options.lthr)
        results = [_analyze(name, thresholds) for name in options.files]
        self.emit(results, _lines(results))
        self.report_on_files(results)


def _analyze(name: str, thresholds: Thresholds) -> dict[str, Any]:
    result: dict[str, Any] = {"file": name, "error": None, "warnings": [], "activities": []}
    try:
        contents = read_file(files.load(name))
    except UnreadableFile as problem:
        return result | {"error": str(problem)}
    if not contents.activities:
        return result | {"error": "This file holds wellness data or a plan, not activities."}
    activities = [_activity(record, thresholds) for record in contents.activities]
    return result | {"warnings": contents.warnings, "activities": activities}


def _activity(record: ActivityRecord, thresholds: Thresholds) -> dict[str, Any]:
    result = score(
        sport=record.sport,
        thresholds=thresholds,
        streams=record.streams,
        moving_s=record.moving_s,
        distance_m=record.distance_m,
        reported_load=record.reported_load,
        rpe=record.rpe,
    )
    date = record.start.date() if record.start else record.date
    return {
        "start": record.start and record.start.isoformat(),
        "date": date and date.isoformat(),
        "sport": record.sport,
        "moving_s": record.moving_s,
        "normalized_power": result.normalized_power,
        "load": result.load,
        "load_source": result.source,
    }


def _lines(results: list[dict[str, Any]]) -> Iterator[str]:
    rows = [{"file": each["file"], **row} for each in results for row in each["activities"]]
    return documents.table(rows) if rows else iter(())
