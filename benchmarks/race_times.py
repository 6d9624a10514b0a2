"""Fits the race-time model to real runners, and cross-validates it.

    python -m benchmarks.race_times RUNNERS.csv

The file has `weekly_km` and, in seconds, `5k_s`, `10k_s`, `half_marathon_s` and `marathon_s`.
"""

import csv
import math
import random
import sys
from itertools import combinations
from pathlib import Path

import numpy as np

from training.events import race_times
from training.events.race_times import Model
from training.metrics.races import EVENTS, MARATHON, Result

FOLDS = 10


def read(path):
    """Each runner's weekly distance, and their results from the shortest."""
    with Path(path).open(newline="") as file:
        return [
            (
                float(row["weekly_km"]),
                [Result(km, float(row[f"{e}_s"])) for e, km in EVENTS.items() if row[f"{e}_s"]],
            )
            for row in csv.DictReader(file)
        ]


def fit(runners):
    """By least squares on log times, over every pair of a shorter and a longer race."""
    pairs = [(weekly, *pair) for weekly, results in runners for pair in combinations(results, 2)]
    terms = np.array(
        [
            np.outer(race_times.stretches(a.km, b.km), race_times.traits(a, weekly)).ravel()
            for weekly, a, b in pairs
        ]
    )
    ratios = np.array([math.log(b.seconds / a.seconds) for _, a, b in pairs])
    factors = np.linalg.lstsq(terms, ratios)[0]
    errors = ratios - terms @ factors

    error_terms = np.array([race_times.error_terms(a, b.km) for _, a, b in pairs])
    error = np.linalg.lstsq(error_terms, abs(errors))[0]
    low, high = np.percentile(errors / (error_terms @ error), [10, 90])
    short, long, error = (tuple(x.round(4).tolist()) for x in (factors[:3], factors[3:], error))
    return Model(short, long, error, round(float(-low), 3), round(float(high), 3))


def marathons(results):
    return [results[-2:]] if results[-1].km == MARATHON else []


def shorter_races(results):
    return [(a, b) for a, b in combinations(results, 2) if b.km < MARATHON]


def backwards(results):
    return [(b, a) for a, b in combinations(results, 2)]


TASKS = {
    "The marathon, from the longest shorter race": marathons,
    "10k and half marathon, from any shorter race": shorter_races,
    "Any race, from any longer one": backwards,
}


def main(path):
    runners = read(path)
    print(f"{len(runners)} runners: {fit(runners)}")
    # By runner, so that nobody's other races help to predict their own.
    random.Random(0).shuffle(runners)
    models = [fit([r for n, r in enumerate(runners) if n % FOLDS != k]) for k in range(FOLDS)]

    print("| Predicting | Cases | Mean error | Bias | In the range | Riegel's error | Its bias |")
    are_met = True
    for name, pairs_of in TASKS.items():
        rows = []
        for n, (weekly, results) in enumerate(runners):
            for known, ran in pairs_of(results):
                said = race_times.predict(known, weekly, ran.km, model=models[n % FOLDS])
                riegel = known.seconds * (ran.km / known.km) ** race_times.RIEGEL
                inside = said.low <= ran.seconds <= said.high
                rows.append((said.seconds / ran.seconds - 1, inside, riegel / ran.seconds - 1))
        ours, inside, riegels = np.array(rows).T
        print(
            f"| {name} | {len(rows)} | {abs(ours).mean():.1%} | {ours.mean():+.1%} "
            f"| {inside.mean():.1%} | {abs(riegels).mean():.1%} | {riegels.mean():+.1%} |"
        )
        if pairs_of is marathons:
            is_close = abs(ours).mean() <= 0.055 and abs(ours.mean()) <= 0.01
            are_met = is_close and 0.75 <= inside.mean() <= 0.85
    return 0 if are_met else 1


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1]))
