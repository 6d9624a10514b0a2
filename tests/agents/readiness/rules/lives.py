"""Untidy months of snapshots, with declines, better levels, glitches and gaps."""

import datetime as dt
import random

from agents.readiness.rules.snapshot import (
    BASELINE_DAYS,
    HISTORY_DAYS,
    Comeback,
    GoalAhead,
    Recovery,
    Series,
    Snapshot,
)
from tests.agents.readiness.rules.snapshots import DAY, fitness_state, ill
from training.metrics.symptoms import Symptoms

# Each measure's usual value, its spread, and what a wholly bad day adds.
MEASURES = {
    "hrv": (60, 9, -22),
    "hrv_sdnn": (90, 14, -30),
    "resting_hr": (50, 2.5, 9),
    "sleep_hours": (7, 1.1, -1.5),
    "readiness": (75, 7, -25),
    "temperature": (0.1, 0.25, 0.4),
    "soreness": (2.4, 1, 1.5),
    "fatigue": (2.4, 1, 2),
    "rest_mode": (0.1, 0.2, 0.1),
    "day_stress": (30, 9, 10),
    "stressed_minutes": (150, 60, 60),
    "body_battery": (40, 12, -10),
    "nap_minutes": (50, 20, 20),
}
WITH_A_TREND = ("hrv", "hrv_sdnn", "resting_hr", "soreness", "fatigue")


def life(seed, days=240):
    rng, badness = random.Random(seed), []
    while len(badness) < days:
        bad, length = rng.choice([0, 0, 0, 0.6, 1, 1.6, -0.8]), rng.choice([2, 9, 16, 30])
        is_a_slide = rng.random() < 0.3
        badness += [bad * ((n + 1) / length if is_a_slide else 1) for n in range(length)]
    recorded = {
        key: (rng.choice(["oura", "check_in"]), _readings(rng, key, badness))
        for key in MEASURES
        if rng.random() < (0.8 if key in ("hrv", "resting_hr") else 0.4)
    }
    periods = range(3, days, 27) if rng.random() < 0.3 else ()
    return [_snapshot(rng, day, recorded, periods) for day in range(days)]


def _readings(rng, key, badness):
    usual, spread, worse = MEASURES[key]
    digits = 1 if key in ("sleep_hours", "temperature") else 0
    forgets, values = rng.choice([0, 0.1, 0.1, 0.6]), []
    for bad in badness:
        value = round(
            rng.gauss(usual + worse * (3 if rng.random() < 0.02 else bad), spread), digits
        )
        value = min(max(value, 1.0), 5.0) if key in ("soreness", "fatigue") else abs(value)
        values.append(None if rng.random() < forgets else value)
    away = rng.randrange(len(values))
    return [None if away <= day < away + 6 else value for day, value in enumerate(values)]


def _snapshot(rng, day, recorded, periods):
    def seldom(*choices, otherwise=None):
        return rng.choice(choices) if rng.random() < 0.04 else otherwise

    date, wellness = DAY + dt.timedelta(day), {}
    for key, (source, values) in recorded.items():
        back = HISTORY_DAYS if key in WITH_A_TREND else BASELINE_DAYS
        wellness[key] = Series(source, tuple(values[max(day - back, 0) : day + 1]))
    loads = [rng.choice([40, 60, 70, 120]) for _ in range(min(day, 28))]
    state = fitness_state(rng.gauss(0, 18), rng.gauss(2, 4), day, "estimated", loads)
    symptoms = (ill(), ill(fever=False), Symptoms(pain="niggle"), Symptoms(pain="acute"))
    return Snapshot(
        date,
        wellness=wellness,
        symptoms=seldom(*symptoms, otherwise=Symptoms()),
        fitness_state=state if day else None,
        decoupling=tuple(rng.uniform(2, 9) for _ in range(rng.randrange(5))),
        days_since_steady_ride=rng.randrange(1, 15),
        comeback=seldom(Comeback("illness", rng.randrange(14), "check_in")),
        recovery=seldom(Recovery(date - dt.timedelta(1), rng.choice([60, 200]), 189, 46, "more")),
        goal=rng.choice([None, GoalAhead(40, None), GoalAhead(40, 68)]),
        priority_week=rng.random() < 0.1,
        cycle_starts=tuple(DAY + dt.timedelta(n) for n in periods if 0 <= day - n <= 60),
    )
