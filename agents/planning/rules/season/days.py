"""The time that some days still have, as sessions are pencilled into them."""

import datetime as dt
from dataclasses import dataclass
from statistics import median

from agents.planning.rules.season.inputs import SHORTEST_SESSION
from agents.planning.rules.season.ledger import Ledger, Role
from agents.planning.rules.season.recent import Recent
from training.dates import DAY, monday_of, week_from
from training.sports import get_sport

# A second session in a day is not worth changing for with less.
SHORTEST_SECOND = 25


@dataclass
class Slot:
    """A session whose day is settled, and whose workout and length are not."""

    day: dt.date
    role: Role
    sport: str
    # The minutes that are set aside for it.
    wish: int
    window: int = 0
    follows: bool = False
    # For a hard session, its kind or series.
    work: str = ""


class Days:
    def __init__(
        self, ledger: Ledger, recent: Recent, days: list[dt.date], easy_days: dict[dt.date, int]
    ) -> None:
        self.ledger, self.recent, self.all, self.easy_days = ledger, recent, days, easy_days
        self.slots: list[Slot] = []
        resting = {self._rest_day(monday) for monday in set(map(monday_of, days))}
        self._free = {
            day: free
            for day in days
            if day not in resting and (free := self._minutes_free(day)) >= SHORTEST_SESSION
        }

    @property
    def usable(self) -> list[dt.date]:
        return list(self._free)

    @property
    def minutes(self) -> int:
        """All that could be trained in, with what is there already."""
        return sum(self._free.values()) + sum(map(self.ledger.minutes, self.all))

    def for_work(self, sport: str) -> list[dt.date]:
        return [day for day in self._free if day not in self.easy_days and self.allows(sport, day)]

    def add(self, slot: Slot) -> None:
        self.slots.append(slot)

    def count(self, sport: str) -> int:
        return sum(self.sports_on(day).count(sport) for day in self.all)

    def on(self, day: dt.date) -> list[Slot]:
        return [slot for slot in self.slots if slot.day == day]

    def has(self, day: dt.date, *roles: Role) -> bool:
        return any(slot.day == day and slot.role in roles for slot in self.slots)

    def is_key(self, day: dt.date) -> bool:
        return self.ledger.is_key(day) or self.has(day, "hard", "long")

    def sports_on(self, day: dt.date) -> list[str]:
        there = [workout.sport for workout in self.ledger.on(day) if workout.minutes]
        return [*there, *(slot.sport for slot in self.on(day))]

    def is_empty(self, day: dt.date) -> bool:
        return not self.sports_on(day)

    def allows(self, sport: str, day: dt.date) -> bool:
        inputs = self.ledger.inputs
        pool = inputs.availability.pool_days
        has_water = not (pool and get_sport(sport).under_water) or day.weekday() in pool
        return has_water and inputs.preferences.allows(sport, day)

    def spare(self, day: dt.date, window: int) -> int:
        """What no session has been promised."""
        entries, slots = self.ledger.entries(day), self.on(day)
        most = self.ledger.inputs.availability.windows(day)[window]
        most -= sum(each.workout.minutes for each in entries if each.window == window)
        most -= sum(slot.wish for slot in slots if slot.window == window)
        return max(0, min(most, self._free.get(day, 0) - sum(slot.wish for slot in slots)))

    def opening(self, day: dt.date) -> tuple[int, int]:
        """The minutes of the roomiest window that holds no session yet, and which that is."""
        taken = {each.window for each in self.ledger.entries(day)}
        taken |= {slot.window for slot in self.on(day)}
        rooms = [(self.spare(day, window), window) for window in (0, 1) if window not in taken]
        return max(rooms, key=lambda room: room[0], default=(0, 0))

    def make_room(self, day: dt.date, window: int, minutes: int, roles: tuple[str, ...]) -> bool:
        """By shortening a session of the day that has one of these roles."""
        for slot in self.on(day):
            short = minutes - self.spare(day, window)
            if short > 0 and slot.role in roles and slot.wish - short >= 30:
                slot.wish -= short
                if self.spare(day, window) < minutes:
                    slot.wish += short
        return self.spare(day, window) >= minutes

    def _minutes_free(self, day: dt.date) -> int:
        if not self.ledger.is_open(day):
            return 0
        free = self.ledger.inputs.availability.minutes(day)
        committed = (e.workout.minutes for e in self.ledger.entries(day) if e.role == "commitment")
        return min(free, self.easy_days.get(day, free)) - sum(committed)

    def _rest_day(self, monday: dt.date) -> dt.date | None:
        """Two days before a race, or else the day that costs least. None if one is free anyway."""
        ledger, week = self.ledger, week_from(monday)
        free = {day: self._minutes_free(day) for day in week}
        taken = {day for day in week if _is_taken(ledger, self.recent, day)}
        if not all(day in taken or free[day] >= SHORTEST_SESSION for day in week):
            return None
        pool = ledger.inputs.availability.pool_days
        return min(
            (day for day in week if day not in taken),
            key=lambda day: (
                not (ledger.is_race(day + 2 * DAY) and free[day] <= 2 * median(free.values())),
                len(pool) <= 2 and day.weekday() in pool,
                free[day],
                day,
            ),
            default=None,
        )


def _is_taken(ledger: Ledger, recent: Recent, day: dt.date) -> bool:
    """By something that the planner cannot move."""
    if day < ledger.inputs.first_day:
        return recent.trained(day)
    is_fixed = any(workout.minutes for workout in ledger.inputs.fixed.get(day, ()))
    return is_fixed or any(each.role in ("target", "commitment") for each in ledger.entries(day))
