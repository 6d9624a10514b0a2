"""Which activities are owed a debrief."""

import datetime as dt
import hashlib

from django.db.models import Q

from agentlog.content import Origin
from agentlog.kinds import Kind
from athletes import jobs
from athletes.models import Athlete
from training.models import Activity

RECENT = dt.timedelta(2)
# An import that reaches further back than this is a history, and none of it is debriefed.
LONGEST_CATCH_UP = dt.timedelta(14)


def queue_debriefs(athlete: Athlete, origin: Origin) -> None:
    today = athlete.day_at(origin.now)
    recent = athlete.activities.filter(date__range=(today - RECENT, today))
    known = recent.exclude(moving_s=None, load=None).exclude(moving_s=0).select_related("debrief")
    for activity in known.order_by("date", "start", "pk"):
        if not is_debriefed(activity) and not _came_with_a_history(activity):
            jobs.enqueue(
                athlete,
                jobs.JobKind.DEBRIEF,
                key=f"{activity.pk}:{digest_of(activity)[:32]}",
                cause=Kind.ACTIVITY,
                due_at=origin.now,
                activity=activity.pk,
            )


def is_debriefed(activity: Activity) -> bool:
    return hasattr(activity, "debrief") and activity.debrief.digest == digest_of(activity)


def digest_of(activity: Activity) -> str:
    """Not of its load, or taking a debrief's new FTP would bring another debrief."""
    scored = activity.recordings.values_list("pk", flat=True).first()
    told = (activity.sport, activity.date, activity.moving_s, activity.rpe)
    left_out = [part["stretches"] for part in activity.left_out if not part["counted"]]
    digested = (scored, told, activity.edits.get("load"), *left_out)
    return hashlib.sha256(repr(digested).encode()).hexdigest()


def _came_with_a_history(activity: Activity) -> bool:
    """Or with an import that has yet to finish, and so to show what it is."""
    athlete, long_ago = activity.athlete, activity.date - LONGEST_CATCH_UP
    histories = athlete.imports.filter(Q(finished_at=None) | Q(recordings__date__lt=long_ago))
    backfilled = [
        connection.source
        for connection in athlete.connections.all()
        if activity.date < athlete.day_at(connection.connected_at)
    ]
    news = activity.recordings.exclude(Q(batch__in=histories) | Q(source__in=backfilled))
    return not news.exists()
