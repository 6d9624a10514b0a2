"""The snapshots of one day or of many, with their wellness in grids."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from agents.readiness.rules.grids import Grid, Mask, grid_of, known
from agents.readiness.rules.snapshot import HISTORY_DAYS, Series, Snapshot


@dataclass(frozen=True)
class Recorded:
    """One measure's series on each day."""

    # Blank on a day that has no series.
    sources: NDArray[np.str_]
    values: Grid

    @classmethod
    def of(cls, series: Sequence[Series | None]) -> "Recorded":
        sources = np.array([each.source if each else "" for each in series])
        return cls(
            sources, grid_of([each.values if each else () for each in series], 1 + HISTORY_DAYS)
        )

    def series(self, row: int) -> Series | None:
        (days,) = known(self.values[row]).nonzero()
        if not days.size:
            return None
        oldest_first = self.values[row, days[-1] :: -1].tolist()
        values = [None if math.isnan(value) else value for value in oldest_first]
        return Series(str(self.sources[row]), tuple(values))


@dataclass(frozen=True)
class History:
    # Their own wellness is not read, and may be left out: years of it take long to lay out.
    snapshots: Sequence[Snapshot]
    # By measure.
    wellness: Mapping[str, Recorded]

    @classmethod
    def of(cls, *snapshots: Snapshot) -> "History":
        measures = {measure for snapshot in snapshots for measure in snapshot.wellness}
        wellness = {m: Recorded.of([each.wellness.get(m) for each in snapshots]) for m in measures}
        return cls(snapshots, wellness)

    def by_signal(self) -> dict[str, Recorded]:
        found = dict(self.wellness)
        if sdnn := found.pop("hrv_sdnn", None):
            hrv = found.get("hrv", sdnn)
            instead = _sdnn_stands_in(hrv, sdnn)
            found["hrv"] = Recorded(
                np.where(instead, sdnn.sources, hrv.sources),
                np.where(instead[:, None], sdnn.values, hrv.values),
            )
        return found


def series_of(key: str, snapshot: Snapshot) -> Series | None:
    series, sdnn = snapshot.wellness.get(key), snapshot.wellness.get("hrv_sdnn")
    if key == "hrv" and sdnn and _sdnn_stands_in(Recorded.of([series]), Recorded.of([sdnn])):
        return replace(sdnn, source=f"{sdnn.source}:sdnn")
    return series


def _sdnn_stands_in(hrv: Recorded, sdnn: Recorded) -> Mask:
    """When it is all there is that day. It keeps its own baseline."""
    is_all_there_is = ~known(hrv.values[:, 0]) & (sdnn.values[:, 0] > 0)
    return np.where(hrv.sources == "", True, is_all_there_is)
