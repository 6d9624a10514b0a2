import datetime as dt
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from django.core.management.base import CommandError

from agents.imports import report
from agents.imports.lifecycle import import_now
from ops.management import base
from ops.management.progress import ProgressBar
from training.files import sources
from training.readers.plans.options import UNITS, PlanOptions
from training.sports import ENDURANCE


class Command(base.Command):
    help = "Import files, folders and archives. Good files land even if others fail."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("paths", nargs="+", metavar="PATH")
        plans = parser.add_argument_group("for a plan")
        dates = plans.add_mutually_exclusive_group()
        day: dict[str, Any] = {"type": dt.date.fromisoformat, "metavar": "YYYY-MM-DD"}
        dates.add_argument("--start-date", help="a day in a grid's first week", **day)
        dates.add_argument("--race-date", help="the day of a grid's race", **day)
        plans.add_argument("--unit", choices=UNITS, default="", help="of numbers that have none")
        plans.add_argument(
            "--sport", choices=ENDURANCE, default="", help="of workouts that name none"
        )
        plans.add_argument(
            "--keep", action="store_true", help="take no workout of an earlier sheet off the plan"
        )

    def run(self, options: Namespace) -> None:
        athlete, files = base.find_athlete(options.name), sources.from_paths(options.paths)
        said = PlanOptions(
            options.start_date, options.race_date, options.unit, options.sport, options.keep
        )
        try:
            with ProgressBar(sys.stderr) as bar:
                batch = import_now(athlete, files, base.by_operator(), bar.show, options=said)
        except KeyboardInterrupt:
            raise CommandError(
                "Interrupted. What has landed stays: run it again to finish."
            ) from None

        reports = report.reports_of(batch)
        results = [each.as_json() for each in reports]
        lines = [f"{each.file}: {each.tally}" for each in reports if each.tally and not each.error]
        self.emit(results, [*lines, f"{report.headline(reports)} This was import {batch.pk}."])
        self.report_on_files(results)
