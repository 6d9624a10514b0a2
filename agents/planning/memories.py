"""What the athlete tells Soigneur to remember. If it bears on the plan, the plan is rebuilt."""

from collections.abc import Iterator
from contextlib import contextmanager

from agentlog.content import Origin
from agents import memory
from agents.models import Memory
from agents.planning import seasons
from agents.planning.inputs import wishes
from agents.planning.rules import weekday_wishes
from athletes.models import Athlete
from athletes.transactions import atomic_for
from training import plan

NOT_ACTED_ON = "It does not change your plan."
ABOUT_ONE_SPORT = (
    "It does not change your plan, because it names one sport and the plan has another. "
    "Without the sport, it would hold for all."
)


def add(
    athlete: Athlete,
    category: str,
    text: str,
    origin: Origin,
    source: Memory.Source = Memory.Source.ATHLETE,
) -> Memory:
    with _replanning(athlete, origin):
        return memory.add(athlete, category, text, origin, source)


def correct(athlete: Athlete, memory_id: int, text: str, origin: Origin) -> None:
    with _replanning(athlete, origin):
        memory.correct(athlete, memory_id, text, origin)


def forget(athlete: Athlete, memory_id: int, origin: Origin) -> None:
    with _replanning(athlete, origin):
        memory.forget(athlete, memory_id, origin)


def effect_of(athlete: Athlete, note: str) -> str:
    """In a sentence, whether and how a note of the athlete's own is acted on."""
    if limits := wishes.limits_in(athlete, note):
        return f"Soigneur plans {weekday_wishes.described(limits)}."
    return ABOUT_ONE_SPORT if weekday_wishes.read_wish(note) else NOT_ACTED_ON


@contextmanager
def _replanning(athlete: Athlete, origin: Origin) -> Iterator[None]:
    """In one transaction, so that a note which leaves no plan possible is refused whole."""
    with atomic_for(athlete, origin) as tx:
        before = wishes.weekday_limits(athlete)
        yield
        if wishes.weekday_limits(athlete) != before and plan.season_of(athlete):
            seasons.regenerate(tx, "memory")
