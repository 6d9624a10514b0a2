"""One query for an athlete's season and settings, and for which other tables are worth reading."""

import datetime as dt
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from agents.changes import answers
from agents.changes.changes import LAID_AHEAD, REPAIR
from agents.models import AgentAction, Change, Escalation, Memory, Question
from athletes.models import Athlete, Connection, Consent, Measure, Purpose, Threshold
from training.dates import WEEK, monday_of
from training.models import PlanSettings, PriorityWeek, Restriction, Season, TimeOff, Workout


class Has(NamedTuple):
    """For the days from a given one. Most mornings have the first of these, and few of the rest."""

    biometrics_consent: bool
    connections: bool
    restarted_baselines: bool
    priority_weeks: bool
    holidays: bool
    restrictions: bool
    own_memories: bool
    swim_pace: bool
    pending_actions: bool
    open_escalations: bool
    repairs: bool
    way_back: bool
    adopted_workouts: bool
    answers_about_workouts: bool
    changes_that_day: bool


class Overview(NamedTuple):
    season: Season | None
    # Unsaved, if the athlete has set nothing yet.
    settings: PlanSettings
    has: Has


def overview_of(athlete: Athlete, day: dt.date) -> Overview:
    row = _overviews(day).get(pk=athlete.pk)
    return Overview(
        getattr(row, "season", None),
        getattr(row, "plan_settings", None) or PlanSettings(athlete_id=athlete.pk),
        Has(*(getattr(row, f"has_{name}") for name in Has._fields)),
    )


@lru_cache(maxsize=8)
def _overviews(day: dt.date) -> QuerySet[Athlete]:
    """It takes longer to build than to run, and a morning's athletes all share it."""
    chosen_since = day - answers.LOOK_BACK
    rows: dict[str, QuerySet[Any]] = {
        "biometrics_consent": Consent.objects.filter(purpose=Purpose.BIOMETRICS, revoked_at=None),
        "connections": Connection.objects.all(),
        "restarted_baselines": Question.objects.filter(restarts_on__isnull=False),
        "priority_weeks": PriorityWeek.objects.filter(monday__gte=monday_of(day)),
        "holidays": TimeOff.objects.filter(minutes=0),
        "restrictions": Restriction.objects.all(),
        "own_memories": Memory.objects.filter(~Q(source=Memory.Source.DEBRIEF), text__isnull=False),
        "swim_pace": Threshold.objects.filter(measure=Measure.SWIM_PACE),
        "pending_actions": AgentAction.objects.filter(state=AgentAction.State.PENDING),
        "open_escalations": Escalation.objects.filter(ended_on=None),
        "repairs": Change.objects.filter(day__gte=day - WEEK, entry__key__startswith=REPAIR),
        "way_back": Workout.objects.filter(
            date__gte=day - WEEK, change_items__change__entry__key__startswith=LAID_AHEAD
        ),
        "adopted_workouts": Workout.objects.filter(answers.ADOPTED, date__gte=chosen_since),
        "answers_about_workouts": Change.objects.filter(
            answers.ABOUT_A_WORKOUT, day__gte=chosen_since
        ),
        "changes_that_day": Workout.objects.filter(date=day, change_items__isnull=False),
    }
    has = {
        f"has_{name}": Exists(each.filter(athlete=OuterRef("pk"))) for name, each in rows.items()
    }
    related = ("season", "plan_settings")
    return Athlete.objects.select_related(*related).only(*related).annotate(**has)
