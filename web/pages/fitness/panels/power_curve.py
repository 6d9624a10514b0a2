"""The best power for each duration, of all time and of late, with critical power."""

import datetime as dt
from typing import Any

from athletes.models import Athlete
from training import bests
from training.metrics import critical_power
from training.metrics.critical_power import LONGEST_S, SHORTEST_S, CriticalPower
from training.sports import CYCLING
from web.formats import span_name
from web.pages.activities.panels.efforts import USUAL_SPANS

Curve = dict[int, bests.Best]


def panel(athlete: Athlete, today: dt.date) -> dict[str, Any] | None:
    rides = bests.scored(athlete, CYCLING)
    ever, lately = bests.by_duration(rides), bests.by_duration(bests.recent(rides, today))
    if not ever:
        return None
    recent_model = _fit(lately)
    model = recent_model or _fit(ever)
    return {
        "model": model,
        "reserve_kj": model and model.reserve_j / 1000,
        "model_is_recent": recent_model is not None,
        "recent_days": bests.RECENT_DAYS,
        "rows": [(span_name(s), lately.get(s), ever[s]) for s in ever if s in USUAL_SPANS],
        "data": {
            "spans": list(ever),
            "names": [span_name(span) for span in ever],
            "ever": [round(best.value) for best in ever.values()],
            "lately": [round(lately[span].value) if span in lately else None for span in ever],
            "model": [_modelled(model, span) for span in ever],
        },
    }


def _fit(curve: Curve) -> CriticalPower | None:
    return critical_power.fit({span: best.value for span, best in curve.items()})


def _modelled(model: CriticalPower | None, span: int) -> float | None:
    return round(model.power_for(span), 1) if model and SHORTEST_S <= span <= LONGEST_S else None
