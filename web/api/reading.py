"""Today, the plan, the history and the log."""

from typing import Annotated, Literal

from django.db.models import QuerySet
from ninja import Query, Router

from agentlog.models import AgentLogEntry
from agents.declines import escalations
from agents.notify import advice
from agents.readiness.current import current_call
from athletes.models import Athlete, Scope
from training import documents, plan
from training.documents import Row
from training.models import Workout
from web.api import answering, outputs
from web.api.access import ApiRequest, Token
from web.api.errors import ERRORS
from web.api.inputs import HISTORY, LARGEST_NUMBER, First, Last, between

router = Router(auth=Token(Scope.READ))

Cursor = Annotated[int | None, Query(ge=0, le=LARGEST_NUMBER)]
PageSize = Annotated[int, Query(ge=1, le=200)]


@router.get("/athlete", auth=Token(), response={200: outputs.Athlete, **ERRORS})
def get_athlete(request: ApiRequest) -> Row:
    """Whose token this is, and its scopes. Any token may ask."""
    athlete = request.auth.athlete
    return {
        "name": athlete.username,
        "timezone": athlete.timezone,
        "mode": athlete.mode,
        "scopes": request.auth.token.scopes,
    }


@router.get("/today", response={200: outputs.Today, **ERRORS})
def get_today(request: ApiRequest) -> Row:
    """Today's call, workouts and changes. Needs `training:read`."""
    caller, athlete, day = request.auth, request.auth.athlete, request.auth.today
    call = current_call(athlete, day)
    on_symptoms = advice.for_audience(athlete, day, caller.audience)
    return {
        "date": day,
        "verdict": call and call.entry.outcome["verdict"],
        "call": call and caller.read(AgentLogEntry.objects.get(pk=call.entry.id)),
        "advice": [*on_symptoms, *escalations.advice(athlete, caller.audience)],
        "workouts": _workouts(athlete, plan.workouts(athlete).filter(date=day)),
        "changes": answering.changes_between(caller, day, day),
    }


@router.get("/plan", response={200: outputs.Plan, **ERRORS})
def get_plan(request: ApiRequest, first: First = None, last: Last = None) -> Row:
    """Workouts as they now stand, by default from today on. Needs `training:read`."""
    athlete = request.auth.athlete
    planned = between(plan.workouts(athlete), first or request.auth.today, last)
    return {"workouts": _workouts(athlete, planned)}


@router.get("/activities", response={200: outputs.Activities, **ERRORS})
def list_activities(request: ApiRequest, first: First = None, last: Last = None) -> Row:
    """By default from 30 days ago. Needs `training:read`."""
    athlete = request.auth.athlete
    found = between(athlete.activities.all(), first or request.auth.today - HISTORY, last)
    rows = [
        {"id": activity.pk, **documents.of_activity(activity, athlete.zone)}
        for activity in found.order_by(*documents.OLDEST_FIRST)
    ]
    return {"activities": rows}


@router.get("/log", response={200: outputs.Log, **ERRORS})
def read_log(
    request: ApiRequest,
    cursor: Cursor = None,
    limit: PageSize = 50,
    order: Literal["oldest", "newest"] = "oldest",
) -> Row:
    """A page of the Agent Log. Needs `training:read`, and `biometrics:read` for health values."""
    entries = AgentLogEntry.objects.filter(chain_id=request.auth.athlete.chain_id)
    if (kinds := request.auth.audience.kinds) is not None:
        entries = entries.filter(kind__in=kinds)
    if cursor is not None:
        entries = entries.filter(**{"seq__gt" if order == "oldest" else "seq__lt": cursor})
    in_order = entries.select_related("stored").order_by("seq" if order == "oldest" else "-seq")
    found = list(in_order[: limit + 1])
    page = found[:limit]
    return {
        "entries": [request.auth.read(entry) for entry in page],
        "cursor": page[-1].seq if page else cursor,
        "has_more": len(found) > limit,
    }


def _workouts(athlete: Athlete, planned: QuerySet[Workout]) -> list[Row]:
    workouts = list(planned)
    done = {pk: activity.pk for pk, activity in plan.pairs(athlete, workouts).items()}
    return [
        {
            "id": workout.pk,
            **documents.of_workout(workout),
            "activity": done.get(workout.pk),
            "skipped": workout.skipped,
        }
        for workout in workouts
    ]
