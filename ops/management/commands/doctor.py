import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from ops import doctor
from ops.management import base


class Command(base.Command):
    help = "Try the database, mail, the model and each service, and say what is wrong."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="try this athlete's connections")

    def prepare(self) -> None:
        """The database is the first check."""

    def run(self, options: Namespace) -> None:
        results = [doctor.examine_database()]
        if results[0].ok:
            results += doctor.examine(options.name and base.find_athlete(options.name))
        lines = (
            f"{'ok  ' if each.ok else 'FAIL'}  {each.check}: {each.detail}" for each in results
        )
        self.emit([*map(asdict, results)], lines)
        if not all(each.ok for each in results):
            sys.exit(1)
