"""Runs over known ground, as GPS and altimeters of every quality would record them."""

import numpy as np

from training.metrics.streams import Streams


def minetti(i):
    return (155.4 * i**5 - 30.4 * i**4 - 43.3 * i**3 + 46.3 * i**2 + 19.5 * i + 3.6) / 3.6


def wander(length, spread, memory_s, seed):
    """Noise that keeps its sign for about `memory_s`."""
    shocks = np.random.default_rng(seed).normal(size=length + 8 * memory_s - 1)
    fading = np.exp(-np.arange(8 * memory_s) / memory_s)
    return spread * np.convolve(shocks, fading / np.linalg.norm(fading), "valid")


def recorded(speed, gradient=0, *, gps=0, altimeter=0, every=1, seed=0, **others):
    """`gps` is the spread of the speed, and `altimeter` each second's error in metres."""
    speed = np.array(speed, float)
    columns = {
        "speed": speed * (1 + wander(len(speed), gps, 5, seed)),
        "altitude": ((100 + (speed * gradient).cumsum() + altimeter) * 5).round() / 5,
    } | others
    sampled = {
        name: np.array(values, np.float32)[::every]
        for name, values in columns.items()
        if values is not None
    }
    return Streams(np.arange(0, len(speed), every, dtype=np.int32), **sampled)


def as_written(session):
    """Each second's share of threshold speed."""
    return np.concatenate([np.linspace(s.start, s.end, s.seconds) for s in session.steps])
