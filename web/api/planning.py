"""Goals, free time and commitments, the season that they give, and race day."""

from dataclasses import asdict
from functools import partial

from django.db import transaction
from ninja import Router, Status

from agents.ability.race_day import race_plan, rehearsals
from agents.ability.race_results import Outcome, result_of
from agents.planning import goals, previews, seasons
from agents.planning.inputs import events
from agents.planning.inputs.commitments import cost_of
from athletes.access import own
from athletes.models import Scope
from athletes.ownership import values_of
from athletes.transactions import Refused, atomic_for
from training import plan
from training.documents import Row
from training.models import Commitment, Goal
from web.api import planning_shapes as shapes
from web.api.access import ApiRequest, Caller, Token
from web.api.errors import ERRORS

router = Router(auth=Token(Scope.PLAN))
may_read = Token(Scope.READ)


@router.get("/goals", auth=may_read, response={200: shapes.Goals, **ERRORS})
def list_goals(request: ApiRequest) -> Row:
    """Past ones too, by date. Needs `training:read`."""
    in_order = request.auth.athlete.goals.order_by("date", "pk")
    return {"goals": [_goal(goal, request.auth) for goal in in_order]}


@router.post("/goals", response={201: shapes.Goal, **ERRORS})
def add_goal(request: ApiRequest, goal: shapes.NewGoal) -> Status[Row]:
    """One with the same name and date is refused, so a retry adds nothing. Needs `plan:write`."""
    caller = request.auth
    with atomic_for(caller.athlete, caller.origin):
        if caller.athlete.goals.filter(name=goal.name, date=goal.date).exists():
            raise Refused("That race is among your goals already.")
        saved = goals.save_goal(caller.athlete, goal.values(), caller.origin)
    return Status(201, _goal(saved, caller))


@router.put("/goals/{id}", response={200: shapes.Goal, **ERRORS})
def replace_goal(request: ApiRequest, id: int, goal: shapes.NewGoal) -> Row:
    """What is left out goes back to its default. Needs `plan:write`."""
    caller, pk = request.auth, own(request.auth.athlete, Goal, pk=id).pk
    return _goal(goals.save_goal(caller.athlete, goal.values(), caller.origin, pk), caller)


@router.delete("/goals/{id}", response={204: None, **ERRORS})
def remove_goal(request: ApiRequest, id: int) -> Status[None]:
    """Needs `plan:write`."""
    athlete = request.auth.athlete
    goals.remove(athlete, own(athlete, Goal, pk=id), request.auth.origin)
    return Status(204, None)


@router.get("/goals/{id}/race-day", auth=may_read, response={200: shapes.RaceDay, **ERRORS})
def get_race_day(request: ApiRequest, id: int) -> Row:
    """The plan until the race is over, and then the result. Needs `training:read`."""
    goal, today = own(request.auth.athlete, Goal, pk=id), request.auth.today
    if not goal.event_label:
        raise Refused("Give the goal an event first.")
    if result := result_of(goal, today):
        legs = [asdict(leg) | _outcome(leg) for leg in result.legs]
        return {"plan": None, "result": _outcome(result.whole) | {"legs": legs}}
    race = race_plan(goal, today)
    legs = [asdict(leg) | {"carbohydrate": leg.fuel._asdict()} for leg in race.legs]
    # They give away the threshold heart rate.
    if not request.auth.audience.is_owner:
        for target in (target for leg in legs for target in leg["targets"]):
            target["heart_rate"] = None
    times = {
        name: getattr(race, name)
        for name in ("seconds", "estimate_s", "transition_s", "follows_goal")
    }
    practice = [workout.pk for workout, _ in rehearsals(goal, today)]
    return {"plan": times | {"legs": legs, "rehearsals": practice}, "result": None}


@router.get("/availability", auth=may_read, response={200: shapes.Availability, **ERRORS})
def get_availability(request: ApiRequest) -> Row:
    """The athlete's week, and their commitments. Needs `training:read`."""
    athlete = request.auth.athlete
    week = values_of(plan.settings_of(athlete), list(shapes.NewAvailability.model_fields))
    commitments = athlete.commitments.order_by("weekday", "pk")
    return week | {"commitments": [_commitment(row, request.auth) for row in commitments]}


