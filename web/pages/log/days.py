"""The log's rows by day, with a day's routine entries folded into one line."""

import datetime as dt
from dataclasses import dataclass

from django.urls import reverse
from django.utils import timezone

from agentlog import timeline
from agentlog.kinds import Kind
from agentlog.reading import Reading
from agents.phrases import day_name
from agents.readiness.current import CALL_KINDS
from athletes.models import Athlete
from web.pages.answers import cards
from web.pages.log.beside import beside
from web.pages.log.overview import Overview
from web.pages.log.tags import tags_of

# Whatever is not listed stands out, so that a new kind of entry is not hidden by accident.
ROUTINE = {
    *(Kind.SHADOW_CALL, Kind.LOAD_ADJUSTMENT, Kind.WORKOUT_SELECTION, Kind.WEEKLY_PLAN),
    *(Kind.POST_WORKOUT, Kind.CHECK_IN, Kind.IMPORT, Kind.SYNC, Kind.ROUTINE, Kind.NOTIFICATION),
    *(Kind.LEVEL, Kind.PREDICTION, *CALL_KINDS),
}
# Of these, only what went through is routine.
UNLESS_STOPPED = {Kind.IMPORT, Kind.SYNC, Kind.CALENDAR}


class Row:
    """Its text is worked out here, since filters and tags take five times as long over it."""

    def __init__(
        self,
        entry: Reading,
        zone: dt.tzinfo,
        log_address: str,
        card: cards.Card | None,
        coach: str | None,
        verdict_before: str | None,
    ) -> None:
        """`verdict_before` is that of the day before, if this departs from it."""
        self.entry, self.card, self.verdict_before = entry, card, verdict_before
        self.address = f"{log_address}{entry.id}/"
        at = entry.at.astimezone(zone)
        self.instant, self.time = at.isoformat(), f"{at:%H:%M}"
        self.mark, self.summary = entry.content.mark or "", entry.summary
        self.tags = tags_of(entry, card, coach, verdict_before)

    @property
    def may_be_undone(self) -> bool:
        """Each operation has queries of its own to tell, so its row asks once the page is there."""
        return isinstance(self.card, cards.ActionCard) and self.card.is_done

    @property
    def is_routine(self) -> bool:
        entry = self.entry
        if self.card or self.verdict_before or not entry.is_intact:
            return False
        if entry.kind in UNLESS_STOPPED:
            return not (entry.content.mark or entry.outcome.keys() & {"reschedule", "unwritten"})
        if entry.outcome.get("gate") in ("workout_done", "may_be_unsynced"):
            return True
        is_eased = entry.outcome.get("verdict", "GO") != "GO" and not entry.content.mark
        return entry.kind in ROUTINE and not is_eased


@dataclass(frozen=True)
class Day:
    date: dt.date
    rows: list[Row]
    folded: list[Row]
    today: dt.date

    @property
    def heading(self) -> str:
        name = day_name(self.date)
        if self.date == self.today:
            return f"Today, {name}"
        return name if self.date.year == self.today.year else f"{name} {self.date.year}"

    @property
    def call(self) -> str:
        """The morning's, if it is among those folded."""
        said = (row.entry.outcome.get("headline") for row in self.folded)
        return next(filter(None, said), "")

    @property
    def summary(self) -> str:
        labels = dict.fromkeys(row.entry.label.lower() for row in reversed(self.folded))
        return f"{len(self.folded)} routine entries: {', '.join(labels)}"


def days_of(athlete: Athlete, overview: Overview, page: timeline.Page, *, fold: bool) -> list[Day]:
    by_entry, names, was = beside(athlete, overview, page, are_consecutive=fold)
    today = athlete.day_at(timezone.now())
    days, zone, address = [], athlete.zone, reverse("log")
    for date, readings in page.days(zone):
        rows = [
            Row(each, zone, address, by_entry.get(each.id), names.get(each.id), was.get(each.id))
            for each in readings
        ]
        routine = [row for row in rows if fold and row.is_routine]
        folded = routine if len(routine) > 1 else []
        days.append(
            Day(date, [row for row in rows if not (folded and row.is_routine)], folded, today)
        )
    return days
