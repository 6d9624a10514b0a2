"""Ability's steps in the morning's graph and in Sunday's."""

from langgraph.runtime import Runtime

from agents.ability import outlooks
from agents.graphs.base import Context, State


def forecast_workouts(state: State, runtime: Runtime[Context]) -> None:
    context = runtime.context
    outlooks.log_todays(context.athlete, context.run.day, context.origin)
