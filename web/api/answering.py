"""Approving, rejecting and undoing: changes to workouts, and Soigneur's other actions."""

import datetime as dt
from typing import get_args

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from ninja import Router

from agents.changes import changes
from agents.models import Action, AgentAction, Change
from agents.operations import agent_actions
from agents.operations.personal import ReportIllness
from athletes import coaches
from athletes.access import own
from athletes.models import Scope
from training.documents import Row
from training.metrics.workouts import Prescription
from web.api import outputs
from web.api.access import ApiRequest, Caller, Token
from web.api.errors import ERRORS

router = Router(auth=Token(Scope.READ))
may_answer = Token(Scope.ANSWER)

RECENT = dt.timedelta(7)


@router.get("/changes", response={200: outputs.Changes, **ERRORS})
def list_changes(request: ApiRequest) -> Row:
    """Changes and proposals for workouts from today on. Needs `training:read`."""
    return {"changes": changes_between(request.auth, request.auth.today, dt.date.max)}


@router.post("/changes/{id}/{reply}", auth=may_answer, response={200: outputs.Change, **ERRORS})
def answer_change(request: ApiRequest, id: int, reply: Action) -> Row:
    """Needs `changes:write`. An answer that comes too late is refused, with the reason."""
    caller = request.auth
    changes.answer(caller.athlete, own(caller.athlete, Change, pk=id).pk, reply, caller.origin)
    return _change(caller, own(caller.athlete, Change, pk=id))


@router.get("/actions", response={200: outputs.Actions, **ERRORS})
def list_actions(request: ApiRequest) -> Row:
    """Soigneur's other actions that are waiting, or under a week old. Needs `training:read`."""
    caller = request.auth
    wanted = Q(state=AgentAction.State.PENDING) | Q(entry__at__gt=caller.origin.now - RECENT)
    found = _actions(caller).filter(wanted).select_related("entry__stored")
    return {"actions": [_action(caller, action) for action in found.order_by("pk")]}


@router.post("/actions/{id}/{reply}", auth=may_answer, response={200: outputs.Action, **ERRORS})
def answer_action(request: ApiRequest, id: int, reply: Action) -> Row:
    """Needs `changes:write`."""
    caller = request.auth
    action = get_object_or_404(_actions(caller), pk=own(caller.athlete, AgentAction, pk=id).pk)
    agent_actions.answer(caller.athlete, action.pk, reply, caller.origin)
    action.refresh_from_db()
    return _action(caller, action)


def changes_between(caller: Caller, first: dt.date, last: dt.date) -> list[Row]:
    on_those_days = Q(day__range=(first, last)) | Q(items__workout__date__range=(first, last))
    found = caller.athlete.changes.filter(on_those_days, undoes=None).distinct().order_by("pk")
    loaded = found.select_related("entry__stored", "undone_by").prefetch_related("items__workout")
    return [_change(caller, change) for change in loaded]


def _change(caller: Caller, change: Change) -> Row:
    return {
        "id": change.pk,
        "state": "undone" if change.is_undone else change.state,
        "replies": [
            reply
            for reply in get_args(Action)
            if not changes.why_not(change, reply, caller.athlete, caller.origin)
        ],
        "entry": caller.read(change.entry),
        "date": change.day,
        "description": change.description,
        "items": [
            {"workout_id": item.workout_id, "before": _brief(item.old), "after": _brief(item.new)}
            for item in change.items.all()
        ],
    }


def _brief(workout: Prescription) -> Row:
    return {"workout": workout.kind, "minutes": workout.minutes, "name": workout.name or None}


def _actions(caller: Caller) -> QuerySet[AgentAction]:
    """That an illness was reported is itself a health value."""
    actions = caller.athlete.agent_actions.all()
    return actions if caller.audience.is_owner else actions.exclude(operation=ReportIllness.key)


def _action(caller: Caller, action: AgentAction) -> Row:
    is_the_coachs = action.is_own_idea and coaches.supervisors(caller.athlete)
    return {
        "id": action.pk,
        "state": action.state,
        "replies": [] if is_the_coachs else agent_actions.replies_to(action, caller.today),
        "entry": caller.read(action.entry),
    }
