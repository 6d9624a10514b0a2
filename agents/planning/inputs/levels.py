"""The levels that `agents.ability` last logged, for what lies below it."""

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from athletes.models import Athlete


def logged_levels(athlete: Athlete) -> dict[str, dict[str, float]]:
    entries = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, kind=Kind.LEVEL)
    return levels_in(entries.select_related("stored").order_by("-seq").first())


def levels_in(entry: AgentLogEntry | None) -> dict[str, dict[str, float]]:
    return read(entry, OWNER).outcome.get("levels", {}) if entry else {}
