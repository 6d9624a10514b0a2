"""The library's interval workouts with other counts and lengths, for steps finer than its own."""

import math
import re
from dataclasses import replace
from functools import cache, lru_cache

from training.library import by_feel
from training.library.catalogue import TEMPLATES, Template, progression
from training.library.intervals import Intervals, Repeat
from training.library.pacing import find_paced
from training.library.steps import Session, Step, duration

# Plans store a variation's key, which says how to make it again: "ride_tempo_3x8+4x600".
KEY = re.compile(r"(\w+)\+([1-9]\d?)x([1-9]\d{0,3})")
# Those that a coach would write.
LENGTHS = (30, 45, *(60 * n for n in (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 25, 30, 35, 40)), 90)


def find(key: str) -> Template | None:
    """A library workout, or whatever else a key says how to make."""
    if "+" not in key:
        return TEMPLATES.get(key)
    if match := by_feel.KEY.fullmatch(key):
        return by_feel.template(match[1], match[2], int(match[3]))
    if not (match := KEY.fullmatch(key)):
        return find_paced(key)
    base = TEMPLATES.get(match[1])
    return _varied(base, int(match[2]), int(match[3])) if base and _work_of(base) else None


@cache
def with_variations(sport: str, kind: str) -> tuple[Template, ...]:
    bases = {each: work for each in progression(sport, kind) if (work := _work_of(each))}
    found = {each.name: each for each in progression(sport, kind)}
    for base, work in bases.items():
        assert isinstance(base.recipe, Intervals)
        count = len(base.recipe.repeats)
        # An effort belongs to its length, so a length goes to the workout that is nearest to it.
        for seconds in (work.seconds,) if work.by_feel else sorted({*LENGTHS, work.seconds}):
            gaps = [abs(math.log(seconds / each.seconds)) for each in (work, *bases.values())]
            if gaps[0] == min(gaps) <= math.log(1.5):
                for repeats in range(max(2, count - 3), count + 3):
                    varied = _varied(base, repeats, seconds)
                    found.setdefault(varied.name, varied)
    return tuple(found.values())


def _work_of(template: Template) -> Step | None:
    """Its one step of work, if it is nothing but that step and one recovery, over and over."""
    recipe = template.recipe
    if not isinstance(recipe, Intervals) or len(set(recipe.repeats[1:])) != 1:
        return None
    first, later = recipe.repeats[:2]
    return first.work[0] if first.work == later.work and len(first.work) == 1 else None


@cache
def _varied(base: Template, count: int, seconds: int) -> Template:
    recipe, work = base.recipe, _work_of(base)
    assert isinstance(recipe, Intervals) and work
    steps, rest = (work.lasting(seconds),), recipe.repeats[1].recovery_before
    repeats = (Repeat((), steps), *[Repeat(rest, steps)] * (count - 1))
    whole = duration((recipe.warmup, recipe.cooldown, *(s for r in repeats for s in r.steps)))
    minutes = 5 * math.ceil(whole / 300)
    length = f"{seconds} s" if seconds % 60 else f"{seconds // 60} min"
    return replace(
        base,
        key=f"{base.key}+{count}x{seconds}",
        name=f"{re.split(r' [0-9]', base.name)[0]} {count} × {length}",
        min_minutes=minutes,
        max_minutes=max(minutes, base.max_minutes + minutes - base.min_minutes),
        recipe=replace(recipe, repeats=repeats),
    )


@lru_cache(maxsize=8192)
def session(key: str, minutes: int) -> Session:
    """The workout, fitted to last exactly this long."""
    if minutes < 1:
        raise ValueError("A session lasts at least a minute.")
    if not (template := find(key)):
        raise KeyError(key)
    return template.fitted(minutes)
