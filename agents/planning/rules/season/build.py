"""From a request to a season. docs/planning.md has the reasoning."""

import datetime as dt
from dataclasses import replace

from agents.phrases import listed
from agents.planning.rules.season.draft import Draft
from agents.planning.rules.season.effort import FIRM, STEADY, UTMOST
from agents.planning.rules.season.inputs import Availability, Impossible, PlanInputs
from agents.planning.rules.season.ledger import Ledger
from agents.planning.rules.season.notes import notes
from agents.planning.rules.season.outline import Outline, outline
from agents.planning.rules.season.promise import keeps_promise
from agents.planning.rules.season.result import PlannedDay, Season
from agents.planning.rules.season.roles import SHORTEST_SESSION
from training.dates import WEEK, span
from training.sports import PLANNED

# Raise it when a safety limit tightens, and stored seasons are checked against it.
LIMITS_VERSION = 3
MOST_WEEKS = 78


def build_season(inputs: PlanInputs) -> Season:
    _check(inputs)
    shape = outline(inputs)
    ledger = _draft(inputs, shape)
    days = (_day(ledger, shape, day) for day in span(inputs.first_day, shape.last_day))
    return Season(tuple(days), shape.weeks, notes(ledger, shape))


def _check(inputs: PlanInputs) -> None:
    if max(inputs.availability.weekly_minutes) < SHORTEST_SESSION:
        raise Impossible(
            f"There are no hours to train in. Free at least {SHORTEST_SESSION} minutes on one "
            "day of the week."
        )
    sports = inputs.preferences.sports
    if not sports or not set(sports) <= set(PLANNED):
        raise Impossible(f"There is no sport to plan. Choose from {listed(list(PLANNED))}.")
    if any(target.date > inputs.first_day + MOST_WEEKS * WEEK for target in inputs.targets):
        raise Impossible(f"A goal can be at most {MOST_WEEKS} weeks away. Choose a nearer date.")


def _draft(inputs: PlanInputs, shape: Outline) -> Ledger:
    """The effort is chosen for a clear calendar: a holiday is not to be made up for beforehand."""
    clear = replace(
        inputs,
        availability=Availability(inputs.availability.weekly_minutes),
        preferences=replace(inputs.preferences, restrictions=()),
        targets=tuple(target for target in inputs.targets if target in shape.peaks),
        fixed={},
        other_races=(),
    )
    draft = _gentlest_draft(clear, outline(clear))
    return draft.ledger if clear == inputs else Draft(inputs, shape, draft.effort).plan()


def _gentlest_draft(inputs: PlanInputs, shape: Outline) -> Draft:
    steady = Draft(inputs, shape, STEADY)
    ledger = steady.plan()
    if keeps_promise(ledger, shape, at_least=inputs.fitness) and _reaches_targets(ledger):
        return steady
    firm = Draft(inputs, shape, FIRM)
    if keeps_promise(firm.plan(), shape):
        return firm
    utmost = Draft(inputs, shape, UTMOST)
    return utmost if keeps_promise(utmost.plan(), shape) else firm


def _reaches_targets(ledger: Ledger) -> bool:
    ahead = [target for target in ledger.inputs.targets if target.date >= ledger.inputs.first_day]
    return all(ledger.morning(target.date).fitness >= (target.fitness or 0) for target in ahead)


def _day(ledger: Ledger, shape: Outline, day: dt.date) -> PlannedDay:
    morning = ledger.morning(day)
    return PlannedDay(
        day, shape.phase_of(day), ledger.planned.get(day), morning.fitness, morning.form
    )
