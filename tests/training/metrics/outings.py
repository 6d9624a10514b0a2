"""Recordings put together from parts, with the noise of real sensors and a pulse that lags."""

import numpy as np

from training.metrics.cleaning.clean import Recorded
from training.metrics.streams import Streams

NOISE = {"power": 0.07, "heart_rate": 0.015, "cadence": 0.03, "speed": 0.04, "climb": 0}
RIDING = {"power": 180, "heart_rate": 138, "cadence": 88, "speed": 8, "climb": 0.01}
RUNNING = {"heart_rate": 145, "cadence": 84, "speed": 3, "climb": 0.01}
STANDING = {"power": 0, "heart_rate": 72, "cadence": 0, "speed": 0, "climb": 0}
PULSE_LAG_S = 25


class Exactly(float):
    """A reading with no noise and no lag."""


def ride(minutes, **values):
    return minutes, RIDING | values


def run(minutes, **values):
    return minutes, RUNNING | values


def stand(minutes, **values):
    return minutes, STANDING | values


def drive(minutes, speed, **values):
    return stand(minutes, speed=speed, heart_rate=80, **values)


def outing(sport, *parts, without=(), every=1, seed=0):
    random, columns = np.random.default_rng(seed), {}
    for name, noise in NOISE.items():
        if name in without or (name == "power" and sport != "cycling"):
            continue
        values = [given.get(name, np.nan) for _, given in parts]
        seconds = [round(60 * minutes) for minutes, _ in parts]
        wanted = np.repeat(np.array(values, float), seconds)
        exact = np.repeat([isinstance(value, Exactly) for value in values], seconds)
        read = _lagging(wanted) if name == "heart_rate" else wanted
        read = np.where(exact, wanted, read * random.normal(1, noise, len(read)))
        if name == "climb":
            name, read = "altitude", 500 + read.cumsum()
        columns[name] = read.round(2 if name in ("speed", "altitude") else 0).astype(np.float32)
    length = len(next(iter(columns.values())))
    distance = float(np.nansum(columns["speed"])) if "speed" in columns else None
    sampled = {name: column[::every] for name, column in columns.items()}
    streams = Streams(np.arange(0, length, every, dtype=np.int32), **sampled)
    return Recorded(sport, streams, length, length, distance)


def _lagging(wanted):
    pulse, now = [], wanted[0]
    for target in wanted.tolist():
        now = target if np.isnan(now) else now + (target - now) / PULSE_LAG_S
        pulse.append(now)
    return np.array(pulse)
