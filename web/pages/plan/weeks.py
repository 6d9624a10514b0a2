"""The plan laid out in weeks and days, with what was planned beside what was done."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from athletes.models import Athlete
from training import plan
from training.models import Activity, Goal, Season, TimeOff
from training.pairing.sessions import RecordedSession
from training.phases import PHASE_NAMES
from training.sports import get_sport
from web.pages.workouts.cards import WorkoutCard

WEEK_TYPES = {
    "loading": "Loading week",
    "block": "Block week",
    "recovery": "Recovery week",
    "taper": "Taper week",
    "race": "Race week",
}


@dataclass(frozen=True)
class Day:
    date: dt.date
    workouts: list[WorkoutCard]
    activities: list[Activity]
    goals: list[Goal]
    time_off: TimeOff | None
    # The sessions that none of its workouts shows, each with what it was.
    others: list[tuple[RecordedSession, str]]


@dataclass(frozen=True)
class Totals:
    seconds: int
    load: float
    # Labels and seconds, the most first. Empty where there is only one sport.
    by_sport: list[tuple[str, int]]

    @classmethod
    def of(cls, sessions: Sequence[tuple[str, int, float]]) -> "Totals":
        """Each is a sport, seconds and a load."""
        times: Counter[str] = Counter()
        for sport, seconds, _ in sessions:
            times[get_sport(sport or "other").label] += seconds
        by_sport = (+times).most_common()
        load = sum(load for *_, load in sessions)
        return cls(times.total(), load, by_sport if len(by_sport) > 1 else [])


@dataclass(frozen=True)
class Week:
    days: list[Day]
    # Blank outside Soigneur's season.
    phase: str
    type: str

    @property
    def monday(self) -> dt.date:
        return self.days[0].date

    @property
    def sunday(self) -> dt.date:
        return self.days[-1].date

    @property
    def phase_name(self) -> str:
        return PHASE_NAMES.get(self.phase, "")

    @property
    def type_name(self) -> str:
        """Blank where it would only repeat the phase."""
        return "" if self.phase.startswith(self.type) else WEEK_TYPES.get(self.type, "")

    @property
    def planned(self) -> Totals:
        workouts = [card.workout.current for day in self.days for card in day.workouts]
        return Totals.of([(w.implied_sport, 60 * w.minutes, w.load) for w in workouts])

    @property
    def done(self) -> Totals | None:
        if not (done := [activity for day in self.days for activity in day.activities]):
            return None
        return Totals.of([(a.sport, a.moving_s or 0, a.load or 0) for a in done])


@dataclass(frozen=True)
class Phase:
    key: str
    first: dt.date
    last: dt.date

    @property
    def name(self) -> str:
        return PHASE_NAMES[self.key]

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


def lay_out(
    athlete: Athlete,
    monday: dt.date,
    sunday: dt.date,
    done: plan.Span,
    cards: Sequence[WorkoutCard],
    season: Season | None,
) -> list[Week]:
    span = (monday, sunday)
    shown = [c.instead for c in cards]
    shown += [c.activity for c in cards if c.activity and c.activity.date == c.workout.date]
    others = [(each, _what_it_was(each, done)) for each in done.sessions if each not in shown]
    goals = athlete.goals.filter(date__range=span).order_by("priority")
    # Newest first, because that is the one that the planner follows where two overlap.
    time_off = athlete.time_off.filter(first__lte=sunday, last__gte=monday).order_by("-pk")
    days = [
        Day(
            date,
            [card for card in cards if card.workout.date == date],
            [activity for activity in done.activities if activity.date == date],
            [goal for goal in goals if goal.date == date],
            next((spell for spell in time_off if spell.first <= date <= spell.last), None),
            [other for other in others if other[0].date == date],
        )
        for date in (monday + dt.timedelta(n) for n in range((sunday - monday).days + 1))
    ]
    return [_week(days[start : start + 7], season) for start in range(0, len(days), 7)]


def phases_ahead(season: Season, today: dt.date) -> list[Phase]:
    """From the phase that holds today to the end of the season."""
    days = sorted(map(dt.date.fromisoformat, season.days))
    runs = [(key, list(run)) for key, run in groupby(days, season.phase_on)]
    return [Phase(key, run[0], run[-1]) for key, run in runs if key and run[-1] >= today]


def _what_it_was(session: RecordedSession, span: plan.Span) -> str:
    if workout := span.workout_of(session):
        return f"{workout.date:%A}’s workout"
    return "Race" if session.is_race else "Extra" if span.planned_on(session.date) else "Unplanned"


def _week(days: list[Day], season: Season | None) -> Week:
    meant = season.weeks.get(days[0].date.isoformat(), {}) if season else {}
    return Week(days, meant.get("phase", ""), meant.get("type", ""))
