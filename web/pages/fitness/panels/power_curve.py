"""The best power for each duration, of all time and of late."""

import datetime as dt
from typing import Any

from athletes.models import Athlete
from training import bests
from training.sports import CYCLING
from web.formats import span_name
from web.pages.activities.panels.efforts import USUAL_SPANS


def panel(athlete: Athlete, today: dt.date) -> dict[str, Any] | None:
    rides = bests.scored(athlete, CYCLING)
    ever, lately = bests.by_duration(rides), bests.by_duration(bests.recent(rides, today))
    if not ever:
        return None
    return {
        "recent_days": bests.RECENT_DAYS,
        "rows": [(span_name(s), lately.get(s), ever[s]) for s in ever if s in USUAL_SPANS],
        "data": {
            "spans": list(ever),
            "names": [span_name(span) for span in ever],
            "ever": [round(best.value) for best in ever.values()],
            "lately": [round(lately[span].value) if span in lately else None for span in ever],
        },
    }
