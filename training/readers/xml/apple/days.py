"""Brings each day's readings to one value."""

import datetime as dt
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping

from training.readers.records import WellnessRecord
from training.readers.xml.apple.nights import Night, main_nights
from training.readers.xml.apple.samples import Samples, local_date, local_hour

_END_OF_NIGHT_HOUR = 8
# The times at which a reading may be taken, from the most telling to the least.
_ASLEEP, _SMALL_HOURS, _DAYTIME = range(3)


def days_of(samples: Mapping[str, Samples]) -> list[WellnessRecord]:
    """A sample of "slept" is a whole night's seconds, at its end, as an app has summed them."""

    def of(kind: str) -> Samples:
        return samples.get(kind) or Samples()

    nights = main_nights(of("asleep"), of("awake"))
    seconds = {day: night.asleep_s for day, night in nights.items()}
    for total in sorted(of("slept"), key=lambda each: each.value):
        seconds[local_date(total.start, total.offset)] = total.value
    measures = {
        "hrv": overnight_means(of("hrv"), nights.values()),
        "hrv_sdnn": overnight_means(of("hrv_sdnn"), nights.values()),
        "resting_hr": daily_means(of("resting_hr")),
        "sleep_hours": {day: round(each / 3600, 2) for day, each in seconds.items()},
    }
    days: defaultdict[dt.date, dict[str, float | bool]] = defaultdict(dict)
    for measure, values in measures.items():
        for day, value in values.items():
            days[day][measure] = value
    return [WellnessRecord(day, days[day]) for day in sorted(days)]


def daily_means(samples: Samples) -> dict[dt.date, float]:
    return _best_means((local_date(s.start, s.offset), _DAYTIME, s.value) for s in samples)


def overnight_means(samples: Samples, nights: Iterable[Night]) -> dict[dt.date, float]:
    """By day, HRV follows posture and effort, so those readings count only if there is no other."""
    ordered = sorted(nights, key=lambda night: night.start)
    starts = [night.start for night in ordered]

    def placed(time: float, offset: float, value: float) -> tuple[dt.date, int, float]:
        begun = bisect(starts, time)
        if begun and time <= ordered[begun - 1].end:
            return ordered[begun - 1].waking_day, _ASLEEP, value
        early = local_hour(time, offset) < _END_OF_NIGHT_HOUR
        return local_date(time, offset), _SMALL_HOURS if early else _DAYTIME, value

    return _best_means(placed(*sample) for sample in samples)


def _best_means(readings: Iterable[tuple[dt.date, int, float]]) -> dict[dt.date, float]:
    totals: defaultdict[tuple[dt.date, int], tuple[float, int]] = defaultdict(lambda: (0, 0))
    for day, rank, value in readings:
        total, count = totals[day, rank]
        totals[day, rank] = total + value, count + 1
    means: dict[dt.date, float] = {}
    for (day, _), (total, count) in sorted(totals.items()):
        means.setdefault(day, round(total / count, 1))
    return means
