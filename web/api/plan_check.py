"""Checking the whole plan, and repairing it."""

import datetime as dt

from ninja import Router, Schema
from pydantic import BaseModel, Field

from agents.planning import plan_check
from agents.planning.plan_check_document import document_of
from athletes.models import Scope
from training.documents import Row
from web.api.access import ApiRequest, Token
from web.api.errors import ERRORS

router = Router()


class RepairedWorkout(BaseModel):
    workout_id: int
    date: dt.date
    kind: str
    minutes: int


class PlanRepair(BaseModel):
    key: str
    changes: list[RepairedWorkout]


class PlanFinding(BaseModel):
    date: dt.date
    kind: str = Field(description="form, long_run, hard_days, two_hard, hours or restricted")
    text: str
    repair: PlanRepair | None


class PlanCheck(BaseModel):
    findings: list[PlanFinding]
    repair: PlanRepair | None = Field(description="Of them all")
    assumed: list[str]


class ChosenRepair(Schema):
    key: str


class MadeRepair(BaseModel):
    change_id: int
    state: str = Field(description="approved, or pending if a coach decides")


@router.get("/plan/check", auth=Token(Scope.READ), response={200: PlanCheck, **ERRORS})
def check_plan(request: ApiRequest) -> Row:
    """Where the days ahead ask too much. Needs `training:read`."""
    caller = request.auth
    return document_of(plan_check.check_plan(caller.athlete, caller.today))


@router.post("/plan/repair", auth=Token(Scope.ANSWER), response={200: MadeRepair, **ERRORS})
def repair_plan(request: ApiRequest, repair: ChosenRepair) -> Row:
    """Make a repair that the check offered. Needs `changes:write`."""
    change = plan_check.repair(request.auth.athlete, repair.key, request.auth.origin)
    return {"change_id": change.pk, "state": change.state}
