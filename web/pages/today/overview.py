"""One query for the small facts that Today needs, and for which tables are worth reading."""

import datetime as dt
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.declines.following import ASKED_FOR
from agents.models import AgentAction, Debrief, Escalation, Question
from athletes import switches
from athletes.models import (
    Athlete,
    Connection,
    SwitchChange,
)
from config.queries import compiled_values
from training import history
from training.dates import DAY, WEEK
from training.metrics.symptoms import CHECK_IN
from training.models import Activity, BusyTime, Goal, Recording, Season, TimeOff, WellnessDay
from training.sports import NOT_TRAINING
from web.pages.athlete_row import Rows, athlete_row
from web.pages.frame import Frame, frame_columns, frame_in
from web.pages.waiting import since_in, waiting_columns

# How far back Today asks about workouts that nothing accounts for, and about a race.
LOOK_BACK = dt.timedelta(2)
# Older guesses bear little on today, and wait on their activities' pages.
MATCHES_ASKED_FOR = dt.timedelta(14)
CHART_DAYS = 90
LAST_DONE_FIRST = ("-activity__date", F("activity__start").desc(nulls_first=True), "-pk")


class Has(NamedTuple):
    """A false one rules its subject out. A true one only means that it is worth asking about."""

    wearable: bool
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
    # The date of the oldest activity that the chart needs. None if it needs them all.
    oldest_load: dt.date | None
    is_advice_only: bool
    waiting_since: dt.datetime | None
    # Where the log has their latest levels, and their last debrief since yesterday.
    level_seq: int | None
    debrief_seq: int | None


def overview_of(athlete: Athlete, now: dt.datetime) -> Overview:
    [row] = _row(athlete.pk, today=athlete.day_at(now))
    season = Season(assumed_fitness=row["assumed_fitness"], assumed_on=row["assumed_on"])
    return Overview(
        frame=frame_in(row),
        has=Has(*(row[f"has_{name}"] for name in Has._fields)),
        season=season if row["season_id"] else None,
        oldest_load=row["oldest_load"],
        is_advice_only=row["advice_only"] == switches.State.ON,
        waiting_since=since_in(row, now),
        level_seq=row["level_seq"],
        debrief_seq=row["debrief_seq"],
    )


def race_days(today: dt.date) -> tuple[dt.date, dt.date]:
    return today - LOOK_BACK, today + WEEK - DAY


@compiled_values
def _row(athlete_id: int, *, today: dt.date) -> Rows:
    moves = SwitchChange.objects.filter(name=switches.RECOMMEND_ONLY.name)
    levels = AgentLogEntry.objects.filter(chain=OuterRef("chain"), kind=Kind.LEVEL)
    activities = Activity.objects.filter(athlete=OuterRef("pk"))
    debriefs = Debrief.objects.filter(
        athlete=OuterRef("pk"), activity__athlete=OuterRef("pk"), activity__date__gte=today - DAY
    )
    return athlete_row(
        athlete_id,
        **frame_columns(athlete_id),
        **waiting_columns(),
        **{f"has_{name}": each for name, each in _conditions(athlete_id, today).items()},
        season_id=F("season__pk"),
        assumed_fitness=F("season__assumed_fitness"),
        assumed_on=F("season__assumed_on"),
        oldest_load=Subquery(history.oldest_that_counts(activities, today - CHART_DAYS * DAY)),
        advice_only=Subquery(moves.order_by("-pk").values("state")[:1]),
        level_seq=Subquery(levels.order_by("-seq").values("seq")[:1]),
        debrief_seq=Subquery(debriefs.order_by(*LAST_DONE_FIRST).values("entry__seq")[:1]),
    )


def _conditions(athlete_id: int, today: dt.date) -> dict[str, Exists]:
    back = Activity.objects.exclude(sport__in=NOT_TRAINING).filter(
        athlete=OuterRef("athlete"), date__gte=OuterRef("entry__about")
    )
    current = Q(decline__seen_on__gte=today - ASKED_FOR) | Q(~Exists(back), decline=None)
    unsure = Recording.objects.filter(activity__athlete=athlete_id, possible_match__isnull=False)
    days_off = TimeOff.objects.filter(minutes=0)
    # Early enough for any time zone.
    before_today = dt.datetime.combine(today - DAY, dt.time(), dt.UTC)
    rows: dict[str, QuerySet[Any]] = {
        "wearable": WellnessDay.objects.exclude(source=CHECK_IN),
        "escalations": Escalation.objects.filter(ended_on=None),
        "questions": Question.objects.filter(current, answer__isnull=True),
        "pending_actions": AgentAction.objects.filter(state=AgentAction.State.PENDING),
        "rejected_connections": Connection.objects.filter(state=Connection.State.REJECTED),
        "races": Goal.objects.filter(date__range=race_days(today)),
        "busy_times": BusyTime.objects.filter(end__gt=before_today),
        "time_off": days_off.filter(first__lte=today, last__gte=today - LOOK_BACK),
    }
    return {
        **{name: Exists(each.filter(athlete=athlete_id)) for name, each in rows.items()},
        "matches": Exists(unsure.filter(date__gte=today - MATCHES_ASKED_FOR)),
    }
