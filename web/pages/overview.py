"""One query for the small facts that a page needs, and for which other tables are worth reading."""

import datetime as dt
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from agents.declines.following import ASKED_FOR
from agents.models import AgentAction, Escalation, Question
from agents.services.catalogue import INTEGRATIONS
from athletes import switches
from athletes.jobs import JobKind
from athletes.models import (
    Athlete,
    CoachLink,
    Connection,
    Consent,
    Job,
    Lane,
    Purpose,
    SwitchChange,
)
from training.dates import DAY, WEEK
from training.metrics.symptoms import CHECK_IN
from training.models import Activity, BusyTime, Goal, Recording, Season, TimeOff, WellnessDay
from training.sports import NOT_TRAINING

# How far back Today asks about workouts that nothing accounts for, and about a race.
LOOK_BACK = dt.timedelta(2)
# Older guesses bear little on today, and wait on their activities' pages.
MATCHES_ASKED_FOR = dt.timedelta(14)
# Garmin asks to be credited, as does intervals.icu for it, whose wellness names no device.
CREDITED = ("garmin", "intervals")


class Frame(NamedTuple):
    """What the menu, the safety advice and the credit at the foot of a page depend on."""

    is_coach: bool
    has_consent: bool
    # One of `CREDITED`, or blank.
    credited: str


class Has(NamedTuple):
    """A false one rules its subject out. A true one only means that it is worth asking about."""

    wearable: bool
    open_jobs: bool
    escalations: bool
    questions: bool
    pending_actions: bool
    rejected_connections: bool
    races: bool
    matches: bool
    busy_times: bool
    time_off: bool


class Overview(NamedTuple):
    frame: Frame
    has: Has
    # With only the fields that the fitness curve starts from.
    season: Season | None
    is_advice_only: bool


def frame_of(athlete: Athlete) -> Frame:
    return _frame(_frame_query().row_of(athlete))


def overview_of(athlete: Athlete, today: dt.date) -> Overview:
    row = _overview_query(today).row_of(athlete)
    season = Season(assumed_fitness=row["assumed_fitness"], assumed_on=row["assumed_on"])
    return Overview(
        _frame(row),
        Has(*(bool(row[f"has_{name}"]) for name in Has._fields)),
        season if row["season_id"] else None,
        row["advice_only"] == switches.State.ON,
    )


def race_days(today: dt.date) -> tuple[dt.date, dt.date]:
    return today - LOOK_BACK, today + WEEK - DAY


class _Query:
    """Of some columns for one athlete. Django takes longer to write its SQL than it takes to run."""

    def __init__(self, columns: dict[str, Any]) -> None:
        rows = Athlete.objects.filter(pk=0).values(**columns)
        self.names, (self.sql, self.parameters) = list(columns), rows.query.sql_with_params()

    def row_of(self, athlete: Athlete) -> dict[str, Any]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [*self.parameters[:-1], athlete.pk])
            return dict(zip(self.names, cursor.fetchone(), strict=True))


def _frame(row: dict[str, Any]) -> Frame:
    credited = next((service for service in CREDITED if row[f"from_{service}"]), "")
    return Frame(bool(row["is_coach"]), bool(row["has_consent"]), credited)


@lru_cache(maxsize=1)
def _frame_query() -> _Query:
    return _Query(_frame_columns())


@lru_cache(maxsize=4)
def _overview_query(today: dt.date) -> _Query:
    moves = SwitchChange.objects.filter(name=switches.RECOMMEND_ONLY.name).order_by("-pk")
    return _Query(
        {
            **_frame_columns(),
            **{f"has_{name}": each for name, each in _conditions(today).items()},
            "season_id": F("season__pk"),
            "assumed_fitness": F("season__assumed_fitness"),
            "assumed_on": F("season__assumed_on"),
            "advice_only": Subquery(moves.values("state")[:1]),
        }
    )


def _frame_columns() -> dict[str, Any]:
    sources = {service: INTEGRATIONS[service].source for service in CREDITED}
    roster = CoachLink.objects.filter(revoked_at=None, athlete__is_active=True)
    return {
        "is_coach": _any(roster, "coach"),
        "has_consent": _any(Consent.objects.filter(purpose=Purpose.BIOMETRICS, revoked_at=None)),
        **{
            f"from_{service}": _any(WellnessDay.objects.filter(source=source))
            | _any(Activity.objects.filter(recordings__source=source))
            for service, source in sources.items()
        },
    }


def _conditions(today: dt.date) -> dict[str, Exists]:
    coming = Q(lane=Lane.DECIDING) | Q(kind=JobKind.DEBRIEF)
    back = Activity.objects.exclude(sport__in=NOT_TRAINING).filter(
        athlete=OuterRef("athlete"), date__gte=OuterRef("entry__about")
    )
    current = Q(decline__seen_on__gte=today - ASKED_FOR) | Q(~Exists(back), decline=None)
    unsure = Recording.objects.filter(possible_match__isnull=False)
    days_off = TimeOff.objects.filter(minutes=0)
    # Early enough for any time zone.
    before_today = dt.datetime.combine(today - DAY, dt.time(), dt.UTC)
    return {
        "wearable": _any(WellnessDay.objects.exclude(source=CHECK_IN)),
        "open_jobs": _any(Job.objects.filter(coming, state=Job.State.OPEN)),
        "escalations": _any(Escalation.objects.filter(ended_on=None)),
        "questions": _any(Question.objects.filter(current, answer__isnull=True)),
        "pending_actions": _any(AgentAction.objects.filter(state=AgentAction.State.PENDING)),
        "rejected_connections": _any(Connection.objects.filter(state=Connection.State.REJECTED)),
        "races": _any(Goal.objects.filter(date__range=race_days(today))),
        "matches": _any(unsure.filter(date__gte=today - MATCHES_ASKED_FOR), "activity__athlete"),
        "busy_times": _any(BusyTime.objects.filter(end__gt=before_today)),
        "time_off": _any(days_off.filter(first__lte=today, last__gte=today - LOOK_BACK)),
    }


def _any(rows: QuerySet[Any], owner: str = "athlete") -> Exists:
    return Exists(rows.filter(**{owner: OuterRef("pk")}))
