"""A snapshot as it would be if one signal had read otherwise, with every baseline left alone."""

import datetime as dt
from dataclasses import dataclass, replace
from statistics import fmean

from agents.readiness.rules.overnight_trend import WEEK
from agents.readiness.rules.signals import TRENDS, Observation
from agents.readiness.rules.snapshot import Series, Snapshot
from training.metrics import fitness
from training.metrics.symptoms import CHECK_IN, Illness


@dataclass(frozen=True)
class Scale:
    """The values that a signal can be given, as the athlete sees them."""

    low: float
    high: float
    unit: str = ""
    digits: int = 0
    # How many of these units make one that is stored.
    factor: float = 1

    def values(self) -> list[float]:
        """Each value that can be printed, lowest first, in the stored unit."""
        per_unit = 10**self.digits
        steps = range(round(self.low * per_unit), round(self.high * per_unit) + 1)
        return [self.stored(step / per_unit) for step in steps]

    def stored(self, shown: float) -> float:
        return round(shown / self.factor, 6)


SCALES = {
    "hrv": Scale(10, 300, "ms"),
    "resting_hr": Scale(25, 130, "bpm"),
    "sleep_hours": Scale(0, 14, "h", digits=1),
    "readiness": Scale(0, 100),
    "temperature": Scale(-4, 4, "°C", digits=1),
    "soreness": Scale(1, 5, "1 to 5"),
    "fatigue": Scale(1, 5, "1 to 5"),
    "form": Scale(-150, 100),
    "ramp": Scale(-30, 30, "a week", digits=1),
    "monotony": Scale(0.5, 10, digits=1),
    "efficiency": Scale(-10, 30, "%", digits=1),
    "projection": Scale(0, 250),
}
SCALES |= {trend: SCALES[measure] for trend, measure in TRENDS.items()}
FAHRENHEIT = Scale(-7, 7, "°F", digits=1, factor=1.8)
# The signals that are not numbers. The first state of each is the one with nothing wrong.
STATES = {
    "illness": ("well", "ill", "fever"),
    "pain": ("none", "niggle", "acute"),
    "rest_mode": ("off",),
    "comeback": ("over",),
}


def scale_of(key: str, *, fahrenheit: bool) -> Scale:
    return FAHRENHEIT if key == "temperature" and fahrenheit else SCALES[key]


def with_number(snapshot: Snapshot, seen: Observation, value: float) -> Snapshot:
    """`seen` is the signal as the rules read it, and must have a source."""
    if seen.key == "efficiency":
        return replace(snapshot, decoupling=(*snapshot.decoupling[:-1], value))
    if seen.key in ("form", "ramp", "monotony", "projection"):
        return replace(snapshot, standing=_standing(snapshot, seen, value))
    measure = "hrv_sdnn" if str(seen.source).endswith(":sdnn") else TRENDS.get(seen.key, seen.key)
    series = snapshot.wellness[measure]
    values = [*series.values]
    for day in _last_week(series, snapshot.day, seen.since) if seen.since else [-1]:
        values[day] = value
    series = replace(series, values=tuple(values))
    return replace(snapshot, wellness={**snapshot.wellness, measure: series})


def _last_week(series: Series, day: dt.date, since: dt.date) -> list[int]:
    """The places of the readings that a trend's figure is taken from."""
    days = range(max(-(day - since).days - 1, -len(series.values)), 0)
    return [each for each in days if series.values[each] is not None][-WEEK:]


def with_state(snapshot: Snapshot, key: str, state: str) -> Snapshot:
    if key == "comeback":
        return replace(snapshot, comeback=None)
    if key == "rest_mode":
        return replace(snapshot, wellness={k: v for k, v in snapshot.wellness.items() if k != key})

    symptoms, day = snapshot.symptoms, snapshot.day
    if key == "pain":
        symptoms = replace(symptoms, pain=state, pain_source=CHECK_IN)  # type: ignore[arg-type]
    elif state == "well":
        symptoms = replace(symptoms, illness=None, well_according_to=CHECK_IN)
    else:
        illness = symptoms.illness or Illness(day, day, CHECK_IN)
        illness = replace(illness, fever=state == "fever")
        symptoms = replace(symptoms, illness=illness, well_according_to=None)
    return replace(snapshot, symptoms=symptoms)


def _standing(snapshot: Snapshot, seen: Observation, value: float) -> fitness.FitnessState:
    standing = snapshot.standing
    assert standing
    if seen.key == "form":
        fatigue, forms = standing.fitness - value, (*standing.forms[:-1], value)
        # Adding it back makes the difference exact, so that −30 is not a hair below −30.
        return replace(standing, fitness=fatigue + value, fatigue=fatigue, forms=forms)
    if seen.key == "ramp":
        return replace(standing, fitness_week_ago=standing.fitness - value)

    assert isinstance(seen.value, float)
    if seen.key == "monotony":
        # The same week's total, spread more evenly or less.
        mean, stretch = fmean(standing.loads[-7:]), seen.value / value
        week = (mean + (load - mean) * stretch for load in standing.loads[-7:])
        return replace(standing, loads=(*standing.loads[:-7], *week))

    # Every load in proportion, which leaves monotony as it was if some load remains.
    assert snapshot.goal
    idle = fitness.projected_fitness(standing.fitness, 0, snapshot.goal.days_away)
    if seen.value <= idle:
        return standing
    share = max((value - idle) / (seen.value - idle), 1e-6)
    return replace(standing, loads=tuple(load * share for load in standing.loads))
