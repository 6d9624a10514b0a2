"""Every sensor's reading for each second, and the arithmetic of stretches of seconds."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from training.metrics.heart_rate import heart_rate_each_second
from training.metrics.power import power_each_second
from training.metrics.streams import Samples, Streams
from training.metrics.timeline import Seconds, bridged, clock_of, each_second

Mask = NDArray[np.bool_]

PEDALLING_RPM = 30
# A pulse under both is not that of someone who is training.
RESTING_BPM, RESTING_SHARE = 105, 0.75


@dataclass(frozen=True, eq=False)
class Readings:
    """NaN where there is none, and throughout for a sensor that never read anything."""

    # The time of the sample that each second comes from.
    clock: Seconds
    power: Seconds
    heart_rate: Seconds
    cadence: Seconds
    speed: Seconds
    altitude: Seconds

    @classmethod
    def of(cls, streams: Streams) -> Self:
        clock = clock_of(streams.time)

        def or_blank(values: Seconds | None) -> Seconds:
            return np.full(len(clock), np.nan) if values is None else values

        def read(samples: Samples | None) -> Seconds:
            if samples is None or not (np.abs(samples) > 0).any():
                return or_blank(None)
            return bridged(each_second(streams.time, samples))

        power = or_blank(power_each_second(streams, highest=np.inf))
        pulse = or_blank(heart_rate_each_second(streams))
        others = map(read, (streams.cadence, streams.speed, streams.altitude))
        return cls(clock, power, pulse, *others)

    def __len__(self) -> int:
        return len(self.clock)

    def __getitem__(self, seconds: Mask | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[seconds] for field in fields(self)))

    def as_streams(self, rr: NDArray[np.uint16] | None) -> Streams:
        columns = (self.power, self.heart_rate, self.cadence, self.speed, self.altitude)
        power, pulse, cadence, speed, altitude = (
            None if np.isnan(column).all() else column.astype(np.float32) for column in columns
        )
        time = np.arange(len(self), dtype=np.int32)
        return Streams(time, power, pulse, cadence, speed, altitude, rr)

    @cached_property
    def pedalling(self) -> Mask:
        """Or stepping, on foot."""
        return (self.power > 0) | (self.cadence >= PEDALLING_RPM)

    @cached_property
    def working_pulse(self) -> float:
        """Of the hardest ten minutes, since the median may be that of hours on a sofa."""
        pulse = self.heart_rate[~np.isnan(self.heart_rate)]
        return float(means(pulse, min(len(pulse), 600)).max()) if len(pulse) else np.nan

    @cached_property
    def resting(self) -> Mask:
        return self.heart_rate < min(RESTING_SHARE * self.working_pulse, RESTING_BPM)

    @cached_property
    def straining(self) -> Mask:
        return self.heart_rate >= max(0.85 * self.working_pulse, RESTING_BPM)


def stretches(mask: Mask, shortest_s: int = 1) -> list[slice]:
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
    return [slice(*pair) for pair in edges[edges[:, 1] - edges[:, 0] >= shortest_s].tolist()]


def marked(length: int, found: list[slice]) -> Mask:
    mask = np.zeros(length, np.bool_)
    for stretch in found:
        mask[stretch] = True
    return mask


def lasting(mask: Mask, shortest_s: int) -> Mask:
    return marked(len(mask), stretches(mask, shortest_s))


def joined(mask: Mask, longest_gap_s: int) -> Mask:
    """With the short gaps between its stretches filled."""
    between = np.maximum.accumulate(mask) & np.maximum.accumulate(mask[::-1])[::-1]
    return between & ~lasting(~mask, longest_gap_s + 1)


def means(values: Seconds | Mask, span: int) -> Seconds:
    """Of each window of this many seconds, by its first. A missing reading counts as nothing."""
    totals = np.concatenate(([0.0], np.nan_to_num(values).cumsum()))
    averages: Seconds = (totals[span:] - totals[:-span]) / span
    return averages


def within(windows: Mask, span: int, length: int) -> Mask:
    """The seconds that lie in any of the windows, which are given by their first."""
    return marked(length, [slice(s.start, s.stop + span - 1) for s in stretches(windows)])


def median(values: Seconds) -> float:
    """NaN if there is no reading, so that every comparison with it is false."""
    present = values[~np.isnan(values)]
    return float(np.median(present)) if len(present) else np.nan


def length_of(stretch: slice) -> int:
    return int(stretch.stop - stretch.start)
