"""Timing a run and its nodes, for the operator's pages and for traces."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.utils import timezone
from langgraph.graph.state import StateGraph
from langgraph.runtime import Runtime

from agents.graphs.base import State
from agents.models import Run
from config import logs, tracing

logger = logging.getLogger(__name__)

RUNNING: ContextVar[Run] = ContextVar("running")
# Which of these ran would give the verdict away, so the operator sees them as one step.
AFTER_THE_VERDICT = frozenset(
    {"record_caps", "adjust", "follow_up", "follow_up_unless_adjusting", "explain", "approve"}
)
TOGETHER = "act_on_call"


class Steps:
    """One node for several steps, each timed by itself. A checkpoint costs more than most steps."""

    def __init__(self, *steps: Callable[..., Any]) -> None:
        self.steps = [_timed(step.__name__, step) for step in steps]

    def __call__(self, state: State, runtime: Runtime[Any]) -> State:
        update = State()
        for step in self.steps:
            update |= step(state | update, runtime) or State()
        return update


def timed(graph: StateGraph[Any, Any]) -> StateGraph[Any, Any]:
    """Wraps each node's function. A callback handler would cost more, and could hold no span."""
    for name, node in graph.nodes.items():
        runnable: Any = node.runnable
        if not isinstance(runnable.func, Steps):
            runnable.func = _timed(name, runnable.func)
    return graph


@contextmanager
def recording(run: Run) -> Iterator[None]:
    """It costs no query: the record goes into the save that finishes the run."""
    run.started_at, run.steps, run.failure = timezone.now(), [], ""
    began, outer = time.monotonic(), RUNNING.set(run)
    with logs.within(run_id=run.pk), tracing.span(f"run {run.graph}", run_id=run.pk):
        try:
            yield
        except Exception as problem:
            run.failure = type(problem).__name__[:100]
            raise
        finally:
            RUNNING.reset(outer)
            run.duration_ms = round(1000 * (time.monotonic() - began))
            ending = f"failed ({run.failure})" if run.failure else "finished"
            logger.info("The %s run %s in %s ms.", run.graph, ending, run.duration_ms)
            if run.failure:
                fields = ("started_at", "duration_ms", "steps", "failure")
                Run.objects.filter(pk=run.pk).update(**{f: getattr(run, f) for f in fields})


def _timed(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    def node(*arguments: Any, **injected: Any) -> Any:
        began = time.monotonic()
        try:
            with tracing.span(f"node {name}"):
                return function(*arguments, **injected)
        finally:
            _add(RUNNING.get().steps, name, 1000 * (time.monotonic() - began))

    return node


def _add(steps: list[list[Any]], name: str, milliseconds: float) -> None:
    if name in AFTER_THE_VERDICT:
        name = TOGETHER
        if steps and steps[-1][0] == TOGETHER:
            milliseconds += steps.pop()[1]
    steps.append([name, round(milliseconds, 1)])
