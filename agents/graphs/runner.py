"""Starting a graph for a job, or taking it up again where a dead worker left it."""

import datetime as dt
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import langsmith
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph, StateGraph

from agentlog.content import Origin
from agents.calendar.visit import visiting
from agents.graphs import audit, calendar, chat, checkpoints, debrief, morning, steps, weekly
from agents.graphs.nodes import Context, State
from agents.models import Run, Total
from athletes.models import Connection, Job

# An inherited variable would otherwise send every run to a third party.
langsmith.configure(enabled=False)

GRAPHS: dict[str, Callable[[], StateGraph[Any, Any]]] = {
    "calendar": calendar.build,
    "audit": audit.build,
    "morning": morning.build,
    "recheck": morning.build,
    "weekly": weekly.build,
    "debrief": debrief.build,
    "chat": chat.build,
}
CONTEXTS: dict[str, type[Context]] = {"debrief": debrief.Context, "chat": chat.Context}


def run_graph(job: Job, name: str, day: dt.date, origin: Origin) -> None:
    run, created = _run_of(job, name, day)
    if run.finished:
        return
    context = CONTEXTS.get(name, Context)(run, job.athlete, origin)
    saver = checkpoints.saver()
    config: RunnableConfig = {"configurable": {"thread_id": _thread(run)}}

    if not created and (run.day != day or run.inputs not in (None, context.read_inputs())):
        saver.delete_thread(_thread(run))
        run.day, run.iteration, run.inputs = day, run.iteration + 1, None
        run.save()
    resuming = not created and saver.get_tuple(config) is not None
    start: State | None = None if resuming else {"run": run.pk}
    with steps.recording(run):
        _compiled(name, saver).invoke(start, config, context=context, durability="sync")
    finish(run)


def run_calendar(job: Job, connection: Connection, origin: Origin) -> None:
    """Never resumed halfway: its input is the calendar, which may have changed unseen."""
    day = job.athlete.day_at(origin.now)
    run, _ = _run_of(job, "calendar", day)
    saver = checkpoints.saver()
    saver.delete_thread(_thread(run))
    config: RunnableConfig = {"configurable": {"thread_id": _thread(run)}}
    outcome = "failed"
    try:
        with steps.recording(run), visiting(connection, origin) as visit:
            _compiled("calendar", saver).invoke(
                {"run": run.pk}, config, context=visit, durability="sync"
            )
        outcome = "failed" if visit.failures else "ok"
    finally:
        Total.add("calendar_syncs", outcome)
    finish(run)


def forget_place(run: Run) -> None:
    checkpoints.saver().delete_thread(_thread(run))


def finish(run: Run) -> None:
    forget_place(run)
    run.finished, run.inputs, run.receipt = True, None, None
    run.save()


def _run_of(job: Job, graph: str, day: dt.date) -> tuple[Run, bool]:
    """And whether it is new. The athlete's lease keeps anyone else from making it meanwhile."""
    if hasattr(job, "run"):
        return job.run, False
    return Run.objects.create(job=job, graph=graph, day=day), True


def _thread(run: Run) -> str:
    return f"{run.job.athlete.chain_id}:{run.pk}"


@lru_cache(maxsize=16)
def _compiled(name: str, saver: BaseCheckpointSaver[Any]) -> CompiledStateGraph[Any, Any]:
    return steps.timed(GRAPHS[name]()).compile(checkpointer=saver)
