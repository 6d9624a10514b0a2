"""Work that will change a page in a moment, so that the page can poll for it."""

import datetime as dt
from typing import Any

from django.db.models import OuterRef, Subquery

from athletes.jobs import JobKind
from athletes.models import Athlete, Job, Lane
from config.queries import compiled_values
from web.pages.athlete_row import Rows, athlete_row

# Work that has waited longer than this is not about to happen, and the page stops polling.
PATIENCE = dt.timedelta(minutes=2)


def waiting_since(athlete: Athlete, now: dt.datetime) -> dt.datetime | None:
    """For a call or a debrief. Ask before reading those, or one that ends in between is missed."""
    return since_in(_row(athlete.pk)[0], now)


def waiting_columns() -> dict[str, Any]:
    jobs = Job.objects.filter(athlete=OuterRef("pk"), state=Job.State.OPEN).values("due_at")
    return {
        "call_due": Subquery(jobs.filter(lane=Lane.DECIDING).order_by("due_at")[:1]),
        "debrief_due": Subquery(jobs.filter(kind=JobKind.DEBRIEF).order_by("-due_at")[:1]),
    }


def since_in(row: dict[str, Any], now: dt.datetime) -> dt.datetime | None:
    call: dt.datetime | None = row["call_due"]
    debrief: dt.datetime | None = row["debrief_due"]
    if call and call <= now:
        return call
    # One that is stuck behind a long import does not put the call out of date.
    return debrief if is_thinking(debrief, now) else None


def is_thinking(since: dt.datetime | None, now: dt.datetime) -> bool:
    return since is not None and now - since <= PATIENCE


@compiled_values
def _row(athlete_id: int) -> Rows:
    return athlete_row(athlete_id, **waiting_columns())
