"""Ability's steps in the morning's graph and in Sunday's."""

from langgraph.runtime import Runtime

from agents.ability import outlooks
from agents.graphs.base import State
from agents.readiness.graph import CallContext


def forecast_workouts(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    outlooks.log_todays(context.lately, context.origin)
