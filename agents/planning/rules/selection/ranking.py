"""Which workouts are possible, and in what order."""

from collections.abc import Iterator
from dataclasses import replace

from agents.planning.rules.race_recovery import EARLY_MINUTES, is_too_much
from agents.planning.rules.selection.inputs import Ask
from agents.planning.rules.selection.scores import Candidate, score
from training.library import TEMPLATES, Template
from training.metrics.workouts import Prescription
from training.prescribing import prescribe

# Points for each time that a workout was accepted or vetoed, and the most that they add up to.
FOR_AN_ACCEPT, FOR_A_VETO, LEAST_LEAN, MOST_LEAN = 2, -4, -12, 4
# No liking makes up for a lower score on these.
GUARDED = ("readiness", "stimulus")


def rank(ask: Ask) -> list[Candidate]:
    """Best first. Between equals the plan's own workout wins, and then the lighter."""
    plain = _in_order([score(workout, ask) for workout in _options(ask)], ask)
    leaning = _in_order([replace(c, lean=_lean(c.workout, ask)) for c in plain], ask)
    if plain and any(leaning[0].scores[name] < plain[0].scores[name] for name in GUARDED):
        return plain
    return leaning


def alternatives(ranked: list[Candidate], count: int) -> list[Candidate]:
    """The best of each kind, since three levels of one workout would tell the athlete little."""
    best: dict[tuple[str, str], Candidate] = {}
    for candidate in ranked[1:]:
        best.setdefault((candidate.workout.sport, candidate.workout.kind), candidate)
    return list(best.values())[:count]


def _in_order(candidates: list[Candidate], ask: Ask) -> list[Candidate]:
    return sorted(
        candidates, key=lambda c: (-round(c.total, 6), c.workout != ask.planned, c.workout.load)
    )


def _lean(workout: Prescription, ask: Ask) -> int:
    if workout == ask.planned:
        return 0
    points = FOR_AN_ACCEPT * ask.accepted.get(workout.template, 0)
    points += FOR_A_VETO * ask.vetoed.get(workout.template, 0)
    # A liking is no cause to offer a swap that nobody asked for.
    most = 0 if ask.planned and not ask.place else MOST_LEAN
    return max(LEAST_LEAN, min(most, points))


def _options(ask: Ask) -> Iterator[Prescription]:
    planned = ask.planned
    if planned and planned.kind != "rest" and planned.minutes <= ask.minutes and not ask.place:
        yield planned
    most = ask.minutes if ask.after_race is None else max(ask.after_race, EARLY_MINUTES)
    for template in TEMPLATES.values():
        workout = prescribe(template, min(ask.minutes, most, template.max_minutes))
        if planned and template.key == planned.template and planned.minutes <= ask.minutes:
            workout = planned
        fits = template.min_minutes <= most and not is_too_much(workout, ask.after_race)
        if fits and _is_possible(template, ask) and (workout != planned or ask.place):
            yield workout


def _is_possible(template: Template, ask: Ask) -> bool:
    liked = ask.preferences
    return (
        template.kind != "test"
        and template.min_minutes <= ask.minutes
        and template.sport in (*liked.sports, "mobility")
        and liked.allows(template.sport, ask.day)
        and set(template.equipment) <= set(liked.equipment)
        and (ask.place is None or getattr(template, ask.place))
    )
