"""How near the site is to each service's limits, going by what the service itself says."""

import datetime as dt
import re
from collections.abc import Mapping

from django.db.models import QuerySet
from django.utils import timezone

from athletes import incidents, services
from athletes.models import Quota

MODEL_BUDGET = "model_budget"
NEAR = 0.8
# The shortest window that is worth watching is intervals.icu's.
FRESH_FOR = dt.timedelta(minutes=15)
# Smaller rises are not stored, so that most calls write nothing.
STEP = 0.05
# The last two are Tavily's, for a plan's limit and a spending limit.
USED_UP = (429, 432, 433)
# WHOOP follows its limit with others, as in "100, 10000;window=86400".
LEADING_NUMBER = re.compile(r"(?:^|,)\s*([0-9]{1,12})")


def note_reply(service: str, status: int, headers: Mapping[str, str]) -> None:
    limits = map(int, LEADING_NUMBER.findall(headers.get("X-RateLimit-Limit", "")))
    left = map(int, LEADING_NUMBER.findall(headers.get("X-RateLimit-Remaining", "")))
    # intervals.icu gives a pair of each: for the quarter of an hour, and for the day.
    shares = [1 - rest / limit for limit, rest in zip(limits, left, strict=False) if limit]
    if status in USED_UP:
        note(service, 1)
    elif shares:
        note(service, max(shares))


def note(name: str, used: float) -> None:
    now, used = timezone.now(), round(min(max(used, 0), 1), 3)
    known = fresh(now).filter(pk=name).first()
    if known and used < known.used + STEP and not any(known.used < at <= used for at in (NEAR, 1)):
        return
    Quota.objects.update_or_create(pk=name, defaults={"used": used, "seen_at": now})
    if used >= NEAR:
        summary = f"{label(name)}: {used:.0%} of a limit is used."
        incidents.report(incidents.Kind.QUOTA, name, summary, now)


def fresh(now: dt.datetime) -> QuerySet[Quota]:
    return Quota.objects.filter(seen_at__gt=now - FRESH_FOR)


def label(name: str) -> str:
    return "An athlete’s daily model budget" if name == MODEL_BUDGET else services.label(name)
