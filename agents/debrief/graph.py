"""The debrief of one activity."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from pydantic import TypeAdapter

from agents.debrief import gathering, recording
from agents.debrief.notes import Note
from agents.debrief.rules import context as reviewed
from agents.debrief.rules.review import Review, review
from agents.graphs.base import Context, State, branch

INPUTS = TypeAdapter(reviewed.Context)
REVIEW = TypeAdapter(Review)


@dataclass(frozen=True)
class DebriefContext(Context):
    @property
    def activity_id(self) -> int:
        return int(self.run.job.payload["activity"])

    @cached_property
    def note(self) -> Note:
        inputs = INPUTS.validate_python(self.run.inputs)
        return Note(inputs, REVIEW.validate_python(self.run.receipt), self.athlete.units)

    def read_inputs(self) -> Any:
        activity = self.athlete.activities.filter(pk=self.activity_id).first()
        return activity and INPUTS.dump_python(gathering.context_of(activity), mode="json")

    def take_up(self) -> bool:
        return self.run.inputs in (None, self.read_inputs())


def pull_context(state: State, runtime: Runtime[DebriefContext]) -> State:
    run = runtime.context.run
    run.inputs = runtime.context.read_inputs()
    run.save(update_fields=["inputs"])
    return {"branch": "found" if run.inputs else "deleted"}


def compare(state: State, runtime: Runtime[DebriefContext]) -> None:
    run = runtime.context.run
    run.receipt = REVIEW.dump_python(review(INPUTS.validate_python(run.inputs)), mode="json")
    run.save(update_fields=["receipt"])


def write_note(state: State, runtime: Runtime[DebriefContext]) -> None:
    context = runtime.context
    recording.record(context.athlete, context.activity_id, context.note, context.origin)


def update_memory(state: State, runtime: Runtime[DebriefContext]) -> None:
    context = runtime.context
    recording.learn(context.athlete, context.activity_id, context.note, context.origin)


def build() -> StateGraph[State, DebriefContext]:
    graph = StateGraph(State, context_schema=DebriefContext)
    graph.add_node(pull_context)
    graph.add_sequence([compare, write_note, update_memory])

    graph.add_edge(START, "pull_context")
    graph.add_conditional_edges("pull_context", branch, {"found": "compare", "deleted": END})
    graph.add_edge("update_memory", END)
    return graph
