"""One activity's best efforts, with the records among them marked."""

from dataclasses import dataclass
from typing import Any

from athletes import units
from training import bests
from training.models import Activity
from training.sports import get_sport
from web.formats import span_name

USUAL_SPANS = (5, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 18000)
RANK_NAMES = {
    "all_time": "All-time best",
    "at_the_time": "Record at the time",
    "recent": f"{bests.RECENT_DAYS}-day best",
}


@dataclass(frozen=True)
class Row:
    seconds: int
    span: str
    value: str
    rank: bests.Rank | None
    usual: bool

    @property
    def rank_name(self) -> str:
        return RANK_NAMES[self.rank] if self.rank else ""


def panel(activity: Activity, system: str) -> dict[str, Any] | None:
    if not (activity.best_efforts or activity.struck):
        return None
    is_pace = get_sport(activity.sport).effort == "pace"

    def written(value: float) -> str:
        return units.pace(1000 / value, system) if is_pace else f"{value:.0f} W"

    rows = [
        Row(
            span,
            span_name(span),
            written(activity.best_efforts[str(span)]),
            rank,
            span in USUAL_SPANS,
        )
        for span, rank in sorted(bests.ranks(activity).items())
    ]
    others = [row for row in rows if not row.usual]
    return {
        "usual": [row for row in rows if row.usual],
        "others": others,
        "other_records": [row for row in others if row.rank == "all_time"],
        "is_pace": is_pace,
        "rows": rows,
        "struck": [
            (each["number"], f"{span_name(each['seconds'])} at {written(each['value'])}")
            for each in activity.struck
        ],
    }
