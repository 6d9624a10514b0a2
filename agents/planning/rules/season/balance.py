"""Finds minutes for several sessions that keep some weighted sums of them within limits."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

# Sessions, by their places in the list of choices, and the minutes for each.
Move = tuple[tuple[int, int], ...]

# The limits come first, and the wishes settle what they leave open.
WISH_WEIGHT = 1e-6
DROPPING_A_NEEDED_ONE = 0.05


@dataclass(frozen=True)
class Choice:
    """A session's minutes are 0, or from `least` to `most`."""

    day: dt.date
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
            return DROPPING_A_NEEDED_ONE
        return WISH_WEIGHT * self.firmness * (minutes - self.wish) ** 2 / max(self.wish, 20) ** 2


@dataclass(frozen=True)
class Band:
    """The sum of each day's minutes times its factor should not pass the limit."""

    factors: dict[dt.date, float]
    limit: float
    firm: bool = True

    def holds(self, choices: list[Choice], minutes: list[int]) -> bool:
        each = zip(choices, minutes, strict=True)
        return sum(self.factors.get(choice.day, 0) * m for choice, m in each) <= self.limit


def balance(choices: list[Choice], bands: list[Band]) -> list[int]:
    search, every = _Search(choices, bands), list(range(len(choices)))
    search.descend(5, [n for n in every if choices[n].wish or choices[n].needed])
    if _penalty(search.over):
        search.descend(5, every)
    # The last resorts, for a week too short to land between its limits in fives: odd minutes, and
    # then doing without a session that is needed.
    for step, keeps_needed in ((1, True), (5, False), (1, False)):
        if any(band.firm and over > 0 for band, over in zip(bands, search.over, strict=True)):
            search.descend(step, every, keeps_needed=keeps_needed)
    return search.minutes


class _Search:
    """Takes the best change of one session, or else of two, until none helps."""

    def __init__(self, choices: list[Choice], bands: list[Band]) -> None:
        self.choices = choices
        self.minutes = [0] * len(choices)
        self.factors = [[band.factors.get(each.day, 0.0) for band in bands] for each in choices]
        self.over = [-band.limit for band in bands]
        for n, choice in enumerate(choices):
            if choice.wish or choice.needed:
                self._apply(((n, min(max(5 * round(choice.wish / 5), choice.least), choice.most)),))

    def descend(self, step: int, places: list[int], *, keeps_needed: bool = True) -> None:
        while True:
            changes = [
                (n, minutes)
                for n in places
                for minutes in self.choices[n].near(self.minutes[n], step)
                if minutes or not (keeps_needed and self.choices[n].needed)
            ]
            singles = ((change,) for change in changes)
            pairs = (pair for pair in combinations(changes, 2) if pair[0][0] != pair[1][0])
            # Two changes at once are slow to try, and only a limit is worth that.
            if not (move := self._best(singles) or (_penalty(self.over) and self._best(pairs))):
                return
            self._apply(move)

    def _best(self, moves: Iterator[Move]) -> Move | None:
        best, least = None, _penalty(self.over) - 1e-12
        for move in moves:
            cost = _penalty(self._over_after(move))
            for n, minutes in move:
                cost += self.choices[n].cost(minutes) - self.choices[n].cost(self.minutes[n])
            if cost < least:
                best, least = move, cost
        return best

    def _over_after(self, move: Move) -> list[float]:
        over = self.over
        for n, minutes in move:
            change = minutes - self.minutes[n]
            over = [was + change * f for was, f in zip(over, self.factors[n], strict=True)]
        return over

    def _apply(self, move: Move) -> None:
        self.over = self._over_after(move)
        for n, minutes in move:
            self.minutes[n] = minutes


def _penalty(over: list[float]) -> float:
    # The square lets two limits that pull against each other be worked off by turns.
    return sum(amount + 50 * amount * amount for amount in over if amount > 0)
