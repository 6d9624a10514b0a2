import sys
from argparse import ArgumentParser, Namespace

from django.core.management.base import CommandError

from agents.imports import report
from agents.imports.lifecycle import import_now
from ops.management import base
from ops.management.progress import ProgressBar
from training.files import sources


class Command(base.Command):
    help = "Import files, folders and archives. Good files land even if others fail."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("paths", nargs="+", metavar="PATH")

    def run(self, options: Namespace) -> None:
        athlete, files = base.find_athlete(options.name), sources.from_paths(options.paths)
        try:
            with ProgressBar(sys.stderr) as bar:
                batch = import_now(athlete, files, base.by_operator(), bar.show)
        except KeyboardInterrupt:
            raise CommandError(
                "Interrupted. What has landed stays: run it again to finish."
            ) from None

        reports = report.reports_of(batch)
        results = [each.as_json() for each in reports]
        lines = [f"{each.file}: {each.tally}" for each in reports if each.tally and not each.error]
        self.emit(results, [*lines, f"{report.headline(reports)} This was import {batch.pk}."])
        self.report_on_files(results)
