"""The one snapshot builder. A snapshot holds nothing recorded after the day that it is about."""

import datetime as dt
from bisect import bisect_left
from dataclasses import replace
from operator import attrgetter

from agents.readiness.inputs import daytime
from agents.readiness.inputs.outages import outages_on
from agents.readiness.inputs.policies import policy_of
from agents.readiness.inputs.records import Records
from agents.readiness.inputs.series import Measures
from agents.readiness.rules.history import History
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
from training import wellness
from training.dates import span, week_from
from training.metrics.fitness import RECENT_DAYS
from training.metrics.symptoms import symptoms_on

DECOUPLING_RIDES = 8
RECENT = dt.timedelta(RECENT_DAYS)


class Snapshots:
    """For any day in a span, from one read. A live call's span is its own day."""

    def __init__(self, records: Records) -> None:
        athlete, first, last, has = records.athlete, records.first, records.last, records.has
        back = dt.timedelta(HISTORY_DAYS)
        self.diary = wellness.Diary(athlete, first, last, back, is_allowed=has.biometrics_consent)
        answered = (
            athlete.questions.filter(restarts_on__gte=first - back)
            if has.restarted_baselines
            else ()
        )
        self.measures = Measures(
            self.diary, [(q.restarts_on, q.since) for q in answered if q.restarts_on]
        )
        self.season, self.state_on = records.season, records.state_on
        self.recoveries, self.comebacks = records.recoveries, records.comebacks
        self.goals = sorted(records.goals, key=attrgetter("priority", "date"))
        marked = athlete.priority_weeks.all() if has.priority_weeks else ()
        self.priority_days = {day for week in marked for day in week_from(week.monday)}
        steady = [
            r for r in records.totals if r.decoupling is not None and r.date >= first - RECENT
        ]
        self.steady_days = [ride.date for ride in steady]
        self.decoupling = tuple([round(ride.decoupling or 0, 2) for ride in steady])
        periods = self.diary.saying("period_start") if athlete.cycle_allowance else []
        self.periods = [report for report in periods if report.values["period_start"]]

    def on(self, day: dt.date) -> Snapshot:
        return replace(self._but_for_wellness(day), wellness=self.measures.up_to(day))

    def between(self, first: dt.date, last: dt.date) -> History:
        snapshots = [self._but_for_wellness(day) for day in span(first, last)]
        return History(snapshots, self.measures.between(first, last))

    def _but_for_wellness(self, day: dt.date) -> Snapshot:
        health, (state, gap_after) = self.diary.health_up_to(day), self.state_on(day)
        end = bisect_left(self.steady_days, day)
        start = bisect_left(self.steady_days, day - RECENT, max(end - DECOUPLING_RIDES, 0), end)
        projected = self.season.days.get(day.isoformat()) if self.season else None
        return Snapshot(
            day=day,
            symptoms=symptoms_on(day, health),
            fitness_state=state,
            gap_after=gap_after,
            decoupling=self.decoupling[start:end],
            days_since_steady_ride=(day - self.steady_days[end - 1]).days if start < end else None,
            comeback=self.comebacks.on(day, health),
            recovery=self.recoveries.holding(day),
            plan=PlanContext(projected["phase"], projected["form"]) if projected else None,
            goal=self._goal(day),
            priority_week=day in self.priority_days,
            cycle_starts=self._cycle_starts(day) if self.periods else (),
        )

    def _goal(self, day: dt.date) -> GoalAhead | None:
        for goal in self.goals:
            if goal.date >= day:
                return GoalAhead((goal.date - day).days, goal.target_fitness)
        return None

    def _cycle_starts(self, day: dt.date) -> tuple[dt.date, ...]:
        return tuple(sorted({report.date for report in wellness.in_window(self.periods, day)}))


def gather(athlete: Athlete, day: dt.date) -> Inputs:
    return live_inputs(Records(athlete, day, day))


def live_inputs(
    records: Records, *, night_is_over: bool = True, now: dt.datetime | None = None
) -> Inputs:
    """For the last day's call. It adds how fresh the data is and, given `now`, the day so far."""
    athlete, day, snapshots = records.athlete, records.last, Snapshots(records)
    stored, made_on = snapshots.on(day), day if night_is_over else day - dt.timedelta(1)
    diary = snapshots.diary
    found = _with_fetches(athlete, stored.wellness, diary)
    if now and (latest := snapshots.measures.up_to(day, daytime=True)):
        found |= daytime.to_go_by(athlete, day, _with_fetches(athlete, latest, diary), now)
    outages = outages_on(athlete, made_on, diary) if records.has.connections else ()
    snapshot = replace(stored, night_is_over=night_is_over, wellness=found, outages=outages)
    liked = records.preferences
    recovery = next((sport for sport in liked.recovery if liked.allows(sport, day)), "")
    return Inputs(snapshot, replace(policy_of(athlete), recovery_sport=recovery))


def _with_fetches(
    athlete: Athlete, found: dict[str, Series], diary: wellness.Diary
) -> dict[str, Series]:
    for source, fetches in diary.fetches.items():
        for key, (at, request_id) in fetches.items():
            if key in found and found[key].source == source:
                fetch = Fetch(at.astimezone(athlete.zone), request_id)
                found = found | {key: replace(found[key], fetch=fetch)}
    return found
