"""Starting a graph for a job, or taking it up again where a dead worker left it."""

import datetime as dt
from functools import lru_cache
from typing import Any

import langsmith
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph.state import CompiledStateGraph

from agentlog.content import Origin
from agents.graphs import checkpoints, timing
from agents.graphs.base import Build, Context, State
from agents.models import Run
from athletes.models import Job

# An inherited variable would otherwise send every run to a third party.
langsmith.configure(enabled=False)


def run_graph(job: Job, name: str, build: Build, day: dt.date, origin: Origin) -> Any:
    """Returns the context that its nodes were given, with whatever they have read."""
    run, created = run_of(job, name, day)
    schema: Any = _compiled(build, checkpoints.saver()).context_schema
    context: Context = schema(run, job.athlete, origin)
    if run.finished:
        return context

    if not created and (run.day != day or not context.take_up()):
        forget_place(run)
        run.day, run.iteration, run.inputs = day, run.iteration + 1, None
        run.save()
    with timing.recording(run):
        invoke(run, build, context, resume=not created and _has_a_place(run, build))
    finish(run)
    return context


def invoke(run: Run, build: Build, context: object, *, resume: bool = False) -> None:
    graph, start = _compiled(build, checkpoints.saver()), None if resume else State(run=run.pk)
    graph.invoke(start, _config(run), context=context, durability="sync")


def forget_place(run: Run) -> None:
    checkpoints.saver().delete_thread(_thread(run))


def finish(run: Run) -> None:
    forget_place(run)
    run.finished, run.inputs, run.receipt = True, None, None
    run.save()


def run_of(job: Job, graph: str, day: dt.date) -> tuple[Run, bool]:
    """And whether it is new. The athlete's lease keeps anyone else from making it meanwhile."""
    if hasattr(job, "run"):
        return job.run, False
    return Run.objects.create(job=job, graph=graph, day=day), True


def _has_a_place(run: Run, build: Build) -> bool:
    """Not if the graph then had other nodes. LangGraph would take the run to be over."""
    saver = checkpoints.saver()
    if not (saved := saver.get_tuple(_config(run))):
        return False
    used = {
        *saved.checkpoint["channel_versions"],
        *(name for _, name, _ in saved.pending_writes or ()),
    }
    if any(name.startswith("branch:") for name in used - {*_compiled(build, saver).channels}):
        forget_place(run)
        return False
    return True


def _config(run: Run) -> RunnableConfig:
    return {"configurable": {"thread_id": _thread(run)}}


def _thread(run: Run) -> str:
    return f"{run.job.athlete.chain_id}:{run.pk}"


@lru_cache(maxsize=16)
def _compiled(build: Build, saver: BaseCheckpointSaver[Any]) -> CompiledStateGraph[Any, Any]:
    return timing.timed(build()).compile(checkpointer=saver)
