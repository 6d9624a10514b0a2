"""Carbohydrate during exercise, after Jeukendrup (Sports Medicine 44, S25, 2014)."""

from typing import NamedTuple

# The most that a gut can take, and only one that has practised.
MOST_AN_HOUR = 90
GEL_GRAMS = 25


class Fuel(NamedTuple):
    """In grams."""

    an_hour: int
    total: int

    @property
    def is_a_ceiling(self) -> bool:
        return self.an_hour == MOST_AN_HOUR

    @property
    def gels(self) -> int:
        return round(self.total / GEL_GRAMS)


def fuel_for(minutes: float, eating_minutes: float | None = None) -> Fuel:
    """The whole length sets the rate, though there may be less time in which to eat."""
    rate = 0 if minutes < 60 else 30 if minutes < 120 else 60 if minutes <= 180 else MOST_AN_HOUR
    eating = minutes if eating_minutes is None else eating_minutes
    return Fuel(rate, 5 * round(rate * eating / 60 / 5))
