"""Keeping the calendar and the plan in step, one workout at a time."""

from collections.abc import Hashable

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from agentlog.content import Origin
from agents.graphs import base, runner, timing
from agents.models import Total
from agents.planning import conflicts
from agents.services import busy
from agents.services.google import following, log_entries, survey, writing
from agents.services.google.client import Overtaken
from agents.services.google.sync_run import SyncRun
from athletes.clients.errors import Failed
from athletes.models import Connection, Job

# For each workout. A write and a move take two, and the rest allow for edits made meanwhile.
MOST_WRITES = 5


class State(base.State, total=False):
    # Workouts' ids. The first is in hand.
    todo: list[int]
    writes: int


def run(job: Job, connection: Connection, origin: Origin) -> None:
    """Never resumed halfway: its input is the calendar, which may have changed unseen."""
    record, _ = runner.run_of(job, "calendar", job.athlete.day_at(origin.now))
    runner.forget_place(record)
    sync, outcome = SyncRun(connection, origin), "failed"
    try:
        with timing.recording(record):
            runner.invoke(record, build, sync)
        outcome = "failed" if sync.failures else "ok"
    finally:
        Total.add("calendar_syncs", outcome)
    runner.finish(record)


def read_calendar(state: State, runtime: Runtime[SyncRun]) -> State:
    survey.read_calendar(runtime.context)
    return _go_on_with(survey.needing_attention(runtime.context))


def find_event(state: State, runtime: Runtime[SyncRun]) -> None:
    sync, workout_id = runtime.context, state["todo"][0]
    following.read_event(sync, workout_id, afresh=state["branch"] in ("overtaken", "moved"))
    following.adopt_a_block(sync, workout_id)


def write(state: State, runtime: Runtime[SyncRun]) -> State:
    sync, workout_id = runtime.context, state["todo"][0]
    if state["writes"] == MOST_WRITES:
        sync.failures[workout_id] = "The event did not stay as it was written."
    try:
        wrote = workout_id not in sync.failures and writing.write_event(sync, workout_id)
    except Overtaken:
        return {"writes": state["writes"] + 1, "branch": "overtaken"}
    except Failed as problem:
        sync.failures[workout_id], wrote = str(problem), False
    return {"writes": state["writes"] + wrote, "branch": "written"}


def detect_conflict(state: State, runtime: Runtime[SyncRun]) -> State:
    sync, workout_id = runtime.context, state["todo"][0]
    clashes = conflicts.needs_attention(sync.link(workout_id).workout, sync.origin.now)
    return {"branch": "conflict" if clashes else "clear"}


def find_slot(state: State, runtime: Runtime[SyncRun]) -> State:
    sync, workout_id = runtime.context, state["todo"][0]
    ask_first = busy.must_ask(sync.link(workout_id).workout, sync.connection)
    moved = conflicts.resolve(sync.athlete, workout_id, sync.origin, ask_first=ask_first)
    return {"branch": "moved" if moved else "told"}


def verify(state: State, runtime: Runtime[SyncRun]) -> State:
    sync, workout_id = runtime.context, state["todo"][0]
    if state["writes"] and workout_id not in sync.failures:
        following.read_event(sync, workout_id, afresh=True)
        if sync.may_write and survey.is_out_of_date(sync.link(workout_id), sync.today):
            return {"branch": "differs"}
    return _go_on_with(state["todo"][1:])


def notify(state: State, runtime: Runtime[SyncRun]) -> None:
    sync = runtime.context
    log_entries.record_writes(sync.athlete, sync.origin)
    log_entries.report_held_back(sync.athlete, sync.held_back, sync.origin)
    log_entries.report_failures(sync.athlete, sync.failures, sync.origin)
    log_entries.note_status(sync)


def _go_on_with(todo: list[int]) -> State:
    return {"todo": todo, "writes": 0, "branch": "next" if todo else "done"}


def build() -> StateGraph[State, SyncRun]:
    graph = StateGraph(State, context_schema=SyncRun)
    for node in (read_calendar, find_event, write, detect_conflict, find_slot, verify, notify):
        graph.add_node(node)

    graph.add_edge(START, "read_calendar")
    graph.add_edge("find_event", "write")
    branches: dict[str, dict[Hashable, str]] = {
        "read_calendar": {"next": "find_event", "done": "notify"},
        "write": {"written": "detect_conflict", "overtaken": "find_event"},
        "detect_conflict": {"conflict": "find_slot", "clear": "verify"},
        "find_slot": {"moved": "find_event", "told": "verify"},
        "verify": {"differs": "find_event", "next": "find_event", "done": "notify"},
    }
    for source, targets in branches.items():
        graph.add_conditional_edges(source, base.branch, targets)
    graph.add_edge("notify", END)
    return graph
