"""Which of a runner's races and efforts to predict from, and how far to trust it."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Literal, Self

from training.events import race_times
from training.events.race_times import Model, Prediction
from training.metrics.races import HALF_MARATHON, Result

Source = Literal["race", "effort", "threshold"]

RECENT_DAYS, OLDEST_RACE_DAYS, VOLUME_DAYS = 90, 365, 56
# These are judgement, not fitted. Each is a share of the time, added to the range in quadrature.
DOUBT: dict[Source, float] = {"race": 0, "threshold": 0.05, "effort": 0.06}
DOUBT_A_YEAR, FRESH_DAYS, DOUBT_WITHOUT_VOLUME = 0.12, 28, 0.04
# A shorter effort says more about speed than about endurance.
SHORTEST_EFFORT_S = 720
# With no other sign that it was hard, an effort has to be this much faster than the usual.
ABOVE_USUAL, FEWEST_TO_COMPARE = 1.15, 4
# For runs that have a time and no distance, when none has both.
EASY_KM_AN_HOUR = 9.5


@dataclass(frozen=True)
class Run:
    id: int
    date: dt.date
    km: float | None
    seconds: float | None
    is_race: bool = False
    # By its intensity, or by the athlete's word.
    is_hard: bool = False
    # Metres a second, by seconds held.
    efforts: Mapping[int, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Evidence:
    source: Source
    result: Result
    date: dt.date | None = None
    activity_id: int | None = None


@dataclass(frozen=True)
class Basis:
    """All that a prediction is worked out from, and so its receipt."""

    evidence: Evidence
    # None if no training is known.
    weekly_km: float | None
    doubt: float = 0
    model: Model = race_times.FITTED

    @classmethod
    def of(cls, result: Result, weekly_km: float) -> Self:
        return cls(Evidence("race", result), weekly_km)

    def predict(self, km: float) -> Prediction:
        weekly = race_times.TYPICAL_WEEKLY_KM if self.weekly_km is None else self.weekly_km
        return race_times.predict(self.evidence.result, weekly, km, self.doubt, self.model)


def choose(runs: Sequence[Run], threshold: Evidence | None, today: dt.date) -> Basis | None:
    """A recent race if there is one. Else whatever vouches for the most, its doubt allowed for."""
    races = [
        Evidence("race", result, run.date, run.id)
        for run in runs
        if run.is_race and run.km and run.seconds and _age(run.date, today) <= OLDEST_RACE_DAYS
        if not (result := Result(run.km, run.seconds)).fault
    ]
    found = [race for race in races if _age(race.date, today) <= RECENT_DAYS]
    if not found:
        recent = [run for run in runs if _age(run.date, today) <= RECENT_DAYS]
        found = [*races, *_hard_efforts(recent), *([threshold] if threshold else [])]
    weekly = weekly_km(runs, today)
    bases = (Basis(each, weekly, _doubt(each, weekly, today)) for each in found)
    return min(bases, key=lambda basis: basis.predict(HALF_MARATHON).high, default=None)


def weekly_km(runs: Sequence[Run], today: dt.date) -> float | None:
    """Over eight weeks, or since the first run. A list of races says nothing of training."""
    if not (trained := [run.date for run in runs if not run.is_race and (run.km or run.seconds)]):
        return None
    days = min(VOLUME_DAYS, max(7, _age(min(trained), today) + 1))
    speeds = [run.km / run.seconds for run in runs if run.km and run.seconds and not run.is_race]
    usual = median(speeds) if speeds else EASY_KM_AN_HOUR / 3600
    lately = (run for run in runs if _age(run.date, today) < days)
    return round(sum(run.km or usual * (run.seconds or 0) for run in lately) * 7 / days, 1)


def _hard_efforts(runs: Sequence[Run]) -> Iterator[Evidence]:
    paces = [run.efforts[SHORTEST_EFFORT_S] for run in runs if SHORTEST_EFFORT_S in run.efforts]
    usual = median(paces) if len(paces) >= FEWEST_TO_COMPARE else None
    for run in runs:
        efforts = {s: speed for s, speed in run.efforts.items() if s >= SHORTEST_EFFORT_S}
        results = [Result(round(speed * s / 1000, 3), s) for s, speed in efforts.items()]
        if not efforts and run.km and (run.seconds or 0) >= SHORTEST_EFFORT_S:
            results = [Result(run.km, run.seconds or 0)]
        stands_out = usual and max(efforts.values(), default=0) >= ABOVE_USUAL * usual
        if run.is_hard or run.is_race or stands_out:
            yield from (Evidence("effort", r, run.date, run.id) for r in results if not r.fault)


def _doubt(evidence: Evidence, weekly: float | None, today: dt.date) -> float:
    years = min(1, max(0, _age(evidence.date, today) - FRESH_DAYS) / 365)
    unknown = DOUBT_WITHOUT_VOLUME if weekly is None else 0
    return round(DOUBT[evidence.source] + DOUBT_A_YEAR * years + unknown, 4)


def _age(day: dt.date | None, today: dt.date) -> int:
    return (today - day).days if day else 0
