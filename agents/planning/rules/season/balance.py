"""Finds minutes for several days that keep some weighted sums of them within limits."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

Move = tuple[tuple[dt.date, int], ...]

# The limits come first, and the wishes settle what they leave open.
WISH_WEIGHT = 1e-6
DROPPING_A_NEEDED_DAY = 0.05


@dataclass(frozen=True)
class Choice:
    """A day's minutes are 0, or from `least` to `most`."""

    wish: float
    least: int
    most: int
    needed: bool = False
    firmness: float = 1

    def near(self, minutes: int, step: int) -> list[int]:
        if minutes == 0:
            return [self.least]
        steps = [m for m in (minutes - step, minutes + step) if self.least <= m <= self.most]
        return [*steps, 0] if minutes - step < self.least else steps

    def cost(self, minutes: int) -> float:
        if minutes == 0 and self.needed:
            return DROPPING_A_NEEDED_DAY
        return WISH_WEIGHT * self.firmness * (minutes - self.wish) ** 2 / max(self.wish, 20) ** 2


@dataclass(frozen=True)
class Band:
    """The sum of each day's minutes times its factor should not pass the limit."""

    factors: dict[dt.date, float]
    limit: float
    firm: bool = True

    def holds(self, minutes: dict[dt.date, int]) -> bool:
        return sum(self.factors.get(day, 0) * each for day, each in minutes.items()) <= self.limit


def balance(choices: dict[dt.date, Choice], bands: list[Band]) -> dict[dt.date, int]:
    search = _Search(choices, bands)
    search.descend(5, [day for day, choice in choices.items() if choice.wish or choice.needed])
    if _penalty(search.over):
        search.descend(5, list(choices))
    # Odd minutes are a last resort, for a week too short to land between its limits in fives.
    if any(band.firm and over > 0 for band, over in zip(bands, search.over, strict=True)):
        search.descend(1, list(choices))
    return search.minutes


class _Search:
    """Takes the best change of one day, or else of two, until none helps."""

    def __init__(self, choices: dict[dt.date, Choice], bands: list[Band]) -> None:
        self.choices = choices
        self.minutes = dict.fromkeys(choices, 0)
        self.factors = {day: [band.factors.get(day, 0.0) for band in bands] for day in choices}
        self.over = [-band.limit for band in bands]
        for day, choice in choices.items():
            if choice.wish or choice.needed:
                minutes = min(max(5 * round(choice.wish / 5), choice.least), choice.most)
                self._apply(((day, minutes),))

    def descend(self, step: int, days: list[dt.date]) -> None:
        while True:
            changes = [
                (day, minutes)
                for day in days
                for minutes in self.choices[day].near(self.minutes[day], step)
            ]
            singles = ((change,) for change in changes)
            pairs = (pair for pair in combinations(changes, 2) if pair[0][0] != pair[1][0])
            if not (move := self._best(singles) or self._best(pairs)):
                return
            self._apply(move)

    def _best(self, moves: Iterator[Move]) -> Move | None:
        best, least = None, _penalty(self.over) - 1e-12
        for move in moves:
            cost = _penalty(self._over_after(move))
            for day, minutes in move:
                cost += self.choices[day].cost(minutes) - self.choices[day].cost(self.minutes[day])
            if cost < least:
                best, least = move, cost
        return best

    def _over_after(self, move: Move) -> list[float]:
        over = self.over
        for day, minutes in move:
            change = minutes - self.minutes[day]
            over = [was + change * f for was, f in zip(over, self.factors[day], strict=True)]
        return over

    def _apply(self, move: Move) -> None:
        self.over = self._over_after(move)
        self.minutes.update(move)


def _penalty(over: list[float]) -> float:
    # The square lets two limits that pull against each other be worked off by turns.
    return sum(amount + 50 * amount * amount for amount in over if amount > 0)
