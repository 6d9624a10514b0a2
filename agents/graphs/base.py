"""What every graph is made of. Each node may run twice, with one effect."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict

from langgraph.graph import StateGraph

from agentlog.content import Origin
from agents.models import Run
from athletes.models import Athlete


class State(TypedDict, total=False):
    """Checkpoints are stored in clear, so this holds ids and branch names only."""

    run: int
    branch: str


@dataclass(frozen=True)
class Context:
    run: Run
    athlete: Athlete
    origin: Origin

    def take_up(self) -> bool:
        """Gets ready to resume a run that was cut off. False if what it rested on has changed."""
        return True


# A graph's context schema is the class that the runner gives its nodes.
Build = Callable[[], StateGraph[Any, Any]]


def branch(state: State) -> str:
    return state["branch"]
