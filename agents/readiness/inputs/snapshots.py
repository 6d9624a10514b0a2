"""The one snapshot builder. A snapshot holds nothing recorded after the day that it is about."""

import datetime as dt
from bisect import bisect_left
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from agents.readiness.inputs import daytime
from agents.readiness.inputs.comebacks import Comebacks
from agents.readiness.inputs.outages import outages_on
from agents.readiness.inputs.policies import policy_of
from agents.readiness.inputs.recoveries import LOOK_BACK, Recoveries
from agents.readiness.inputs.series import Measures
from agents.readiness.rules.receipts import Inputs
from agents.readiness.rules.snapshot import (
    HISTORY_DAYS,
    Fetch,
    GoalAhead,
    PlanContext,
    Series,
    Snapshot,
)
from athletes.models import Athlete
from training import history, plan, wellness
from training.dates import monday_of
from training.metrics.fitness import RECENT_DAYS
from training.metrics.symptoms import symptoms_on

DECOUPLING_RIDES = 8
RECENT = dt.timedelta(RECENT_DAYS)


class Snapshots:
    """For any day in a span, from one read. A live call's span is its own day."""

    def __init__(self, athlete: Athlete, first: dt.date, last: dt.date) -> None:
        self.diary = wellness.Diary(athlete, first, last, dt.timedelta(HISTORY_DAYS))
        answered = athlete.questions.filter(restarts_on__gte=self.diary.first)
        self.measures = Measures(
            self.diary, [(q.restarts_on, q.since) for q in answered if q.restarts_on]
        )
        self.history = history.FitnessHistory(athlete, last)
        self.season = self.history.season
        self.state_on = lru_cache(maxsize=32)(self.history.on)
        self.recoveries = Recoveries(athlete, first, last, self.state_on)
        self.comebacks = Comebacks(athlete, self.recoveries.trained_on, first - LOOK_BACK)
        self.goals = list(athlete.goals.filter(date__gte=first).order_by("priority", "date"))
        self.priority_weeks = set(athlete.priority_weeks.values_list("monday", flat=True))
        rides = athlete.activities.filter(date__range=(first - RECENT, last)).order_by("date", "pk")
        self.steady_rides = [
            (date, round(value, 2))
            for date, value in rides.values_list("date", "decoupling")
            if value is not None
        ]
        periods = self.diary.saying("period_start") if athlete.cycle_allowance else []
        self.periods = [report for report in periods if report.values["period_start"]]

    def on(self, day: dt.date) -> Snapshot:
        health, steady = self.diary.health_up_to(day), self._steady_rides(day)
        state, gap_after = self.state_on(day)
        goal = next((goal for goal in self.goals if goal.date >= day), None)
        projected = self.season.days.get(day.isoformat()) if self.season else None
        return Snapshot(
            day=day,
            wellness=self.measures.up_to(day),
            symptoms=symptoms_on(day, health),
            fitness_state=state,
            gap_after=gap_after,
            decoupling=tuple(value for _, value in steady),
            days_since_steady_ride=(day - steady[-1][0]).days if steady else None,
            comeback=self.comebacks.on(day, health),
            recovery=self.recoveries.holding(day),
            plan=PlanContext(projected["phase"], projected["form"]) if projected else None,
            goal=GoalAhead((goal.date - day).days, goal.target_fitness) if goal else None,
            priority_week=monday_of(day) in self.priority_weeks,
            cycle_starts=tuple(sorted({r.date for r in wellness.in_window(self.periods, day)})),
        )

    def _steady_rides(self, day: dt.date) -> list[tuple[dt.date, float]]:
        start, end = (
            bisect_left(self.steady_rides, bound, key=itemgetter(0))
            for bound in (day - RECENT, day)
        )
        return self.steady_rides[start:end][-DECOUPLING_RIDES:]


def gather(
    athlete: Athlete, day: dt.date, *, night_is_over: bool = True, now: dt.datetime | None = None
) -> Inputs:
    """For a live call. It adds how fresh the data is and, given `now`, the day so far."""
    snapshots = Snapshots(athlete, day, day)
    stored, made_on = snapshots.on(day), day if night_is_over else day - dt.timedelta(1)
    found = _with_fetches(athlete, stored.wellness, day)
    if now and (latest := snapshots.measures.up_to(day, daytime=True)):
        found |= daytime.to_go_by(athlete, day, _with_fetches(athlete, latest, day), now)
    snapshot = replace(
        stored,
        night_is_over=night_is_over,
        wellness=found,
        outages=outages_on(athlete, made_on, snapshots.diary),
    )
    liked = plan.preferences_of(athlete)
    recovery = next((sport for sport in liked.recovery if liked.allows(sport, day)), "")
    return Inputs(snapshot, replace(policy_of(athlete), recovery_sport=recovery))


def _with_fetches(athlete: Athlete, found: dict[str, Series], day: dt.date) -> dict[str, Series]:
    for row in athlete.wellness.filter(date=day, fetched_at__isnull=False):
        for key, (at, request_id) in wellness.fetches(row).items():
            if key in found and found[key].source == row.source:
                fetch = Fetch(at.astimezone(athlete.zone), request_id)
                found = found | {key: replace(found[key], fetch=fetch)}
    return found
