import random
import statistics

import numpy as np
import pytest

from agents.readiness.rules import grids
from agents.readiness.rules.decide import decide, outcomes
from agents.readiness.rules.history import History
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.sensitivity import BY_STYLE, Choices, policy_for
from tests.agents.readiness.rules.lives import life
from tests.sweeps import sweep


@pytest.mark.parametrize("seed", sweep(range(60), 6))
def test_days_decided_together_come_out_as_each_does_alone(seed):
    rng, snapshots = random.Random(seed), life(seed)
    policy = policy_for("regular", Choices(rng.choice(list(BY_STYLE))))
    # Out of order, and among a stranger's days.
    snapshots = rng.sample(snapshots + life(seed + 1000, days=40), 200)
    alone = [decide(snapshot, policy) for snapshot in snapshots]
    assert outcomes(History.of(*snapshots), policy) == [
        (decision.verdict, tuple(seen.key for seen in decision.tipped)) for decision in alone
    ]


@pytest.mark.parametrize("name", ["trend_nights", "step_readings", "baseline_readings"])
def test_a_count_longer_than_any_history_is_never_reached(name):
    history = History.of(*life(0))
    assert outcomes(history, Policy(**{name: 10**6})) == outcomes(history, Policy(**{name: 122}))


def test_a_rows_median_is_that_of_the_values_it_has():
    rng = random.Random(0)
    rows = [[rng.choice([None, rng.random()]) for _ in range(n % 12)] for n in range(200)]
    grid = grids.grid_of(rows, 11)
    for row, middle, closed in zip(rows, grids.medians(grid), grids.packed(grid), strict=True):
        values = [value for value in row if value is not None]
        assert middle == statistics.median(values) if values else np.isnan(middle)
        assert (
            closed[grids.known(closed)].tolist() == closed[: len(values)].tolist() == values[::-1]
        )
