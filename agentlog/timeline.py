"""A page of the log: newest first, grouped by the athlete's own day."""

import datetime as dt
import uuid
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import BigIntegerField, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Audience, Reading, read
from config.queries import compiled

PAGE_SIZE = 40
# Content is encrypted, so a search must open each entry. This bounds the work of one request.
SEARCH_SCAN = 500
# A page of whole days fetches these too, which on most days is all of the day before its last.
LOOK_BEYOND = 12
LAST_POSITION = 2**62


@dataclass(frozen=True)
class Page:
    readings: list[Reading]
    # Pass this as `before` to go on. None at the start of the log.
    older: int | None
    # Set when a search stopped at its bound rather than at a full page.
    searched_back_to: dt.datetime | None = None
    # Of a page of whole days: the next few entries, unread.
    beyond: Sequence[AgentLogEntry] = ()

    def days(self, zone: dt.tzinfo) -> list[tuple[dt.date, list[Reading]]]:
        groups = groupby(self.readings, key=lambda reading: reading.at.astimezone(zone).date())
        return [(day, list(readings)) for day, readings in groups]


def page(
    chain_id: uuid.UUID,
    audience: Audience,
    *,
    before: int | None = None,
    until: dt.datetime | None = None,
    kind: str = "",
    search: str = "",
    about: dt.date | None = None,
    whole_days_in: dt.tzinfo | None = None,
    in_brief: bool = False,
) -> Page:
    """`until` starts it just before the first entry written at that instant or later.

    With `whole_days_in`, a day that does not fit is left to the next page, unless it is the first.
    """
    words = _fold(search).split()
    limit = SEARCH_SCAN if words else PAGE_SIZE
    filters = (before, until, audience.kinds, kind or None, about)
    candidates = _newest(chain_id, *filters, count=limit + (LOOK_BEYOND if whole_days_in else 1))
    if whole_days_in and len(candidates) > limit:
        days = [entry.at.astimezone(whole_days_in).date() for entry in candidates[:limit]]
        limit = max((n for n in range(1, limit) if days[n] != days[n - 1]), default=limit)
        readings = [read(entry, audience, in_brief=in_brief) for entry in candidates[:limit]]
        return Page(readings, older=readings[-1].seq, beyond=candidates[limit:])

    found = []
    for entry in candidates[:limit]:
        reading = read(entry, audience, in_brief=in_brief and not words)
        text = _fold(reading.text()) if words else ""
        if all(word in text for word in words):
            found.append(reading)
        if len(found) == PAGE_SIZE:
            return Page(found, older=None if entry is candidates[-1] else entry.seq)

    if len(candidates) > limit:
        last = candidates[limit - 1]
        return Page(found, older=last.seq, searched_back_to=last.at)
    return Page(found, older=None)


def about_days(
    chain_id: uuid.UUID, days: Collection[dt.date], kinds: Collection[str]
) -> list[Reading]:
    """Newest first and in brief, as their owner reads them."""
    entries = _about(chain_id, days, kinds) if days else []
    return [read(entry, OWNER, in_brief=True) for entry in sorted(entries, key=lambda e: -e.seq)]


@compiled
def _about(
    chain_id: uuid.UUID, days: Collection[dt.date], kinds: Collection[str]
) -> QuerySet[AgentLogEntry]:
    entries = AgentLogEntry.objects.filter(chain_id=chain_id, about__in=days)
    # Unsorted and twice negated, so that SQLite has no index to use but that on the day.
    return entries.exclude(~Q(kind__in=kinds)).select_related("stored")


@compiled
def _newest(
    chain_id: uuid.UUID,
    before: int | None,
    until: dt.datetime | None,
    kinds: frozenset[str] | None,
    kind: str | None,
    about: dt.date | None,
    *,
    count: int,
) -> QuerySet[AgentLogEntry]:
    entries = AgentLogEntry.objects.filter(chain_id=chain_id)
    if until is not None:
        later = entries.filter(at__gte=until).order_by("seq").values("seq")
        entries = entries.filter(
            seq__lt=Coalesce(Subquery(later[:1]), LAST_POSITION, output_field=BigIntegerField())
        )
    filters = {"seq__lt": before, "kind__in": kinds, "kind": kind, "about": about}
    entries = entries.filter(**{name: each for name, each in filters.items() if each is not None})
    if kind is None:
        # A model's wording is shown inside the entry that it words.
        entries = entries.exclude(kind=Kind.WORDING)
    return entries.select_related("stored").order_by("-seq")[:count]


def _fold(text: str) -> str:
    # Entries print a true minus sign and a curly apostrophe, which nobody types.
    return text.casefold().replace("−", "-").replace("’", "'")
