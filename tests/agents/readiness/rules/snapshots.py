import datetime as dt

from agents.readiness.rules.decide import decide
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.snapshot import Series, Snapshot
from training.metrics.fitness import FitnessState
from training.metrics.symptoms import Illness, Symptoms

DAY = dt.date(2026, 3, 3)
USUAL = {"hrv": 60, "hrv_sdnn": 90, "resting_hr": 50, "sleep_hours": 7.5, "readiness": 80}


def series(key, today, source="csv"):
    earlier = [USUAL[key] * (1 + 0.02 * (n % 5 - 2)) for n in range(30)] if key in USUAL else []
    return Series(source, (*earlier, today))


def snapshot(today=None, **parts):
    wellness = {key: series(key, value) for key, value in (today or {}).items()}
    return Snapshot(DAY, **{"wellness": wellness, **parts})


def fitness_state(form=0, ramp=0, days=100, basis="own_figure", loads=(60, 0, 90, 50, 0, 150, 80)):
    return FitnessState(60.0, 60.0 - form, 60.0 - ramp, tuple(loads), (form,), days, basis)


def call(today=None, policy=None, **parts):
    return decide(snapshot(today, **parts), policy or Policy())


def signal(decision, key):
    return next(seen for seen in decision.signals if seen.key == key)


def ill(days=0, **details):
    return Symptoms(Illness(DAY - dt.timedelta(days), DAY, "check_in", **details))
