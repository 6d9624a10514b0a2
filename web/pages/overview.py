"""One query for the small facts that a page needs, and for which other tables are worth reading.

The queries take longer to build than to run, so each is built once. No answer is kept.
"""

import datetime as dt
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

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
    return _frame(_frames().get(pk=athlete.pk))


def overview_of(athlete: Athlete, today: dt.date) -> Overview:
    row: Any = _overviews(today).get(pk=athlete.pk)
    return Overview(
        _frame(row),
        Has(*(getattr(row, f"has_{name}") for name in Has._fields)),
        getattr(row, "season", None),
        row.advice_only == switches.State.ON,
    )


def race_days(today: dt.date) -> tuple[dt.date, dt.date]:
    return today - LOOK_BACK, today + WEEK - DAY


def _frame(row: Any) -> Frame:
    credited = next((service for service in CREDITED if getattr(row, f"from_{service}")), "")
    return Frame(row.is_coach, row.has_consent, credited)


@lru_cache(maxsize=1)
def _frames() -> QuerySet[Athlete]:
    sources = {service: INTEGRATIONS[service].source for service in CREDITED}
    return Athlete.objects.only("pk").annotate(
        is_coach=_any(CoachLink.objects.filter(revoked_at=None, athlete__is_active=True), "coach"),
        has_consent=_any(Consent.objects.filter(purpose=Purpose.BIOMETRICS, revoked_at=None)),
        **{
            f"from_{service}": _any(WellnessDay.objects.filter(source=source))
            | _any(Activity.objects.filter(recordings__source=source))
            for service, source in sources.items()
        },
    )


@lru_cache(maxsize=4)
def _overviews(today: dt.date) -> QuerySet[Athlete]:
    coming = Q(lane=Lane.DECIDING) | Q(kind=JobKind.DEBRIEF)
    trained_since = Activity.objects.exclude(sport__in=NOT_TRAINING).filter(
        athlete=OuterRef("athlete"), date__gte=OuterRef("entry__about")
    )
    unresolved = Q(decline__seen_on__gte=today - ASKED_FOR) | Q(
        ~Exists(trained_since), decline=None
    )
    unsure = Recording.objects.filter(
        possible_match__isnull=False, date__gte=today - MATCHES_ASKED_FOR
    )
    # Early enough for any time zone.
    before_today = dt.datetime.combine(today - DAY, dt.time(), dt.UTC)
    moves = SwitchChange.objects.filter(name=switches.RECOMMEND_ONLY.name).order_by("-pk")
    return (
        _frames()
        .select_related("season")
        .only("season__assumed_fitness", "season__assumed_on")
        .annotate(
            has_wearable=_any(WellnessDay.objects.exclude(source=CHECK_IN)),
            has_open_jobs=_any(Job.objects.filter(coming, state=Job.State.OPEN)),
            has_escalations=_any(Escalation.objects.filter(ended_on=None)),
            has_questions=_any(Question.objects.filter(unresolved, answer__isnull=True)),
            has_pending_actions=_any(AgentAction.objects.filter(state=AgentAction.State.PENDING)),
            has_rejected_connections=_any(
                Connection.objects.filter(state=Connection.State.REJECTED)
            ),
            has_races=_any(Goal.objects.filter(date__range=race_days(today))),
            has_matches=_any(unsure, "activity__athlete"),
            has_busy_times=_any(BusyTime.objects.filter(end__gt=before_today)),
            has_time_off=_any(
                TimeOff.objects.filter(minutes=0, first__lte=today, last__gte=today - LOOK_BACK)
            ),
            advice_only=Subquery(moves.values("state")[:1]),
        )
    )


def _any(rows: QuerySet[Any], owner: str = "athlete") -> Exists:
    return Exists(rows.filter(**{owner: OuterRef("pk")}))
