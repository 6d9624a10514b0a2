import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.ability import estimates_entries, level_entries, predictions_log
from agents.operations.settings import SetThreshold
from agents.readiness.current import CALL_KINDS
from agents.readiness.rules import receipts
from athletes.models import Athlete
from athletes.ownership import in_batches
from ops.management import base


class Command(base.Command):
    help = (
        "Make each of an athlete's calls, levels, estimates and predictions again from its receipt."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def run(self, options: Namespace) -> None:
        athlete = base.find_athlete(options.name)
        kinds = (*CALL_KINDS, Kind.SHADOW_CALL, Kind.LEVEL)
        calls = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, kind__in=kinds)
        counts = {"replayed": 0, "same": 0, "differs": 0, "older_rules": 0}
        for entry in in_batches(calls.select_related("stored").order_by("seq")):
            reading = read(entry, OWNER)
            if not reading.content.receipt:
                self.warn(f"Entry {entry.seq} has no receipt to replay. {reading.summary}")
                continue
            is_level, content = entry.kind == Kind.LEVEL, reading.content
            result = level_entries.replay(content) if is_level else receipts.replay(content.receipt)
            counts["replayed"] += 1
            counts[result] += 1
            if result == "differs":
                self.warn(f"Entry {entry.seq} is decided differently now, under the same rules.")
            elif result == "older_rules" and not is_level:
                self._say_what_changed(entry.seq, receipts.from_json(reading.content.receipt))
        for seq, outcome in _estimates_and_predictions(athlete):
            counts["replayed"] += 1
            counts[outcome] += 1
            if outcome == "differs":
                self.warn(f"Entry {seq} is worked out differently now.")

        line = (
            "{replayed} replayed: {same} same, {differs} different, {older_rules} by older rules."
        )
        self.emit(counts, [line.format(**counts)])
        if counts["differs"]:
            sys.exit(1)

    def _say_what_changed(self, seq: int, receipt: receipts.Receipt) -> None:
        was, now = receipt.decision.verdict, receipts.issue(receipt.inputs).decision.verdict
        if now != was:
            version = receipt.rules_version
            self.warn(f"Entry {seq} was {was} by rules version {version}, and would now be {now}.")


def _estimates_and_predictions(athlete: Athlete) -> Iterator[tuple[int, str]]:
    for action in athlete.agent_actions.filter(operation=SetThreshold.key).order_by("pk"):
        if "training" in (receipt := read(action.entry, OWNER).content.receipt):
            yield action.entry.seq, estimates_entries.replay(receipt)
    for entry in predictions_log.entries_of(athlete):
        if receipt := read(entry, OWNER).content.receipt:
            yield entry.seq, predictions_log.replay(receipt)
