"""What the coach believes of an athlete today, in its public JSON shape."""

import datetime as dt
from typing import Any

from agents.ability.estimates import estimates_of
from agents.ability.levels import levels_of
from athletes.models import Athlete
from training import bests
from training.sports import CYCLING, RUNNING, SWIMMING

ESTIMATES = {
    "ftp": (CYCLING, "ftp"),
    "critical_power": (CYCLING, "critical_power"),
    "w_prime": (CYCLING, "w_prime"),
    "threshold_pace": (RUNNING, "pace"),
    "swim_pace": (SWIMMING, "swim_pace"),
}


def ability_of(athlete: Athlete, today: dt.date) -> dict[str, Any]:
    """It holds no heart rate, so it is not health data."""
    found, document = estimates_of(athlete, today), dict[str, Any]()
    for key, (sport, name) in ESTIMATES.items():
        each = found.get(sport, {}).get(name)
        document[key] = each and {n: round(getattr(each, n), 1) for n in ("value", "low", "high")}
    first = today - dt.timedelta(bests.RECENT_DAYS - 1)
    for key, sport in (("power_curve", CYCLING), ("pace_curve", RUNNING)):
        document[key] = [
            {
                "seconds": best.seconds,
                "value": best.value if sport == CYCLING else round(1000 / best.value, 1),
                "date": best.date.isoformat(),
            }
            for best in bests.curve(athlete, sport, first, today)
        ]
    return document | {"levels": levels_of(athlete)}
