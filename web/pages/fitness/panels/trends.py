"""Wellness over time. Sources never share a chart, because they do not share a baseline."""

import datetime as dt
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from agents.readiness.inputs.policies import policy_of
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import SIGNALS
from agents.readiness.rules.snapshot import BASELINE_DAYS
from athletes.models import Athlete
from training.dates import days_around
from training.metrics.symptoms import CHECK_IN, Report
from training.wellness import preferred
from web.formats import points
from web.pages.fitness.panels.normal_range import normal_range
from web.pages.fitness.panels.time_axis import time_axis

Readings = dict[dt.date, float]


@dataclass(frozen=True)
class Measure:
    label: str
    # The signal whose rules it follows.
    signal: str
    unit: str
    digits: int = 0
    highest: float = np.inf


MEASURES = {
    "hrv": Measure("HRV (rMSSD)", "hrv", "ms"),
    "hrv_sdnn": Measure("HRV (SDNN)", "hrv", "ms"),
    "resting_hr": Measure(SIGNALS["resting_hr"].label, "resting_hr", "bpm"),
    "sleep_hours": Measure(SIGNALS["sleep_hours"].label, "sleep_hours", "h", 1),
    "readiness": Measure(SIGNALS["readiness"].label, "readiness", "", highest=100),
}


def panel(athlete: Athlete, since: dt.date, today: dt.date) -> list[dict[str, Any]]:
    """The caller checks consent."""
    policy = policy_of(athlete)
    found, new_devices = _readings(athlete, since - dt.timedelta(BASELINE_DAYS), today)
    new_devices += athlete.questions.exclude(restarts_on=None).values_list("since", flat=True)
    declines = list(athlete.declines.values_list("began_on", "seen_on"))
    trends = []
    for key, measure in MEASURES.items():
        for source, readings in _by_preference(key, found[key]):
            if max(readings) >= since:
                changes = [] if source == CHECK_IN else new_devices
                trend = _trend(measure, readings, since, policy, changes, declines)
                trends.append({"source": source, **trend})
    return trends


def _readings(
    athlete: Athlete, first: dt.date, last: dt.date
) -> tuple[dict[str, dict[str, Readings]], list[dt.date]]:
    """By measure, and then by source. Also the first night of each new device."""
    found: dict[str, dict[str, Readings]] = {key: defaultdict(dict) for key in MEASURES}
    new_devices = []
    days = athlete.wellness.filter(date__range=(first, last))
    for date, source, values in days.values_list("date", "source", "values"):
        for key in MEASURES.keys() & values.keys():
            found[key][source][date] = values[key]
        if values.get("new_device"):
            new_devices.append(date)
    return found, new_devices


def _by_preference(key: str, sources: dict[str, Readings]) -> list[tuple[str, Readings]]:
    """The source that Soigneur reads comes first."""
    latest = [Report(max(readings), source, {key: 0}) for source, readings in sources.items()]
    best = preferred(latest, key)
    return sorted(sources.items(), key=lambda each: (not best or each[0] != best.source, each[0]))


def _trend(
    measure: Measure,
    readings: Readings,
    since: dt.date,
    policy: Policy,
    new_devices: list[dt.date],
    declines: list[tuple[dt.date, dt.date]],
) -> dict[str, Any]:
    last = max(readings)
    # A year on either side of a silence is kept, so no baseline reaches across it.
    days = days_around(readings, last)
    values = np.array([readings.get(day, np.nan) for day in days], float)
    restarts = [bisect_left(days, date) for date in new_devices]
    spells = [range(bisect_left(days, first), bisect_right(days, end)) for first, end in declines]
    held = spells if measure.signal in ("hrv", "resting_hr") else []
    usual, low, high = normal_range(measure.signal, values, policy, restarts, held)

    # Rounded inwards, so that a reading outside the range never prints as one of its ends.
    scale = 10**measure.digits
    low, high = np.ceil(low * scale) / scale, np.floor(high * scale) / scale
    high, values = np.minimum(high, measure.highest), values.round(measure.digits)

    hidden = bisect_left(days, since)
    series = {"values": values, "low": low, "high": high}
    data = {name: points(daily[hidden:], measure.digits) for name, daily in series.items()}
    latest = {name: daily[-1] for name, daily in (series | {"usual": usual}).items()}
    return {
        "measure": measure,
        "date": last,
        "latest": {n: f"{v:.{measure.digits}f}" for n, v in latest.items() if not np.isnan(v)},
        "side": "below" if values[-1] < low[-1] else "above" if values[-1] > high[-1] else "within",
        "data": {**time_axis(days[hidden:]), "digits": measure.digits, **data},
    }
