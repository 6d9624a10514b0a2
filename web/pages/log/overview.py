"""One query for what stands around the log's rows, and for the coaches whom they may name."""

from typing import NamedTuple

from django.db.models import F, OuterRef, Subquery

from agentlog.models import ChainCheck
from athletes import coaches
from athletes.models import Athlete
from config.queries import compiled_values
from web.pages.athlete_row import Rows, athlete_row
from web.pages.frame import Frame, frame_columns, frame_in

SHOWN = ("at", "entries", "in_full_at", "problem")


class Overview(NamedTuple):
    frame: Frame
    check: ChainCheck | None
    # By id, of everyone who has coached them.
    coach_names: dict[int, str]
    supervisors: str


def overview_of(athlete: Athlete) -> Overview:
    rows = _row_for_each_coach(athlete.pk)
    row, links = rows[0], [each for each in rows if each["coach_id"]]
    current = (each["coach"] for each in links if each["is_active_coach"] and not each["ended"])
    return Overview(
        frame_in(row),
        ChainCheck(**{name: row[name] for name in SHOWN}) if row["at"] else None,
        {each["coach_id"]: each["coach"] for each in links},
        coaches.supervisors(athlete, current),
    )


@compiled_values
def _row_for_each_coach(athlete_id: int) -> Rows:
    """There is one even with no coach."""
    check = ChainCheck.objects.filter(chain=OuterRef("chain"))
    return athlete_row(
        athlete_id,
        **frame_columns(athlete_id),
        **{name: Subquery(check.values(name)) for name in SHOWN},
        coach_id=F("coach_links__coach"),
        coach=F("coach_links__coach__username"),
        is_active_coach=F("coach_links__coach__is_active"),
        ended=F("coach_links__revoked_at"),
    ).order_by("coach_links__pk")
