"""Each graph by its stored name. LangGraph is slow to import, so only a job imports this."""

from functools import partial

from agents.ability import graph as ability
from agents.absence import graph as absence
from agents.chat import graph as chat
from agents.debrief import graph as debrief
from agents.declines import graph as declines
from agents.graphs.base import Build
from agents.planning import graph as planning
from agents.readiness import graph as readiness
from agents.review import graph as review

MORNING = partial(
    readiness.morning,
    declines.follow_decline,
    absence.notice_absence,
    planning.wait_for_athlete,
    planning.follow_season,
    planning.plan_way_back,
    planning.repair_week,
    planning.select_workout,
    ability.forecast_workouts,
)
GRAPHS: dict[str, Build] = {
    "morning": MORNING,
    "recheck": MORNING,
    "audit": readiness.audit,
    "weekly": partial(planning.weekly, review.review_week),
    "debrief": debrief.build,
    "chat": chat.build,
}
