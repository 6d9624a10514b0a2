"""One turn of chat: think, act and think again, until there is an answer to check."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone
from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from agentlog.content import Actor, Origin
from agents.chat.exchange import Exchange
from agents.graphs.base import Context, State, branch

STEPS = ("think", "act", "check")


@dataclass(frozen=True)
class ChatContext(Context):
    """It has no inputs to compare: the turn holds its own place, and each tool reads afresh."""

    @cached_property
    def exchange(self) -> Exchange:
        return Exchange(self.athlete.turns.get(pk=self.run.job.key), self.origin)


def _node(step: str) -> Callable[..., State]:
    def run(state: State, runtime: Runtime[ChatContext]) -> State:
        context, exchange = runtime.context, runtime.context.exchange
        # The model only relays what the athlete asked for, and may have taken minutes to.
        exchange.origin = Origin(Actor("athlete", context.athlete.pk), "chat", timezone.now())
        # A step that was saved just before a crash is ahead of the checkpoint.
        if exchange.next_step == step:
            getattr(exchange, step)()
        return {"branch": exchange.next_step}

    return run


def build() -> StateGraph[State, ChatContext]:
    graph = StateGraph(State, context_schema=ChatContext)
    for step in STEPS:
        graph.add_node(step, _node(step))
        graph.add_conditional_edges(step, branch, {**{to: to for to in STEPS}, "end": END})
    graph.add_edge(START, "think")
    return graph
