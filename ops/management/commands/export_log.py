from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.core.management.base import CommandError

from agentlog import export
from athletes import startup
from ops.management import base


class Command(base.Command):
    help = "Write an athlete's whole Agent Log to a new file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("path", type=Path, help="ending in .jsonl, or in .csv")

    def prepare(self) -> None:
        startup.check_readable()

    def run(self, options: Namespace) -> None:
        athlete, path = base.find_athlete(options.name), options.path
        chain, suffix = athlete.chain, path.suffix.lower()
        if suffix not in (".jsonl", ".csv"):
            raise CommandError("The file's name must end in .jsonl or .csv.")
        lines = (
            export.as_csv(chain, athlete.zone) if suffix == ".csv" else export.as_json_lines(chain)
        )
        with base.private_file(path) as file:
            file.writelines(line.encode() for line in lines)
        self.emit(
            {"file": str(path), "entries": chain.length, "head": chain.head},
            [f"Wrote {chain.length} entries to {path}, head {chain.head}"],
        )
