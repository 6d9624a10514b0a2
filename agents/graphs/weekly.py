"""Sunday evening: make sure that there is a plan ahead, and set out its weeks."""

from langgraph.graph import END, START, StateGraph

from agents.graphs import nodes
from agents.graphs.nodes import Context, State


def build() -> StateGraph[State, Context]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_sequence(
        [("follow_season", nodes.follow_season), ("announce_weeks", nodes.announce_weeks)]
    )
    graph.add_edge(START, "follow_season")
    graph.add_edge("announce_weeks", END)
    return graph
