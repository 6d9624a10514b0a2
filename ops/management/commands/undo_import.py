from argparse import ArgumentParser, Namespace

from django.core.management.base import CommandError

from agents.imports.lifecycle import undo_import
from athletes.jobs import JobKind
from ops.management import base


class Command(base.Command):
    help = "Take out what an import added, and put back what it replaced."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("number", nargs="?", type=int, help="by default, the latest")

    def run(self, options: Namespace) -> None:
        athlete = base.find_athlete(options.name)
        which = {"undone_at": None} if options.number is None else {"pk": options.number}
        batch = athlete.imports.filter(**which).order_by("pk").last()
        if batch is None:
            raise CommandError(f"{athlete.username} has no such import.")
        undo_import(athlete, batch.pk, base.by_operator())
        base.run_waiting(athlete, JobKind.THRESHOLDS_CHANGED)
        self.emit({"import": batch.pk}, [f"Undid import {batch.pk}."])
