"""What the Ability page shows, to the athlete or to one of their coaches."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from django.http import QueryDict
from django.utils import timezone

from agents.ability import predictions
from agents.ability.estimates import estimates_of
from agents.ability.level_entries import told
from agents.ability.level_inputs import history_of
from agents.ability.rules.estimates import THRESHOLD_OF
from agents.ability.rules.levels import Event, levels_after
from athletes import units
from athletes.models import Athlete
from training import plan
from training.library.difficulty import HIGHEST
from training.metrics.races import EVENTS
from training.metrics.workouts import KINDS
from training.sports import CYCLING, RUNNING, get_sport
from web.pages.ability import curves, thresholds
from web.pages.ability.forms import PeriodsForm

LATEST_REASONS = 3


def panels(athlete: Athlete, query: QueryDict, *, is_owner: bool) -> dict[str, Any]:
    """One sport at a time. It holds activities and heart rates, so it counts as biometrics."""
    today = athlete.day_at(timezone.now())
    history = history_of(athlete, today)
    levels = levels_after(history)
    sports = _sports_of(athlete, list(levels))
    sport = asked if (asked := query.get("sport", "")) in sports else sports[0]
    own = levels.get(sport, {})
    context: dict[str, Any] = {
        "is_owner": is_owner,
        "sports": {key: get_sport(key).label for key in sports},
        "sport": sport,
        "levels": [(kind, own[key]) for key, kind in KINDS.items() if key in own],
        "highest_level": HIGHEST,
        "reasons": _reasons(history, sport),
    }
    if sport in THRESHOLD_OF:
        found = estimates_of(athlete, today).get(sport, {})
        context["thresholds"] = thresholds.panel(athlete, sport, found, today)
    if sport == RUNNING:
        context["races"] = _races(athlete, today)
    if sport in (CYCLING, RUNNING):
        context["form"] = form = PeriodsForm(query)
        recorded = athlete.activities.filter(sport=sport).exclude(best_efforts={})
        context["has_efforts"] = recorded.exists()
        if form.is_valid():
            context["periods"] = periods = form.periods(today)
            context["curve"] = curves.panel(athlete, sport, periods)
    return context


def _sports_of(athlete: Athlete, levelled: Sequence[str]) -> list[str]:
    """The main one first."""
    done = athlete.activities.filter(sport__in=THRESHOLD_OF).values_list("sport", flat=True)
    known = {*done.distinct(), *athlete.thresholds.values_list("sport", flat=True)}
    others = [sport for sport in THRESHOLD_OF if sport in known]
    return list(dict.fromkeys([plan.main_sport(athlete), *others, *levelled]))


def _reasons(history: Sequence[Event], sport: str) -> list[str]:
    latest = [event for event in history if event.sport == sport][-LATEST_REASONS:]
    return list(dict.fromkeys(told(event) for event in reversed(latest)))


def _races(athlete: Athlete, today: dt.date) -> dict[str, Any]:
    if not (times := predictions.race_times(athlete, today)):
        return {"nothing": predictions.NO_EVIDENCE}
    goals = list(athlete.goals.filter(date__gte=today).order_by("date"))
    progress = predictions.progress(athlete, goals, today)
    return {
        "because": times.because,
        "rows": [
            (
                event.replace("_", " ").capitalize(),
                time,
                units.pace(time.seconds / EVENTS[event], athlete.units),
            )
            for event, time in times.events.items()
        ],
        "goals": [(goal, progress[goal.pk]) for goal in goals if goal.pk in progress],
    }