@router.patch("/availability", response={200: shapes.Availability, **ERRORS})
def change_availability(request: ApiRequest, week: shapes.NewAvailability) -> Row:
    """What is left out stays as it is. Needs `plan:write`."""
    _change_week(request.auth, week)
    return get_availability(request)


@router.post("/commitments", response={201: shapes.Commitment, **ERRORS})
def add_commitment(request: ApiRequest, commitment: shapes.NewCommitment) -> Status[Row]:
    """Needs `plan:write`."""
    saved = goals.save_commitment(request.auth.athlete, commitment.values(), request.auth.origin)
    return Status(201, _commitment(saved, request.auth))


@router.put("/commitments/{id}", response={200: shapes.Commitment, **ERRORS})
def replace_commitment(request: ApiRequest, id: int, commitment: shapes.NewCommitment) -> Row:
    """Needs `plan:write`."""
    athlete, origin = request.auth.athlete, request.auth.origin
    pk = own(athlete, Commitment, pk=id).pk
    return _commitment(
        goals.save_commitment(athlete, commitment.values(), origin, pk), request.auth
    )


@router.delete("/commitments/{id}", response={204: None, **ERRORS})
def remove_commitment(request: ApiRequest, id: int) -> Status[None]:
    """Needs `plan:write`."""
    athlete = request.auth.athlete
    goals.remove(athlete, own(athlete, Commitment, pk=id), request.auth.origin)
    return Status(204, None)


@router.get("/season", auth=may_read, response={200: shapes.Season, **ERRORS})
def get_season(request: ApiRequest) -> Row:
    """Whether the goals are within reach, the notes and the weeks. Needs `training:read`."""
    return asdict(previews.overview_of(request.auth.athlete, request.auth.today))


@router.post("/season", response={200: shapes.Season, **ERRORS})
def build_season(request: ApiRequest, week: shapes.NewAvailability) -> Row:
    """Changes the week, if anything is sent, and builds the plan. Needs `plan:write`."""
    with transaction.atomic():
        _change_week(request.auth, week)
        seasons.build_plan(request.auth.athlete, request.auth.origin)
    return get_season(request)


@router.post("/season/preview", response={200: shapes.Season, **ERRORS})
def preview_season(request: ApiRequest, week: shapes.NewAvailability) -> Row:
    """What building would give. It stores nothing. Needs `plan:write`."""
    caller = request.auth
    return asdict(
        previews.preview(caller.athlete, partial(_change_week, caller, week), caller.origin)
    )


def _change_week(caller: Caller, week: shapes.NewAvailability) -> None:
    values = week.model_dump(exclude_none=True)
    if values.get("recent_training") not in (
        None,
        plan.settings_of(caller.athlete).recent_training,
    ):
        values["recent_training_on"] = caller.today
    goals.change_plan_settings(caller.athlete, values, caller.origin)


def _goal(goal: Goal, caller: Caller) -> Row:
    is_ahead = goal.date >= caller.today
    legs = events.legs_of(goal, caller.today) if is_ahead else ()
    return values_of(goal, ["id", "name", "date", "priority", "kind", *shapes.FIGURES]) | {
        "event": goal.event or None,
        "sport": goal.sport or None,
        "legs": [*map(asdict, legs)],
        "gain_needed": events.gain_needed(goal, caller.today) if is_ahead else None,
    }


def _commitment(row: Commitment, caller: Caller) -> Row:
    stated = values_of(row, ["id", *shapes.NewCommitment.model_fields])
    cost = cost_of(row, caller.today)
    learned = {"load": cost.workout.load, "learned_from": cost.sessions}
    return stated | learned | {"time": row.time and f"{row.time:%H:%M}"}


def _outcome(outcome: Outcome) -> Row:
    return {"predicted_s": outcome.predicted, "seconds": outcome.seconds}
