from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.core.management.base import CommandError

from agents.account import closing, download
from ops.management import base


class Command(base.Command):
    help = "Write everything in an account to a new ZIP, for import_account or import_files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("path", type=Path)

    def run(self, options: Namespace) -> None:
        athlete, path = base.find_athlete(options.name), options.path
        if closing.is_closing(athlete):
            raise CommandError(f"{athlete.username} has closed their account.")
        with base.private_file(path) as file:
            file.writelines(download.begin(athlete, base.by_operator()))
        size = path.stat().st_size
        self.emit({"file": str(path), "bytes": size}, [f"Wrote {size:,} bytes to {path}"])
