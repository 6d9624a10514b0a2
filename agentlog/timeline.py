"""A page of the log: newest first, grouped by the athlete's own day."""

import datetime as dt
import uuid
from dataclasses import dataclass
from itertools import groupby

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import Audience, Reading, read

PAGE_SIZE = 40
# Content is encrypted, so a search must open each entry. This bounds the work of one request.
SEARCH_SCAN = 500


@dataclass(frozen=True)
class Page:
    readings: list[Reading]
    # Pass this as `before` to go on. None at the start of the log.
    older: int | None
    # Set when a search stopped at its bound rather than at a full page.
    searched_back_to: dt.datetime | None = None

    def days(self, zone: dt.tzinfo) -> list[tuple[dt.date, list[Reading]]]:
        groups = groupby(self.readings, key=lambda reading: reading.at.astimezone(zone).date())
        return [(day, list(readings)) for day, readings in groups]

    def to_whole_days(self, zone: dt.tzinfo) -> "Page":
        """Leaves a day that it has only part of to the next page, unless that is all it has."""
        whole = self.days(zone)[:-1]
        if self.older is None or not whole:
            return self
        readings = [reading for _, of_the_day in whole for reading in of_the_day]
        return Page(readings, older=readings[-1].seq)


def first_at(chain_id: uuid.UUID, instant: dt.datetime) -> int | None:
    """The position of the first entry written at that instant or later."""
    later = AgentLogEntry.objects.filter(chain_id=chain_id, at__gte=instant)
    return later.order_by("seq").values_list("seq", flat=True).first()


def page(
    chain_id: uuid.UUID,
    audience: Audience,
    *,
    before: int | None = None,
    kind: str = "",
    search: str = "",
    about: dt.date | None = None,
) -> Page:
    entries = AgentLogEntry.objects.filter(chain_id=chain_id).select_related("stored")
    if audience.kinds is not None:
        entries = entries.filter(kind__in=audience.kinds)
    if before is not None:
        entries = entries.filter(seq__lt=before)
    if about:
        entries = entries.filter(about=about)
    # A model's wording is shown inside the entry that it words.
    entries = entries.filter(kind=kind) if kind else entries.exclude(kind=Kind.WORDING)

    words = _fold(search).split()
    limit = SEARCH_SCAN if words else PAGE_SIZE
    candidates = list(entries.order_by("-seq")[: limit + 1])
    found = []
    for entry in candidates[:limit]:
        reading = read(entry, audience)
        text = _fold(reading.text()) if words else ""
        if all(word in text for word in words):
            found.append(reading)
        if len(found) == PAGE_SIZE:
            return Page(found, older=None if entry is candidates[-1] else entry.seq)

    if len(candidates) > limit:
        last = candidates[limit - 1]
        return Page(found, older=last.seq, searched_back_to=last.at)
    return Page(found, older=None)


def _fold(text: str) -> str:
    # Entries print a true minus sign and a curly apostrophe, which nobody types.
    return text.casefold().replace("−", "-").replace("’", "'")
