"""Which strength workout comes next."""

from training.library import Template, progression
from training.phases import Phase
from training.preferences import Preferences

FIRST_LIFTS = 4


def lift(
    liked: Preferences, phase: Phase, minutes: float, *, done: int, heavy_legs: bool, is_easy: bool
) -> Template | None:
    """`done` counts the lifts so far, and `heavy_legs` says whether the days around allow them."""
    offered = [
        each
        for each in progression("strength", "strength")
        if {each.key, each.kind}.isdisjoint(liked.disliked)
        and {*each.equipment} <= {*liked.equipment}
        and (heavy_legs or not each.heavy_legs)
    ]
    fitting = [each for each in offered if each.min_minutes <= minutes] or offered[:1]
    # Everyone learns the movements first, since fitness says nothing of skill with a bar.
    reached = fitting[: FIRST_LIFTS + done // 2]
    options = [each for each in reached if each.heavy_legs][-3:] or reached[-3:]
    return options[done % len(options)] if options else None
