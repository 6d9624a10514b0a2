"""Which workouts are possible, and in what order."""

from collections.abc import Iterator
from dataclasses import replace

from agents.planning.rules.own_workouts import at_length
from agents.planning.rules.selection.inputs import SelectionInputs
from agents.planning.rules.selection.scores import Candidate, score
from agents.readiness.rules.race_recovery import EARLY_MINUTES, is_too_much
from training.library import TEMPLATES, Template, paced
from training.metrics.workouts import Prescription
from training.prescribing import prescribe, series_of
from training.sports import SWIMMING

# Points for each time that a workout was accepted or vetoed, and the most that they add up to.
FOR_AN_ACCEPT, FOR_A_VETO, LEAST_LEAN, MOST_LEAN = 2, -4, -12, 4
# No liking makes up for a lower score on these.
GUARDED = ("readiness", "stimulus")
OFF_PLAN = "it is not the work that your plan is building"


def rank(inputs: SelectionInputs) -> list[Candidate]:
    """Best first. Between equals the plan's own workout wins, and then the lighter."""
    scored = [score(workout, inputs) for workout in _options(inputs)]
    plain = _in_order(_in_character(scored, inputs), inputs)
    leaning = _in_order([replace(c, lean=_lean(c.workout, inputs)) for c in plain], inputs)
    if plain and any(leaning[0].scores[name] < plain[0].scores[name] for name in GUARDED):
        return plain
    return leaning


def alternatives(ranked: list[Candidate], count: int) -> list[Candidate]:
    """The best of each kind, since three levels of one workout would tell the athlete little."""
    best: dict[tuple[str, str], Candidate] = {}
    for candidate in ranked[1:]:
        best.setdefault((candidate.workout.sport, candidate.workout.kind), candidate)
    return list(best.values())[:count]


def _in_character(candidates: list[Candidate], inputs: SelectionInputs) -> list[Candidate]:
    """Work for an event gives way only to its own series, or to something easy when it must."""
    if not (series := inputs.planned and inputs.planned.series):
        return candidates
    own = [each for each in candidates if each.workout.series == series]
    can_be_done = any(all(each.scores[name] for name in GUARDED) for each in own)

    def is_out(workout: Prescription) -> bool:
        # With Train Now, the time or the place may leave nothing of the series.
        is_too_hard = (workout.is_hard or workout.has_efforts) and not inputs.place
        return workout.series != series and (can_be_done or is_too_hard)

    return [
        replace(each, scores=dict.fromkeys(each.scores, 0.0), ruled_out=each.ruled_out or OFF_PLAN)
        if is_out(each.workout)
        else each
        for each in candidates
    ]


def _in_order(candidates: list[Candidate], inputs: SelectionInputs) -> list[Candidate]:
    return sorted(
        candidates, key=lambda c: (-round(c.total, 6), c.workout != inputs.planned, c.workout.load)
    )


def _lean(workout: Prescription, inputs: SelectionInputs) -> int:
    if workout == inputs.planned:
        return 0
    points = FOR_AN_ACCEPT * inputs.accepted.get(workout.template, 0)
    points += FOR_A_VETO * inputs.vetoed.get(workout.template, 0)
    # A liking is no cause to offer a swap that nobody asked for.
    most = 0 if inputs.planned and not inputs.place else MOST_LEAN
    return max(LEAST_LEAN, min(most, points))


def _options(inputs: SelectionInputs) -> Iterator[Prescription]:
    planned = inputs.planned
    if (
        planned
        and planned.kind != "rest"
        and planned.minutes <= inputs.minutes
        and (planned.written or not inputs.place)
    ):
        yield planned
        if planned.is_commitment:
            return
    most = inputs.minutes if inputs.after_race is None else max(inputs.after_race, EARLY_MINUTES)
    for template in _templates(inputs):
        workout = prescribe(template, min(inputs.minutes, most, template.max_minutes))
        if planned and template.key == planned.template and planned.minutes <= inputs.minutes:
            workout = planned
        fits = template.min_minutes <= most and not is_too_much(workout, inputs.after_race)
        if fits and _is_possible(template, inputs) and (workout != planned or inputs.place):
            yield workout
    for own in inputs.own:
        # As it was written, or else a little shorter.
        fitted = at_length(own, min(own.minutes, inputs.minutes, most))
        is_possible = fitted and _is_on(own.sport, inputs) and fitted != planned
        if fitted and is_possible and not is_too_much(fitted, inputs.after_race):
            yield fitted


def _templates(inputs: SelectionInputs) -> Iterator[Template]:
    planned = inputs.planned and inputs.planned.library_workout
    # The plan's own swim is no other workout for having been fitted to an earlier pace.
    swim_pace = planned.swim_pace if planned and planned.sport == SWIMMING else inputs.swim_pace
    for template in TEMPLATES.values():
        if not template.series:
            yield paced(template, swim_pace=swim_pace)
    if inputs.planned:
        yield from series_of(inputs.planned)


def _is_possible(template: Template, inputs: SelectionInputs) -> bool:
    return (
        template.kind != "test"
        and template.min_minutes <= inputs.minutes
        and _is_on(template.sport, inputs)
        and set(template.equipment) <= set(inputs.preferences.equipment)
        and (inputs.place is None or getattr(template, inputs.place))
    )


def _is_on(sport: str, inputs: SelectionInputs) -> bool:
    liked, planned = inputs.preferences, inputs.planned
    may_swim = inputs.has_pool or bool(planned and planned.sport == SWIMMING)
    is_theirs = sport in (*liked.sports, "mobility") and (may_swim or sport != SWIMMING)
    return is_theirs and liked.allows(sport, inputs.day)
