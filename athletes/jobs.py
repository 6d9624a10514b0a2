"""Writing down due work. The row is the truth; waking a worker only saves time."""

import datetime as dt
import uuid
from enum import StrEnum
from functools import partial
from typing import Any

from django.db import transaction

from athletes import dispatch
from athletes.inserting import insert_if_new
from athletes.models import Athlete, Job, Lane


class JobKind(StrEnum):
    MORNING = "morning"
    AUDIT = "audit"
    WEEKLY = "weekly"
    # The fact that something Soigneur reads is different now. `agents` chooses the response.
    INPUTS_CHANGED = "inputs_changed"
    THRESHOLDS_CHANGED = "thresholds_changed"
    # The fact that a workout is different now, so its copies elsewhere may be out of date.
    PLAN_CHANGED = "plan_changed"
    SYNC = "sync"
    BACKFILL = "backfill"
    SEND_WORKOUTS = "send_workouts"
    FIND_ROUTINES = "find_routines"
    DISCONNECT = "disconnect"
    DELETE_DATA = "delete_data"
    NOTIFY = "notify"
    DELIVER = "deliver"
    REMIND = "remind"
    TELL_COACH = "tell_coach"
    DIGEST = "digest"
    DEBRIEF = "debrief"
    EXPERIMENT = "experiment"
    LEARN = "learn"
    WORD = "word"
    CHAT = "chat"
    IMPORT = "import"
    CLOSE_IMPORT = "close_import"
    UNDO_IMPORT = "undo_import"
    CHECK_LOG = "check_log"
    RETENTION = "retention"
    DELETE_WELLNESS = "delete_wellness"
    CLOSE_ACCOUNT = "close_account"


# Every other kind is slow work.
LANES = {
    JobKind.MORNING: Lane.DECIDING,
    JobKind.AUDIT: Lane.DECIDING,
    JobKind.WEEKLY: Lane.DECIDING,
    JobKind.INPUTS_CHANGED: Lane.DECIDING,
    # So that no call which has read a service's values is written after they are erased.
    JobKind.DELETE_DATA: Lane.DECIDING,
    JobKind.DELETE_WELLNESS: Lane.DECIDING,
    JobKind.WORD: Lane.MODEL,
    JobKind.CHAT: Lane.MODEL,
}


def enqueue(
    athlete: Athlete, kind: JobKind, *, key: str, cause: str, due_at: dt.datetime, **payload: Any
) -> None:
    """Once for each kind and key."""
    job = Job(
        athlete=athlete,
        key=key,
        cause=cause,
        due_at=due_at,
        payload=payload,
        **_kind_and_lane(kind),
    )
    if insert_if_new(job):
        _wake_for(job)


def enqueue_afresh(
    athlete: Athlete, kind: JobKind, *, cause: str, due_at: dt.datetime, **payload: Any
) -> Job:
    """For work that reads the present state. Whichever such job runs first does it for all."""
    key = uuid.uuid4().hex
    job = athlete.jobs.create(
        key=key, cause=cause, due_at=due_at, payload=payload, **_kind_and_lane(kind)
    )
    _wake_for(job)
    return job


def _kind_and_lane(kind: JobKind) -> dict[str, str]:
    return {"kind": kind.value, "lane": LANES.get(kind, Lane.SLOW).value}


def _wake_for(job: Job) -> None:
    transaction.on_commit(partial(dispatch.wake, job.athlete_id, job.lane, job.cause == "schedule"))
