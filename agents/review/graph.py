"""The review's step in Sunday evening's graph."""

from langgraph.runtime import Runtime

from agents.graphs.base import Context, State
from agents.review import sundays


def review_week(state: State, runtime: Runtime[Context]) -> None:
    sundays.write_review(runtime.context.athlete, runtime.context.origin)
