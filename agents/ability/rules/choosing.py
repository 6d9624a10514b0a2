"""Choosing the coming hard workouts again, harder or easier, to suit the athlete's levels."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from agents.ability.rules.levels import Levels, level_in
from agents.readiness.rules.policy import Policy
from training.dates import DAY
from training.library import Template, paced_like
from training.library.difficulty import HIGHEST, difficulty
from training.library.variations import with_variations
from training.metrics import fitness
from training.metrics.workouts import Prescription
from training.pairing.intervals import is_work
from training.preferences import Preferences
from training.prescribing import prescribe, series_of
from training.sports import HIGH_IMPACT

# Far enough for Sunday evening to cover the whole of next week.
AHEAD = dt.timedelta(7)
# What each further session of a kind adds, and how far from its aim a workout is left alone.
PROGRESS, CLOSE_ENOUGH = 0.2, 0.75
# In points of difficulty: what it costs to change the family, and to change the length by an hour.
OTHER_FAMILY, AN_HOUR = 0.25, 1.2
# For someone who fades, the cost of repeats twice as long.
LONGER_REPEATS = 0.6
MOST_EXTRA_MINUTES = 20
# Someone who is this far above all that their time can hold of a steady kind moves up a kind.
NEXT_KIND, OUTGROWN = {"tempo": "sweet_spot", "sweet_spot": "threshold"}, 1.5


@dataclass(frozen=True)
class Coming:
    id: int
    date: dt.date
    workout: Prescription
    free_minutes: int
    # False in an easy week, and while the athlete is holding back.
    may_be_harder: bool = True


@dataclass(frozen=True)
class Choice:
    """All that choosing reads."""

    coming: Sequence[Coming]
    levels: Levels
    # The last eight days or more, ending with today, and what is planned after it by day.
    curve: Sequence[fitness.Day]
    planned_loads: Mapping[dt.date, float]
    policy: Policy
    preferences: Preferences
    habits: frozenset[str] = frozenset()


def choose(choice: Choice) -> dict[int, Prescription]:
    """By workout id, those that change."""
    chosen: dict[int, Prescription] = {}
    loads, earlier = dict(choice.planned_loads), Counter[tuple[str, str]]()
    for each in choice.coming:
        planned = each.workout
        level = level_in(choice.levels.get(planned.sport, {}), planned.kind)
        if level is None or (now := difficulty(planned)) is None:
            continue
        aim = min(level + PROGRESS * earlier[planned.sport, planned.kind], HIGHEST)
        earlier[planned.sport, planned.kind] += 1
        if abs(aim - now) < CLOSE_ENOUGH or (aim > now and not each.may_be_harder):
            continue
        options = _best_first(each, planned.kind, aim, now, choice)
        reached = (difficulty(options[0]) if options else now) or 0
        kind = None if planned.series else NEXT_KIND.get(planned.kind)
        if kind and aim - reached >= OUTGROWN:
            level = level_in(choice.levels[planned.sport], kind) or aim
            options = [*_best_first(each, kind, level, math.inf, choice), *options]
        for option in options:
            trial = loads | {each.date: loads.get(each.date, 0) + option.load - planned.load}
            if option.load <= planned.load or _keeps_limits(trial, choice):
                chosen[each.id], loads = option, trial
                break
    return chosen


def _best_first(
    coming: Coming, kind: str, aim: float, now: float, choice: Choice
) -> list[Prescription]:
    """Only those that are clearly nearer the aim, and that overshoot it by little."""
    planned, costs = coming.workout, {}
    family = planned.library_workout and planned.library_workout.family
    for template, option in _options(coming, kind, choice):
        points = difficulty(option) or 0
        if points <= aim + 0.4 and abs(points - aim) <= abs(now - aim) - 0.5:
            cost = abs(points - aim) + OTHER_FAMILY * (template.family != family)
            cost += AN_HOUR * abs(option.minutes - planned.minutes) / 60
            if "faded" in choice.habits:
                cost += LONGER_REPEATS * math.log2(_longest_repeat(option))
            costs[option] = cost
    return sorted(costs, key=lambda option: (round(costs[option], 6), option.template))


def _options(coming: Coming, kind: str, choice: Choice) -> Iterator[tuple[Template, Prescription]]:
    planned, liked = coming.workout, choice.preferences
    # The plan has already made each run as long as is safe.
    is_capped = planned.sport in HIGH_IMPACT or "cut_short" in choice.habits
    extra = 0 if is_capped or not coming.may_be_harder else MOST_EXTRA_MINUTES
    longest = max(planned.minutes, min(coming.free_minutes, planned.minutes + extra))
    generic = (paced_like(each, planned.template) for each in with_variations(planned.sport, kind))
    for template in series_of(planned) or generic:
        is_allowed = {template.family, kind}.isdisjoint(liked.disliked)
        if is_allowed and {*template.equipment} <= {*liked.equipment}:
            # A shorter one pays for harder intervals with less easy riding.
            lengths = {planned.minutes, planned.minutes - 10, planned.minutes - 20}
            for minutes in sorted({max(each, template.min_minutes) for each in lengths}):
                if minutes <= longest:
                    yield template, prescribe(template, minutes)


def _longest_repeat(workout: Prescription) -> int:
    steps = workout.session.steps if workout.session else ()
    return max((step.seconds for step in steps if is_work(step, workout.sport)), default=1)


def _keeps_limits(loads: Mapping[dt.date, float], choice: Choice) -> bool:
    """On no day past the ramp limit or the form cut-off, unless it was as far past already."""
    policy, before = choice.policy, _ahead(choice.planned_loads, choice)
    return all(
        ramp <= max(policy.ramp_limit - 0.3, old_ramp) + 1e-9
        and form >= min(policy.form_threshold + 2, old_form) - 1e-9
        for (ramp, form), (old_ramp, old_form) in zip(_ahead(loads, choice), before, strict=True)
    )


def _ahead(loads: Mapping[dt.date, float], choice: Choice) -> list[tuple[float, float]]:
    """Ramp and form at the end of each planned day."""
    days = list(choice.curve)
    while days[-1].date < max(loads):
        days.append(fitness.after(days[-1], loads.get(days[-1].date + DAY, 0)))
    return [
        (day.fitness - days[max(place - 7, 0)].fitness, day.form)
        for place, day in enumerate(days)
        if place >= len(choice.curve)
    ]
