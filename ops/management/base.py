"""What the commands share: one line for a mistake, and one JSON document on request."""

import argparse
import json
import math
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError
from django.db.models import Q
from django.utils import timezone

from agentlog.content import OPERATOR, Origin
from athletes import startup
from athletes.jobs import JobKind
from athletes.models import Athlete, Lane
from athletes.transactions import Refused


class Command(BaseCommand):
    requires_system_checks: list[str] = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--json", action="store_true", help="print one JSON document")
        if parser.called_from_command_line:
            parser.error = _usage_error  # type: ignore[method-assign]
        return parser

    def handle(self, *args: Any, **options: Any) -> None:
        self.as_json = options["json"]
        try:
            self.prepare()
            self.run(argparse.Namespace(**options))
        except Refused as refusal:
            raise CommandError(refusal) from None
        except OperationalError as problem:
            raise CommandError(f"The database failed: {str(problem).splitlines()[0]}") from None

    def prepare(self) -> None:
        startup.check()

    def run(self, options: argparse.Namespace) -> None:
        raise NotImplementedError

    def emit(self, document: Any, lines: Iterable[str]) -> None:
        if self.as_json:
            self.stdout.write(json.dumps(document, indent=2, allow_nan=False))
        else:
            for line in lines:
                self.stdout.write(printable(line))

    def warn(self, line: str) -> None:
        self.stderr.write(printable(line))

    def fail_on(self, problems: list[str]) -> None:
        """Name each, and exit with 1 if there is any."""
        for problem in problems:
            self.warn(problem)
        if problems:
            sys.exit(1)

    def report_on_files(self, results: list[dict[str, Any]]) -> None:
        """Name each warning and each file that failed, and exit with 1 if any did."""
        for result in results:
            for problem in filter(None, [*result["warnings"], result["error"]]):
                self.warn(f"{result['file']}: {problem}")
        if any(result["error"] for result in results):
            sys.exit(1)


def find_athlete(name: str) -> Athlete:
    if athlete := Athlete.objects.filter(username__iexact=printable(name)).first():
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


def number(text: str) -> float:
    """As an argument's type: `float` alone would let nan and inf through."""
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


def printable(line: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)


def _usage_error(message: str) -> NoReturn:
    sys.stderr.write(f"Error: {message}. See --help.\n")
    sys.exit(2)
