"""The time zones that an account has had, as its log tells."""

import datetime as dt

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from athletes.models import Athlete

# As `athletes.profile` logs a change.
LABEL, ARROW = "Time zone", " → "


def is_place(zone: str) -> bool:
    return "/" in zone and not zone.startswith("Etc/")


def former_zones(athlete: Athlete) -> dict[str, dt.datetime]:
    """The places that the account's clock has been moved from, and when last. Newest first."""
    entries = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, kind=Kind.SETTINGS)
    left: dict[str, dt.datetime] = {}
    for entry in entries.select_related("stored").order_by("-seq"):
        for fact in read(entry, OWNER).content.seen:
            if fact.label == LABEL and is_place(before := str(fact.value).partition(ARROW)[0]):
                left.setdefault(before, entry.at)
    return left
