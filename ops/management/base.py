"""What the commands that work on a site's data share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management.base import CommandError
from django.db import OperationalError
from django.db.models import Q
from django.utils import timezone

from agentlog.content import OPERATOR, Origin
from athletes import startup
from athletes.jobs import JobKind
from athletes.models import Athlete, Lane
from athletes.transactions import Refused
from ops.management import console


class Command(console.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.prepare()
            super().handle(*args, **options)
        except Refused as refusal:
            raise CommandError(refusal) from None
        except OperationalError as problem:
            raise CommandError(f"The database failed: {str(problem).splitlines()[0]}") from None

    def prepare(self) -> None:
        startup.check()


def find_athlete(name: str) -> Athlete:
    if athlete := Athlete.objects.filter(username__iexact=console.printable(name)).first():
        return athlete
    raise CommandError(f"There is no athlete named {name!r}.")


def run_waiting(athlete: Athlete, kind: JobKind) -> None:
    """Do the slow work that a command has queued, since no scheduler need be running."""
    # Not at the top: `verify_log --file` has too few settings to load every job.
    from agents.jobs import worker

    worker.work(athlete.pk, Lane.SLOW, only=Q(kind=kind.value))


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """A new file for health data in clear. One that is left unfinished is deleted."""
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
        except BaseException:
            path.unlink()
            raise
    except OSError as problem:
        raise CommandError(f"Cannot write {path}: {problem.strerror}.") from None


def by_operator() -> Origin:
    return Origin(OPERATOR, "command", timezone.now())
