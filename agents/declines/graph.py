"""The morning's step for declines and escalations."""

from langgraph.runtime import Runtime

from agents.declines import escalations, following
from agents.graphs.base import State
from agents.readiness.graph import CallContext


def follow_decline(state: State, runtime: Runtime[CallContext]) -> None:
    """On the newest data and before any planning, so that no gate or fault there delays it."""
    context, newest = runtime.context, runtime.context.newest
    decline = following.follow(context.lately, newest, context.origin)
    escalations.review(context.lately, newest, decline, context.origin)
