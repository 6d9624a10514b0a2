"""How to spend the effort over each leg of a race. All of it is coaching convention."""

import math
from dataclasses import dataclass

from training.events.pacing import Course, TimedLeg, pace_on_hills
from training.sports import CYCLING, RUNNING, SWIMMING

# Metres of climbing for each kilometre, from which hills get their own targets.
HILLY = 8
SPLIT_EVERY = (1, 2, 5, 10, 20, 25, 50, 100)


@dataclass(frozen=True)
class Part:
    label: str
    advice: str
    # Of threshold power or speed.
    low: float
    high: float
    # What the slope does to the pace at that effort.
    slower: float = 1
    # No figure should hold the athlete back.
    by_feel: bool = False


ALL_OUT = Part("Finish", "Everything that is left.", 1.5, 2, by_feel=True)
IN_A_BUNCH = (
    Part("In the bunch", "Stay in the front third, out of the wind.", 0.6, 0.8),
    Part("Surges", "Out of corners and to close gaps. Spend few of these.", 1.2, 1.5),
    Part("In a break", "Short, even turns.", 0.92, 1.05),
    ALL_OUT,
)
AMONG_OTHERS = {
    SWIMMING: "Start calmly, and find feet to follow.",
    CYCLING: "Steady, with no surges. Do most of your eating here.",
    RUNNING: "Take the first minutes slower than feels right.",
}


def parts_of(course: Course, leg: TimedLeg) -> tuple[Part, ...]:
    def part(label: str, advice: str, low: float, high: float, slower: float = 1) -> Part:
        return Part(label, advice, low * leg.effort, high * leg.effort, slower)

    if course.is_bunch:
        return IN_A_BUNCH
    # A change of power moves a rider's speed by about a third as much.
    margin = 0.04 if leg.sport == CYCLING else 0.02
    start = part("Start", "The first tenth should feel too easy.", 1 - margin, 1)
    if course.is_uphill:
        middle = part("Climb", "More on the ramps, and no rest where it eases.", 0.98, 1.04)
        return start, middle, ALL_OUT

    is_hilly, is_alone = leg.climbing_m >= HILLY * leg.km, len(course.usual) == 1
    advice = "Hold it evenly." if is_alone else AMONG_OTHERS[leg.sport]
    steady = part("Level ground" if is_hilly else "Steady", advice, 1 - margin / 2, 1 + margin / 2)
    parts = [steady]
    if is_hilly and leg.sport == CYCLING:
        parts = [part(steady.label, advice, 0.9, 1), part("Climbs", "Rest going down.", 1.02, 1.1)]
    elif is_hilly:
        up, down = pace_on_hills(0.05)
        parts.append(part("Up 5%", "Keep the effort. Walk what is far steeper.", 0.98, 1.02, up))
        parts.append(part("Down 5%", "Quick, light steps.", 0.98, 1.02, down))
    finish = part("Finish", "Lift it in the last fifth only if you can.", 1, 1 + margin)
    return (start, *parts, finish) if is_alone else tuple(parts)


def split_marks(distance: float, most: int) -> list[float]:
    """Round distances in the unit given, and then the finish."""
    step = next((each for each in SPLIT_EVERY if distance / each <= most), SPLIT_EVERY[-1])
    return [*range(step, math.ceil(distance - 0.05), step), distance]
