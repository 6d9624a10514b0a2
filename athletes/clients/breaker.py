"""Leaving a service alone while it is down, so that workers do not queue up behind time-outs."""

import datetime as dt

from django.db.models import F
from django.utils import timezone

from athletes import incidents
from athletes.clients.errors import Unavailable
from athletes.models import Breaker

FAILURES_TO_OPEN = 5
PAUSE = dt.timedelta(minutes=5)


def admit(name: str, label: str) -> None:
    """Raises while the breaker is open. After the pause, one caller goes ahead as a trial."""
    now, breaker = timezone.now(), Breaker.objects.filter(pk=name).first()
    if breaker is None or breaker.open_until is None:
        return
    as_read = Breaker.objects.filter(pk=name, open_until=breaker.open_until)
    if breaker.open_until > now or not as_read.update(open_until=now + PAUSE):
        wait = max(breaker.open_until - now, dt.timedelta())
        raise Unavailable(f"{label} has not been answering, so calls to it are paused.", wait)


def note_answer(name: str) -> None:
    # Read first: nearly every call ends here, and on SQLite even an empty write takes the lock.
    if (failing := Breaker.objects.filter(pk=name, failures__gt=0)).exists():
        failing.update(failures=0, open_until=None)
        incidents.end(incidents.Kind.BREAKER, name, timezone.now())


def note_failure(name: str, label: str) -> None:
    Breaker.objects.get_or_create(pk=name)
    Breaker.objects.filter(pk=name).update(failures=F("failures") + 1)
    tripped = Breaker.objects.filter(pk=name, failures__gte=FAILURES_TO_OPEN)
    if tripped.update(open_until=timezone.now() + PAUSE):
        summary = f"{label} keeps failing, so calls through the breaker “{name}” are paused."
        incidents.report(incidents.Kind.BREAKER, name, summary, timezone.now())


def paused_until(name: str) -> dt.datetime | None:
    breaker = Breaker.objects.filter(pk=name, open_until__gt=timezone.now()).first()
    return breaker.open_until if breaker else None
