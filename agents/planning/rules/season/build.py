"""From a request to a season. docs/planning.md has the reasoning."""

import datetime as dt

from agents.phrases import listed
from agents.planning.rules.season.draft import Draft
from agents.planning.rules.season.inputs import SHORTEST_SESSION, Impossible, PlanInputs
from agents.planning.rules.season.ledger import Ledger
from agents.planning.rules.season.notes import notes
from agents.planning.rules.season.outline import Outline, outline
from agents.planning.rules.season.reach import reach_of
from agents.planning.rules.season.result import PlannedDay, Scheduled, Season
from agents.planning.rules.season.timetable import timetable
from training.dates import WEEK, span
from training.metrics.workouts import REST
from training.sports import PLANNED

# Raise it when a safety limit tightens, and stored seasons are checked against it.
LIMITS_VERSION = 3
MOST_WEEKS = 78


def build_season(inputs: PlanInputs) -> Season:
    _check(inputs)
    shape = outline(inputs)
    draft = Draft(inputs, shape)
    draft.plan()
    days = (_day(draft.ledger, shape, day) for day in span(inputs.first_day, shape.last_day))
    events = [peak for peak in shape.peaks if peak.event and peak.date >= inputs.first_day]
    reach = tuple(reach_of(draft.ledger, draft.recent, peak) for peak in events)
    return Season(tuple(days), shape.weeks, notes(draft.ledger, shape, reach), reach)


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


def _day(ledger: Ledger, shape: Outline, day: dt.date) -> PlannedDay:
    morning = ledger.morning(day)
    sessions = timetable(day, ledger.entries(day), ledger.inputs.availability)
    if not (sessions or day in ledger.inputs.fixed):
        sessions = [Scheduled(REST)]
    return PlannedDay(day, shape.phase_of(day), tuple(sessions), morning.fitness, morning.form)
