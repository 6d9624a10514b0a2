"""The evening audit: is tomorrow's workout still a good idea?"""

from langgraph.graph import END, START, StateGraph

from agents.graphs import nodes
from agents.graphs.nodes import Context, State


def build() -> StateGraph[State, Context]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_sequence(
        [
            ("fetch", nodes.fetch),
            ("analyse_fatigue", nodes.analyse),
            ("check_next_workout", nodes.check_workouts),
        ]
    )
    graph.add_sequence([("explain", nodes.record_audit), ("adjust", nodes.adjust)])
    graph.add_node("approve", nodes.record_audit)

    graph.add_edge(START, "fetch")
    graph.add_conditional_edges(
        "check_next_workout",
        nodes.branch,
        {"cap": "explain", "restore": "explain", "approve": "approve"},
    )
    graph.add_edge("adjust", END)
    graph.add_edge("approve", END)
    return graph
