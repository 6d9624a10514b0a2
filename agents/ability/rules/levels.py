"""A level for each sport and kind: the difficulty that the athlete would find hard, and finish."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from training.library import progression
from training.library.difficulty import HIGHEST, LOWEST, difficulty
from training.metrics.workouts import KINDS
from training.prescribing import prescribe

# Raise it whenever the same history could give other levels.
LEVELS_VERSION = 1

# "done" is all that is known of a session that nobody rated and that went as written.
Went = Literal["easy", "moderate", "done", "hard", "very_hard", "failed"]
Outlook = Literal["comfortable", "stretch", "unlikely"]
Levels = dict[str, dict[str, float]]

# How far above a workout's difficulty each puts the athlete.
ABOVE: dict[Went, float] = {
    "easy": 2.8,
    "moderate": 1.0,
    "done": 0.5,
    "hard": 0.0,
    "very_hard": -1.2,
    "failed": -3.0,
}
LEVELLED = ("endurance", "long", *(k for k in KINDS if KINDS[k].hard and k not in ("test", "race")))
MAY_LOWER = ("hard", "very_hard", "failed")
# The share of the way there that a level goes, and the share of that which related kinds go.
UP, DOWN, RELATED = 0.9, 0.9, 0.5
COMFORTABLE, STRETCH = 0.5, 2.0
# With the right threshold, few fail below this difficulty, and few are above that level.
SURELY_POSSIBLE, SURELY_HARD, THRESHOLD_STEP = 6.0, 7.5, 0.05


@dataclass(frozen=True)
class Result:
    date: dt.date
    sport: str
    kind: str
    difficulty: float
    went: Went
    # A bad night, an illness or a lack of time says nothing of ability.
    is_excused: bool = False
    name: str = ""
    workout: int | None = None


@dataclass(frozen=True)
class Adjustment:
    """A new threshold makes the same workout another difficulty, and time off makes levels fade."""

    date: dt.date
    sport: str
    cause: Literal["threshold", "time_off"]
    by_kind: dict[str, float]


Event = Result | Adjustment


def levels_after(history: Sequence[Event]) -> Levels:
    """`history` is in order."""
    levels: Levels = {}
    for event in history:
        own = levels.setdefault(event.sport, {})
        if isinstance(event, Result):
            _learn(own, event)
        else:
            own.update({kind: own[kind] + by for kind, by in event.by_kind.items() if kind in own})
        own.update({kind: min(max(level, LOWEST), HIGHEST) for kind, level in own.items()})
    return {
        sport: {kind: round(level, 1) for kind, level in sorted(own.items())}
        for sport, own in sorted(levels.items())
        if own
    }


def level_in(levels: dict[str, float], kind: str) -> float | None:
    """Of one sport. A hard kind that has not been tried yet starts a little below the others."""
    related = [level for other, level in levels.items() if KINDS[other].hard and KINDS[kind].hard]
    return levels.get(kind, max(fmean(related) - 1, LOWEST) if related else None)


def is_telling(event: Event) -> bool:
    """Whether it shows anything that the plan's own progression does not assume."""
    if isinstance(event, Adjustment):
        return True
    return KINDS[event.kind].hard and event.went != "done" and not event.is_excused


def outlook(points: float, level: float) -> Outlook:
    above = round(points - level, 1)
    return "comfortable" if above <= COMFORTABLE else "stretch" if above <= STRETCH else "unlikely"


def threshold_shown(history: Sequence[Event], sport: str) -> tuple[float, list[Result]] | None:
    """As a share of the present one, with the sessions that show it. No level can mend these."""
    since: list[Result] = []
    for event in (each for each in history if each.sport == sport):
        if isinstance(event, Adjustment):
            since = [] if event.cause == "threshold" else since
        # Tempo may well feel easy, and a sprint is done by feel.
        elif 4 <= KINDS[event.kind].zone <= 6 and not event.is_excused:
            since.append(event)
    failed = [r for r in since[-4:] if r.went == "failed" and r.difficulty <= SURELY_POSSIBLE]
    if len(failed) > 1 and since[-1] in failed:
        return 1 - THRESHOLD_STEP, failed
    easy = [
        each
        for each in since[-3:]
        if each.went in ("easy", "moderate") and each.difficulty + ABOVE[each.went] >= SURELY_HARD
    ]
    is_clear = len(easy) > 1 and since[-1] in easy and any(each.went == "easy" for each in easy)
    return (1 + THRESHOLD_STEP, easy) if is_clear and not failed else None


def shift_for(sport: str, ratio: float) -> dict[str, float]:
    """What keeps a level at the same effort, once targets are worked out from a new threshold."""
    shifts = {}
    for kind in LEVELLED:
        if KINDS[kind].hard and (templates := progression(sport, kind)):
            hardest = prescribe(templates[-1], templates[-1].max_minutes)
            # Always upwards, since a much lower effort would fall out of its kind.
            up = (difficulty(hardest, max(ratio, 1 / ratio)) or 0) - (difficulty(hardest) or 0)
            shifts[kind] = round(-up if ratio > 1 else up, 1)
    return shifts


def _learn(levels: dict[str, float], result: Result) -> None:
    known, shown = level_in(levels, result.kind), result.difficulty + ABOVE[result.went]
    if result.went == "failed" and result.is_excused:
        return
    if known is None:
        levels[result.kind] = max(shown, result.difficulty) if result.is_excused else shown
        return
    move = 0.0
    if shown > known and result.went != "failed":
        move = UP * (shown - known)
    elif result.went in MAY_LOWER and not result.is_excused:
        move = DOWN * min(shown - known, 0)
    if KINDS[result.kind].hard and result.went != "done":
        for kind in (each for each in levels if KINDS[each].hard):
            levels[kind] += RELATED * move
    levels[result.kind] = known + move
