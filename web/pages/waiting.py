"""Work that will change a page in a moment, so that the page can poll for it."""

import datetime as dt

from django.db.models import Min, Q

from athletes.jobs import JobKind
from athletes.models import Athlete, Job, Lane

# Work that has waited longer than this is not about to happen, and the page stops polling.
PATIENCE = dt.timedelta(minutes=2)


def waiting_since(athlete: Athlete, now: dt.datetime) -> dt.datetime | None:
    """For a call or a debrief. Ask before reading those, or one that ends in between is missed."""
    deciding = Q(lane=Lane.DECIDING, due_at__lte=now)
    # One that is stuck behind a long import does not put the call out of date.
    debriefing = Q(kind=JobKind.DEBRIEF, due_at__gte=now - PATIENCE)
    jobs = athlete.jobs.filter(deciding | debriefing, state=Job.State.OPEN)
    oldest: dt.datetime | None = jobs.aggregate(oldest=Min("due_at"))["oldest"]
    return oldest


def is_thinking(since: dt.datetime | None, now: dt.datetime) -> bool:
    return since is not None and now - since <= PATIENCE
