"""A history under a policy, with each measure set beside its baseline."""

from functools import cached_property

import numpy as np

from agents.readiness.rules import overnight_trend
from agents.readiness.rules.baselines import DAYS_BEFORE, SCALES, Comparison, Scale, compare, normal
from agents.readiness.rules.cycle import luteal_nights
from agents.readiness.rules.grids import Floats, Grid, Mask, counts, medians, only
from agents.readiness.rules.history import History
from agents.readiness.rules.overnight_trend import Declines
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.snapshot import HISTORY_DAYS


class Days:
    """Each array has a row for each snapshot, and no row depends on another."""

    def __init__(self, history: History, policy: Policy) -> None:
        self.snapshots, self.recorded, self.policy = history.snapshots, history.by_signal(), policy
        self._compared: dict[str, Comparison] = {}

    def __len__(self) -> int:
        return len(self.snapshots)

    def values(self, key: str) -> Grid:
        if key in self.recorded:
            return self.recorded[key].values
        return np.full((len(self), 1 + HISTORY_DAYS), np.nan)

    def today(self, key: str) -> Floats:
        return self.values(key)[:, 0]

    def is_habit(self, key: str) -> Mask:
        return counts(self.values(key)[:, 1:15]) >= 3

    def median_before(self, key: str) -> Floats:
        earlier = self.values(key)[:, DAYS_BEFORE]
        return only(medians(earlier), counts(earlier) >= self.policy.baseline_readings)

    def compared(self, key: str, scale: Scale) -> Comparison:
        if key not in self._compared:
            self._compared[key] = self._heart(key) if key in SCALES else self._other(key, scale)
        return self._compared[key]

    @cached_property
    def luteal(self) -> Mask:
        nights = np.zeros((len(self), 1 + HISTORY_DAYS), bool)
        for row, snapshot in enumerate(self.snapshots):
            if snapshot.cycle_starts:
                found = luteal_nights(snapshot.cycle_starts, snapshot.day)
                nights[row, [ago for ago in found if ago <= HISTORY_DAYS]] = True
        return nights

    @cached_property
    def declines(self) -> Declines:
        return overnight_trend.find(self._outside_luteal, self.policy)

    @cached_property
    def _outside_luteal(self) -> dict[str, Grid]:
        if not self.luteal.any():
            return {key: self.values(key) for key in SCALES}
        return {
            key: np.where(self.luteal, scale.outside_luteal(self.values(key)), self.values(key))
            for key, scale in SCALES.items()
        }

    def _other(self, key: str, scale: Scale) -> Comparison:
        values = self.values(key)
        usual = normal(scale, values[:, DAYS_BEFORE], self.policy)
        return compare(scale, values, usual, self.policy)

    def _heart(self, key: str) -> Comparison:
        """In a decline, with the normal from before it."""
        scale, values, declines = SCALES[key], self._outside_luteal[key], self.declines
        earlier = only(values[:, DAYS_BEFORE], ~declines.left_out[:, DAYS_BEFORE])
        usual = declines.normals[key].otherwise(normal(scale, earlier, self.policy))
        in_this_phase = scale.back(usual.centre + scale.luteal * self.luteal[:, 0])
        return compare(scale, values, usual, self.policy)._replace(baseline=in_this_phase)
