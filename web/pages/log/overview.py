"""One query for what stands around the log's rows."""

from functools import cache

from django.db.models import OuterRef, Subquery

from agentlog.models import ChainCheck
from athletes.models import Athlete
from web.pages.athlete_row import RowQuery
from web.pages.frame import Frame, frame_columns, frame_in

SHOWN = ("at", "entries", "in_full_at", "problem")


def overview_of(athlete: Athlete) -> tuple[Frame, ChainCheck | None]:
    row = _query().row_of(athlete)
    check = ChainCheck(**{name: row[name] for name in SHOWN}) if row["at"] else None
    return frame_in(row), check


@cache
def _query() -> RowQuery:
    check = ChainCheck.objects.filter(chain=OuterRef("chain"))
    return RowQuery(**frame_columns(), **{name: Subquery(check.values(name)) for name in SHOWN})
