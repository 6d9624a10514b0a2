"""The best power or graded pace for each duration, in one period beside another."""

from collections.abc import Sequence
from typing import Any

from athletes import units
from athletes.models import Athlete
from training import bests
from training.sports import CYCLING
from web.formats import span_name
from web.pages.ability.forms import Period
from web.pages.activities.panels.efforts import USUAL_SPANS


def panel(athlete: Athlete, sport: str, periods: Sequence[Period]) -> dict[str, Any]:
    is_pace = sport != CYCLING
    curves = [
        {best.seconds: best for best in bests.curve(athlete, sport, period.first, period.last)}
        for period in periods
    ]
    spans = sorted({span for curve in curves for span in curve})

    def point(best: bests.Best) -> dict[str, Any]:
        text = units.pace(1000 / best.value, athlete.units) if is_pace else f"{best.value:.0f} W"
        return {"best": best, "text": text}

    def drawn(best: bests.Best) -> float:
        return round(
            1000 / best.value * units.km_per_unit(athlete.units) if is_pace else best.value
        )

    rows = {span: [point(c[span]) if span in c else None for c in curves] for span in spans}
    edited = athlete.activities.filter(sport=sport, edits__has_key="struck").order_by("-date")
    return {
        "is_pace": is_pace,
        "empty": [period.name for period, curve in zip(periods, curves, strict=True) if not curve],
        "usual": [(span_name(span), rows[span]) for span in spans if span in USUAL_SPANS],
        "others": [(span_name(span), rows[span]) for span in spans if span not in USUAL_SPANS],
        "struck": [activity for activity in edited if activity.struck],
        "data": {
            "unit": f"/{units.distance_unit(athlete.units)}" if is_pace else "W",
            "is_pace": is_pace,
            "spans": spans,
            "names": [span_name(span) for span in spans],
            "curves": [[drawn(c[span]) if span in c else None for span in spans] for c in curves],
        },
    }
