"""What all commands share: one line for a mistake, and one JSON document on request."""

import argparse
import json
import math
import sys
from collections.abc import Iterable
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser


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
        self.run(argparse.Namespace(**options))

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
