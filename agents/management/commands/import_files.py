from argparse import ArgumentParser, Namespace

from agents.actions import import_report
from agents.actions.imports import import_files
from agents.management import base, files


class Command(base.Command):
    help = "Import FIT files, plain CSVs and folders of them. Good files land even if others fail."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("paths", nargs="+", metavar="PATH")

    def run(self, options: Namespace) -> None:
        athlete = base.find_athlete(options.name)
        batch = import_files(athlete, files.expand(options.paths), base.by_operator())
        reports = import_report.reports_of(batch)
        results = [report.as_json() for report in reports]
        lines = [f"{report.file}: {report.tally}" for report in reports if not report.error]
        self.emit(results, [*lines, import_report.headline(reports)])
        self.report_on_files(results)
