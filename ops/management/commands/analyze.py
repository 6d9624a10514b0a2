from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone

from athletes.models import Measure
from athletes.thresholds import LIMITS
from ops.management import base
from ops.management.tables import table
from training.documents import of_library_workout
from training.files import sources
from training.files.walk import Span, Walker
from training.metrics.cleaning.clean import Recorded, clean
from training.metrics.cleaning.reasons import described
from training.metrics.thresholds import Thresholds
from training.readers.records import ActivityRecord, UnrecognisedFile
from training.scoring import as_recorded, score_of


class Command(base.Command):
    help = "Read activity and workout files and print their figures, without storing anything."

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
        lines: list[str] = []
        for part in ("activities", "workouts"):
            if rows := [{"file": each["file"], **row} for each in results for row in each[part]]:
                lines += [*[""] * bool(lines), *table(rows)]
        self.emit(results, lines)
        self.report_on_files(results)


def _analyze(name: str, thresholds: Thresholds) -> dict[str, Any]:
    """One result for each argument: an archive's or a folder's contents come together."""
    walker = Walker(timezone.now().date(), thresholds=thresholds)
    activities, workouts, warnings, errors = [], [], [], []
    for source in sources.from_paths([name]):
        for found in filter(None, source.walk(walker, Span())):
            where = "" if found.name == str(Path(name)) else f"{found.name}: "
            if found.error and not (found.in_archive and isinstance(found.error, UnrecognisedFile)):
                errors.append(f"{where}{found.error}")
            for contents in found.contents:
                warnings += [where + warning for warning in contents.warnings]
                workouts += [
                    of_library_workout(None, each.name, each.kind, each.session)
                    for each in contents.written
                ]
                for record in contents.activities:
                    counts = clean(as_recorded(record, record.streams))
                    warnings += [where + described(part) for part in counts.left_out]
                    activities.append(_activity(record, counts, thresholds))

    error = None
    if not activities and not workouts:
        error = errors.pop(0) if errors else "It holds no activities or workouts."
    activities.sort(key=lambda activity: (activity["date"] or "", activity["start"] or ""))
    return {
        "file": name,
        "error": error,
        "warnings": warnings + errors,
        "activities": activities,
        "workouts": workouts,
    }


def _activity(record: ActivityRecord, counts: Recorded, thresholds: Thresholds) -> dict[str, Any]:
    result = score_of(record, counts, thresholds)
    date = record.start.date() if record.start else record.date
    return {
        "start": record.start and record.start.isoformat(),
        "date": date and date.isoformat(),
        "sport": record.sport,
        "moving_s": counts.moving_s,
        "normalized_power": result.normalized_power,
        "load": result.load,
        "load_source": result.source,
    }
