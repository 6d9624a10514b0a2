"""Every few minutes, one tick looks over the whole site: it watches, prunes and sends word."""

import datetime as dt

from django.conf import settings
from django.db.models import Count, Exists, Model, OuterRef, QuerySet

from agents.models import ModelCall, Submission, Total
from agents.notify import maintainers
from athletes import incidents
from athletes.models import CoachLink, DataAccess, Heartbeat, Incident

ROUND = "round"
# Half a tick short of five minutes, so that jitter does not make it six.
EVERY = dt.timedelta(minutes=4.5)
ACCESSES_WITHIN = dt.timedelta(days=1)
KEEP_INCIDENTS = dt.timedelta(days=90)
KEEP_MODEL_CALLS = dt.timedelta(days=400)
MOST_PRUNED = 5000


def make_if_due(now: dt.datetime) -> None:
    if _claim(now):
        _watch_data_access(now)
        incidents.end_quiet_ones(now)
        _prune(Incident.objects.filter(ended_at__lt=now - KEEP_INCIDENTS))
        _prune(ModelCall.objects.filter(at__lt=now - KEEP_MODEL_CALLS))
        _prune(Submission.objects.filter(expires_at__lt=now))
        Total.merge()
        maintainers.notify_of_new_incidents(now)


def _claim(now: dt.datetime) -> bool:
    """Of two ticks at once, one gets the round, so that no incident is mailed twice."""
    last, is_first = Heartbeat.objects.get_or_create(pk=ROUND, defaults={"at": now})
    # Either way round, since the clock may have been set back.
    if abs(now - last.at) < EVERY:
        return is_first
    return bool(Heartbeat.objects.filter(pk=ROUND, at=last.at).update(at=now))


def _watch_data_access(now: dt.datetime) -> None:
    since = now - ACCESSES_WITHIN
    on_steady_roster = CoachLink.objects.filter(
        athlete=OuterRef("athlete"), coach=OuterRef("viewer"), granted_at__lte=since
    )
    accesses = DataAccess.objects.filter(last_at__gt=since, viewer__isnull=False)
    readers = (
        accesses.exclude(Exists(on_steady_roster), role="coach")
        .values_list("viewer")
        .annotate(seen=Count("athlete", distinct=True))
    )
    for viewer_id, seen in readers.filter(seen__gte=settings.UNUSUAL_ACCESSES):
        summary = f"looked at the data of {seen} athletes within a day, beyond any steady roster."
        incidents.report(Incident.Kind.ACCESS, str(viewer_id), summary, now, viewer_id=viewer_id)


def _prune(old: QuerySet[Model]) -> None:
    old.filter(pk__in=old.values("pk")[:MOST_PRUNED]).delete()
