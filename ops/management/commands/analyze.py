"""It runs without `django.setup`, so nothing that it imports may import a model."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils import timezone

from athletes.threshold_limits import LIMITS
from ops.management import console
from ops.management.tables import table
from training.files import sources
from training.files.walk import Span, Walker
from training.metrics.cleaning.clean import Recorded, clean
from training.metrics.cleaning.reasons import described
from training.metrics.thresholds import Thresholds
from training.readers.records import ActivityRecord, FileContents, UnrecognisedFile
from training.summaries import as_recorded, score_of


class Command(console.Command):
    help = "Read activity and workout files and print their figures, without storing anything."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--ftp", type=console.number, help="in watts")
        parser.add_argument("--lthr", type=console.number, help="threshold heart rate")

    def run(self, options: Namespace) -> None:
        for measure in ("ftp", "lthr"):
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
                workouts += _workouts(contents) if contents.written else []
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


def _workouts(contents: FileContents) -> list[dict[str, Any]]:
    # Not at the top: a ride has no need of the workout library.
    from training.library.documents import of_library_workout

    return [of_library_workout(None, w.name, w.kind, w.session) for w in contents.written]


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
