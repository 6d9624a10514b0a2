"""Sunday evening's graph, and the planner's steps in the morning's."""

from collections.abc import Callable

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from agents.graphs.base import Context, State
from agents.planning import repairs, seasons, selecting, way_back, weeks
from agents.readiness.graph import CallContext
from agents.readiness.inputs.lately import Lately


def weekly(review_week: Callable[..., None]) -> StateGraph[State, Context]:
    """Make sure that there is a plan ahead, set out its weeks, and review the last."""
    graph = StateGraph(State, context_schema=Context)
    graph.add_node("follow_season", plan_ahead).add_sequence([announce_weeks, review_week])
    graph.add_edge(START, "follow_season")
    graph.add_edge("follow_season", "announce_weeks")
    graph.add_edge("review_week", END)
    return graph


def plan_ahead(state: State, runtime: Runtime[Context]) -> None:
    athlete, origin = runtime.context.athlete, runtime.context.origin
    seasons.keep_up(Lately(athlete, athlete.day_at(origin.now)), origin)


def announce_weeks(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    weeks.announce(context.athlete, context.run.day, context.origin)


def wait_for_athlete(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    # The days after an illness have been laid out already, and a rebuild would write over them.
    if not ((back := context.receipt.snapshot.comeback) and "illness" in back.cause):
        seasons.wait_for_athlete(context.lately, context.origin)


def follow_season(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    seasons.keep_up(context.lately, context.origin)


def plan_way_back(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    way_back.plan_way_back(context.lately, context.receipt, context.origin)


def repair_week(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    repairs.review_week(context.lately, context.receipt, context.origin)


def select_workout(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    if not context.lately.away_since:
        selecting.confirm_todays(context.lately, context.receipt, context.origin)
