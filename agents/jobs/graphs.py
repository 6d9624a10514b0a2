"""Each graph by its stored name. LangGraph is slow to import, so only a job imports this."""

from functools import partial

from agents.chat import graph as chat
from agents.debrief import graph as debrief
from agents.declines import graph as declines
from agents.graphs.base import Build
from agents.planning import graph as weekly
from agents.readiness import graph

MORNING = partial(
    graph.morning,
    declines.follow_decline,
    weekly.follow_season,
    weekly.repair_week,
    weekly.select_workout,
)
GRAPHS: dict[str, Build] = {
    "morning": MORNING,
    "recheck": MORNING,
    "audit": graph.audit,
    "weekly": weekly.weekly,
    "debrief": debrief.build,
    "chat": chat.build,
}
