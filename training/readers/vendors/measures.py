"""What the numbers in an export may be."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from training.dates import DAY_S
from training.readers.plain.fields import QUANTITIES
from training.readers.readiness import from_ten
from training.readers.tables.durations import duration
from training.readers.tables.numbers import Quantity


class Measure(NamedTuple):
    quantity: Quantity
    # The unit of a bare number, where that is not the quantity's own.
    unit: str = ""
    # Most exports write 0 for what was not measured.
    can_be_zero: bool = False
    # From the vendor's scale to ours, once a number has been checked.
    convert: Callable[[float], float] = float


HRV = Measure(QUANTITIES["hrv"])
RESTING_HR = Measure(QUANTITIES["resting_hr"])
READINESS = Measure(QUANTITIES["readiness"])
OUT_OF_TEN = Measure(Quantity(0, 15), convert=from_ten)
TEMPERATURE = Measure(QUANTITIES["temperature"], can_be_zero=True)

LOAD = Measure(QUANTITIES["load"])
RPE = Measure(QUANTITIES["rpe"])
HEART_RATE = Measure(Quantity(25, 250, "bpm", {"bpm": 1}))
POWER = Measure(Quantity(0, 2000, "W", {"w": 1}))
METRES = Measure(Quantity(0, 5_000_000, "m", {"m": 1, "cm": 0.01, "km": 1000}))


def sleep_in(unit: str, at_least: float = 0.008) -> Measure:
    """In hours. The floor of half a minute catches hours in a column that should hold seconds."""
    return Measure(_with_milliseconds(duration("hours", at_least, 24)), unit)


def time_in(unit: str) -> Measure:
    """An activity's length, in seconds. One that was left recording can last for weeks."""
    return Measure(_with_milliseconds(duration("seconds", 0, 28 * DAY_S)), unit)


def on_five_points(value: float, low: float, high: float) -> int:
    """A rating from `low` (none) to `high`, on our scale of 1 to 5."""
    return 1 + round(4 * (value - low) / (high - low))


def _with_milliseconds(quantity: Quantity) -> Quantity:
    return replace(quantity, units={**quantity.units, "ms": quantity.units["s"] / 1000})
