"""The morning's step for a silence."""

from langgraph.runtime import Runtime

from agents.absence import asking
from agents.graphs.base import State
from agents.readiness.graph import CallContext


def notice_absence(state: State, runtime: Runtime[CallContext]) -> None:
    context = runtime.context
    asking.ask_if_silent(context.lately, context.receipt.snapshot, context.origin)
