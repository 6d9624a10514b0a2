"""Which strength workout comes next."""

from collections.abc import Iterable

from training.library import TEMPLATES, Template, series
from training.phases import Phase
from training.preferences import Preferences

# Fitness says nothing of skill with a bar, so everyone begins light. These count lifts.
BODYWEIGHT_LIFTS, LIFTS_BEFORE_HEAVY = 3, 8
# Two or three weeks of each half of the body, before the sets and reps move on.
LIFTS_A_STAGE = 10

# Each has the best equipment first, and ends with one that needs none.
LEARNING = ("strength_bodyweight",)
GENERAL = ("strength_barbell", "strength_dumbbells", "strength_single_leg")
HEAVY = ("strength_barbell_heavy", "strength_legs_dumbbells", "strength_single_leg_heavy")
MAINTENANCE = (
    "strength_maintain_barbell",
    "strength_maintain_dumbbells",
    "strength_maintain_bodyweight",
)
UPPER = ("strength_upper_barbell", "strength_upper_dumbbells", "strength_upper_bodyweight")
LIGHT = ("strength_core", "strength_hips_band", *LEARNING)
EQUIPMENT = ("barbell", "dumbbells", "bodyweight")


def lift(
    liked: Preferences, phase: Phase, minutes: float, *, done: int, heavy_legs: bool, is_easy: bool
) -> Template | None:
    """`done` counts the lifts so far, and `heavy_legs` says whether the days around allow them."""
    wanted = (
        _in_support(phase, done, is_easy)
        if liked.endurance_sports
        else _split(liked, done, is_easy)
    )
    offered = [
        each
        for each in (*wanted, *_named(LIGHT))
        if {each.key, each.kind}.isdisjoint(liked.disliked)
        and {*each.equipment} <= {*liked.equipment}
        and (heavy_legs or not each.heavy_legs)
    ]
    fitting = (each for each in offered if each.min_minutes <= minutes)
    return next(fitting, min(offered, key=lambda each: each.min_minutes, default=None))


def _in_support(phase: Phase, done: int, is_easy: bool) -> list[Template]:
    """Of an endurance sport, best first. It grows through Base and Build, and then fades."""
    if done < BODYWEIGHT_LIFTS:
        return _named(LEARNING)
    if is_easy or phase not in ("base", "build"):
        # A newcomer has nothing to maintain, and no time to be sore from something new.
        return _named((*(MAINTENANCE if done >= LIFTS_BEFORE_HEAVY else ()), *LEARNING))
    is_heavy = done >= LIFTS_BEFORE_HEAVY
    # Where the legs must stay fresh, every other session still gives them light work.
    fresh = UPPER if done % 2 else LEARNING
    return _named((*(HEAVY if is_heavy else ()), *GENERAL, *fresh))


def _split(liked: Preferences, done: int, is_easy: bool) -> list[Template]:
    """Lower and upper body in turn. The stages come round again, with heavier weights."""
    halves = ("upper", "lower") if done % 2 else ("lower", "upper")
    found = [series(f"lift_{half}_{equipment}") for half in halves for equipment in EQUIPMENT]
    return [
        light if is_easy else stages[done // LIFTS_A_STAGE % len(stages)]
        for light, *stages in found
        # Every stage has the same exercises, so disliking one is disliking them all.
        if {each.key for each in (light, *stages)}.isdisjoint(liked.disliked)
    ]


def _named(keys: Iterable[str]) -> list[Template]:
    return [TEMPLATES[key] for key in keys]
