"""The morning call: GO, MODIFY or REST. A re-check is the same graph, run again."""

from langgraph.graph import END, START, StateGraph

from agents.graphs import nodes
from agents.graphs.nodes import Context, State


def build() -> StateGraph[State, Context]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_sequence(
        [
            ("fetch", nodes.fetch),
            ("weigh_signals", nodes.analyse),
            ("record_call", nodes.record_call),
            ("follow_season", nodes.follow_season),
            ("repair_week", nodes.repair_week),
            ("select_workout", nodes.select_workout),
            ("check_workouts", nodes.check_workouts),
        ]
    )
    graph.add_sequence(
        [("cap", nodes.record_caps), ("adjust", nodes.adjust), ("follow_up", nodes.follow_up)]
    )

    graph.add_edge(START, "fetch")
    graph.add_conditional_edges(
        "check_workouts", nodes.branch, {"cap": "cap", "restore": "adjust", "approve": "follow_up"}
    )
    graph.add_edge("follow_up", END)
    return graph
