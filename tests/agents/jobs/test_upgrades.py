"""Runs that an earlier release left half done."""

from collections import Counter

import pytest
from langgraph.graph import START, StateGraph

from agents.graphs import checkpoints
from agents.graphs.base import State
from agents.jobs import graphs
from agents.readiness import graph as readiness
from tests.rider import kinds, now_is

STEPS = (
    *(readiness.fetch, readiness.weigh_signals, readiness.record_call),
    *(*graphs.MORNING.args, readiness.check_workouts),
)
NODES = {step.__name__: step for step in STEPS} | {
    "cap": readiness.record_caps,
    "adjust": readiness.adjust,
    "follow_up": readiness.follow_up,
}


def stopping_at(last):
    """The morning's graph of release 0.4.0, in which each step was a node."""

    def stop(state, runtime):
        NODES[last](state, runtime)
        raise KeyError

    def build():
        graph = StateGraph(State, context_schema=readiness.CallContext)
        return graph.add_sequence([*(NODES | {last: stop}).items()]).add_edge(START, "fetch")

    return build


@pytest.mark.parametrize("node", ["record_call", "follow_decline", "repair_week", "cap", "adjust"])
def test_a_morning_is_finished_though_its_graph_has_other_nodes_now(rider, monkeypatch, node):
    rider.use_mode("auto")
    workout = rider.plan("vo2max", 75)
    rider.slept_badly()
    before, job = len(rider.log()), rider.queue("morning")
    checkpoints.forget("")
    with monkeypatch.context() as patch:
        patch.setitem(graphs.GRAPHS, "morning", stopping_at(node))
        rider.work()
    assert list(checkpoints.saver().list(None))

    rider.clock.shift(60)
    rider.work()
    job.refresh_from_db()
    written = Counter(kinds(rider.log()[before:]))
    assert [written[kind] for kind in ("readiness", "load_adjustment", "workout_adaptation")] == [
        1
    ] * 3
    assert (job.state, now_is(workout)) == ("done", ("recovery", 45))
    assert not list(checkpoints.saver().list(None))
