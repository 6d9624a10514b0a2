"""One query for an athlete's season and settings, and for which other tables are worth reading."""

import datetime as dt
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Exists, F, Model, Q, QuerySet

from agents.changes import answers
from agents.changes.changes import LAID_AHEAD, REPAIR
from agents.models import AgentAction, Change, Escalation, Memory, Question
from athletes.models import Athlete, Connection, Consent, Measure, Purpose, Threshold
from config.queries import compiled_values
from training.dates import WEEK, monday_of
from training.models import PlanSettings, PriorityWeek, Restriction, Season, TimeOff, Workout

M = TypeVar("M", bound=Model)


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
    [row] = _row(athlete.pk, day=day)
    return Overview(
        _instance(Season, "season", row),
        _instance(PlanSettings, "plan_settings", row) or PlanSettings(athlete_id=athlete.pk),
        Has(*(row[f"has_{name}"] for name in Has._fields)),
    )


@compiled_values
def _row(athlete_id: int, *, day: dt.date) -> QuerySet[Any, Any]:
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
    return Athlete.objects.filter(pk=athlete_id).values(
        **{f"has_{name}": Exists(each.filter(athlete=athlete_id)) for name, each in rows.items()},
        **_columns(Season, "season"),
        **_columns(PlanSettings, "plan_settings"),
    )


def _columns(model: type[Model], relation: str) -> dict[str, F]:
    names = (field.attname for field in model._meta.concrete_fields)
    return {f"{relation}_{name}": F(f"{relation}__{name}") for name in names}


def _instance(model: type[M], relation: str, row: dict[str, Any]) -> M | None:
    names = [field.attname for field in model._meta.concrete_fields]
    values = [row[f"{relation}_{name}"] for name in names]
    return model.from_db(DEFAULT_DB_ALIAS, names, values) if row[f"{relation}_id"] else None
