"""One sport's thresholds over time, and what its training says of them today."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from agents.ability.estimates_entries import describe_effort
from agents.ability.rules.estimates import THRESHOLD_OF, Estimate
from athletes import thresholds, units
from athletes.models import Athlete, Measure, Threshold

# Those that are not thresholds, with the measure that their efforts are written in.
FITTED = {
    "critical_power": ("Critical power", Measure.FTP),
    "w_prime": ("W′, its reserve", Measure.FTP),
}


def panel(
    athlete: Athlete, sport: str, found: dict[str, Estimate], today: dt.date
) -> dict[str, Any]:
    main = THRESHOLD_OF[sport]
    names = [main, *FITTED, Measure.LTHR, Measure.MAX_HR]
    history = thresholds.History(athlete)
    held = history.on(today, sport)
    rows = [row for row in history.rows if row.measure in names and row.sport in ("", sport)]
    rows.sort(key=lambda row: row.since)
    return {
        "figures": [
            _figure(athlete, name, held.get(name), found.get(name))
            for name in names
            if name in held or name in found
        ],
        "has_estimate": main in found,
        "history": [
            (row, _written(athlete, row.measure, row.value), thresholds.describe_source(row.source))
            for row in reversed(rows)
        ],
        "chart": _chart(athlete, [row for row in rows if row.measure == main], today),
    }


def _figure(
    athlete: Athlete, name: str, held: float | None, found: Estimate | None
) -> dict[str, Any]:
    label, measure = FITTED.get(name) or (Measure(name).label, Measure(name))
    figure: dict[str, Any] = {"label": label, "held": held and _written(athlete, name, held)}
    if found:
        value, low, high = (
            _written(athlete, name, x) for x in (found.value, found.low, found.high)
        )
        # W′ comes from the same fit as critical power, which lists them.
        efforts = () if name == "w_prime" else sorted(found.efforts, key=lambda e: e.seconds)
        figure |= {
            "estimate": value,
            "range": f"{low} to {high}",
            "efforts": [(each, describe_effort(athlete, measure, each)) for each in efforts],
        }
    return figure


def _written(athlete: Athlete, name: str, value: float) -> str:
    if name == "w_prime":
        return f"{value / 1000:.1f} kJ"
    return thresholds.describe(Measure.FTP if name in FITTED else name, round(value), athlete)


def _chart(athlete: Athlete, rows: Sequence[Threshold], today: dt.date) -> dict[str, Any] | None:
    if len(rows) < 2:
        return None
    measure = Measure(rows[0].measure)
    scale = units.km_per_unit(athlete.units) if measure == Measure.PACE else 1
    values = {row.since: row.value for row in rows}
    values.setdefault(max(today, rows[-1].since), rows[-1].value)
    return {
        "label": measure.label,
        "is_pace": measure in thresholds.PACES,
        "days": [day.isoformat() for day in values],
        "values": [round(value * scale) for value in values.values()],
        "texts": [_written(athlete, measure, value) for value in values.values()],
    }
