import re
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from agentlog import triggers, verify_export
from agentlog.links import Fault
from agentlog.models import AgentLogEntry, Chain
from agentlog.verify import first_fault
from athletes import startup
from athletes.models import Athlete
from ops.management import base

# What was found in each chain, and whether the hash that was asked for is known to be absent.
Findings = tuple[list[dict[str, Any]], bool]


class Command(base.Command):
    help = "Check that the Agent Log is as it was written: for one athlete, for all, or in a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument("name", nargs="?")
        where.add_argument(
            "--file",
            metavar="PATH",
            type=Path,
            help="a JSON Lines export, in place of the database",
        )
        parser.add_argument(
            "--head", metavar="HASH", help="a hash from an email, which must still be in the log"
        )

    def prepare(self) -> None:
        """An inspection repairs nothing, and that of a file needs no database."""

    def run(self, options: Namespace) -> None:
        head = options.head and options.head.strip().lower()
        if head is not None and not re.fullmatch("[0-9a-f]{64}", head):
            raise CommandError("--head must be a whole hash: 64 hexadecimal characters.")
        results, lacks_head = (
            _in_file(options.file, head) if options.file else _in_database(options.name, head)
        )
        problems = [f"{each['name']}: {each['problem']}" for each in results if each["problem"]]
        if lacks_head:
            cause = "cut or rebuilt" + (", or exported before that hash" if options.file else "")
            problems.append(f"No entry has the hash {head}: the log was {cause}.")

        held = (each for each in results if not each["problem"])
        lines = map("{name}: {entries} entries hold, head {head}".format_map, held)
        self.emit({"ok": not problems, "problems": problems, "chains": results}, lines)
        if not options.file and triggers.missing():
            self.warn(
                "The database's triggers are missing. Run the migrate command to restore them."
            )
        self.fail_on(problems)


def _in_file(path: Path, head: str | None) -> Findings:
    try:
        found = verify_export.check(path)
    except verify_export.Unreadable as problem:
        return [_row(str(path), 0, None, None) | {"problem": str(problem)}], False
    row = _row(str(path), found.entries, found.head, found.fault)
    return [row], head is not None and head not in found.hashes


def _in_database(name: str | None, head: str | None) -> Findings:
    startup.check_readable()
    athletes = [base.find_athlete(name)] if name else list(Athlete.objects.order_by("pk"))
    entries = AgentLogEntry.objects.filter(chain_id__in=[each.chain_id for each in athletes])
    lacks_head = head is not None and not entries.filter(hash=head).exists()
    return [_verify(athlete) for athlete in athletes], lacks_head


def _verify(athlete: Athlete) -> dict[str, Any]:
    chain = Chain.objects.filter(pk=athlete.chain_id).first()
    if chain is None:
        gone = {"first_bad": 1, "problem": "the whole chain is missing"}
        return _row(athlete.username, 0, None, None) | gone
    fault = first_fault(chain)
    return _row(athlete.username, chain.length, chain.head, fault)


def _row(name: str, entries: int, head: str | None, fault: Fault | None) -> dict[str, Any]:
    return {
        "name": name,
        "entries": entries,
        "head": head,
        "first_bad": fault and fault.seq,
        "problem": fault and str(fault),
    }
