import re
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from django.core.management.base import CommandError

from agentlog import triggers
from agentlog.models import Chain
from agentlog.verify import first_fault
from agents.management import base
from athletes import startup
from athletes.models import Athlete


class Command(base.Command):
    help = "Check that the Agent Log is as it was written, for one athlete or for all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?")
        parser.add_argument(
            "--head", metavar="HASH", help="a hash from an email, which must still be in the log"
        )

    def prepare(self) -> None:
        # An inspection repairs nothing.
        startup.check_readable()

    def run(self, options: Namespace) -> None:
        if options.head is not None and not re.fullmatch("[0-9a-fA-F]{64}", options.head.strip()):
            raise CommandError("--head must be a whole hash: 64 hexadecimal characters.")
        athletes = (
            [base.find_athlete(options.name)] if options.name else Athlete.objects.order_by("pk")
        )
        results = [_verify(athlete) for athlete in athletes]
        problems = [f"{each['name']}: {each['problem']}" for each in results if each["problem"]]
        if options.head is not None:
            chains = Chain.objects.filter(pk__in=[athlete.chain_id for athlete in athletes])
            if not chains.filter(entries__hash=options.head.strip().lower()).exists():
                problems.append(
                    f"No entry has the hash {options.head}: the log was cut or rebuilt."
                )

        held = [each for each in results if not each["problem"]]
        self.emit(
            {"ok": not problems, "problems": problems, "chains": results},
            (
                f"{each['name']}: {each['entries']} entries hold, head {each['head']}"
                for each in held
            ),
        )
        if triggers.missing():
            self.warn(
                "The database's triggers are missing. Run the migrate command to restore them."
            )
        for problem in problems:
            self.warn(problem)
        if problems:
            sys.exit(1)


def _verify(athlete: Athlete) -> dict[str, Any]:
    chain = Chain.objects.filter(pk=athlete.chain_id).first()
    if chain is None:
        gone = {"entries": 0, "head": None, "first_bad": 1, "problem": "the whole chain is missing"}
        return {"name": athlete.username, **gone}
    fault = first_fault(chain)
    return {
        "name": athlete.username,
        "entries": chain.length,
        "head": chain.head,
        "first_bad": fault and fault.seq,
        "problem": fault and str(fault),
    }
