"""What each day of a week is for: long, hard, strength, easy, recovery or nothing."""

import datetime as dt
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Literal

from agents.planning.rules.season.ledger import Ledger
from training.dates import DAY
from training.metrics.workouts import MAX_MINUTES

Role = Literal["long", "hard", "strength", "easy", "recovery"]

SHORTEST_SESSION = 10
SHORTEST_HARD = 15
SHORTEST_LONG = 75
FEWEST_SESSIONS = 3
MOST_KEY_SESSIONS = 4
LONGEST_RECOVERY = 45
# Days are added to the week until its minutes fit into sessions of about these lengths.
COMFORTABLE: dict[Role, int] = {"long": 120, "hard": 60, "strength": 45, "easy": 55, "recovery": 30}


@dataclass(frozen=True)
class WeekSpec:
    """What a week should hold, if the days allow."""

    minutes: float = 0
    hard_kinds: tuple[str, ...] = ()
    lifts: int = 0
    sessions: int = FEWEST_SESSIONS
    long: bool = False
    # Whether the long session may have race-like work in it.
    specific: bool = False
    # Whether two hard days may meet.
    block: bool = False
    # Whether the longest session is only an endurance one with more time.
    taper: bool = False
    # The most minutes for the long session, and for a hard one.
    longest_long: int = MAX_MINUTES
    longest_hard: int = MAX_MINUTES
    # Days that get a hard session only if no other can.
    not_hard: tuple[dt.date, ...] = ()


class Roles:
    """Gives out the open days among `days`, the most important role first."""

    def __init__(
        self, ledger: Ledger, days: list[dt.date], easy_days: dict[dt.date, int], spec: WeekSpec
    ) -> None:
        self.ledger, self.days, self.easy_days, self.spec = ledger, days, easy_days, spec
        self.room = {day: room for day in days if (room := self._room(day)) >= SHORTEST_SESSION}
        self.asked = ledger.inputs.preferences.weekdays
        self.given: dict[dt.date, Role] = {}

    def assign(self) -> dict[dt.date, Role]:
        self._keep_rest_day()
        self._give_long()
        self._give_hard()
        self._give_strength()
        self._give_easy()
        self._give_recovery()
        return self.given

    def _room(self, day: dt.date) -> int:
        free = self.ledger.inputs.availability.minutes(day) if self.ledger.is_open(day) else 0
        return min(free, self.easy_days.get(day, free))

    def _free(self) -> list[dt.date]:
        return [day for day in self.room if day not in self.given]

    def _free_for_work(self) -> list[dt.date]:
        return [day for day in self._free() if day not in self.easy_days]

    def _is_aerobic(self, day: dt.date) -> bool:
        return bool(self.ledger.inputs.preferences.endurance_sports_on(day))

    def _keep_rest_day(self) -> None:
        busy = [day for day in self.days if day in self.room or self.ledger.minutes(day)]
        if len(busy) == 7 and self.room:
            # Monday, after the weekend, unless another day costs less time.
            del self.room[min(self.room, key=lambda day: (self.room[day], day.weekday()))]

    def _give_long(self) -> None:
        placed = any(w.kind == "long" for day in self.days for w in self.ledger.on(day))
        days = [day for day in self._free_for_work() if self._is_aerobic(day)]
        days = [day for day in days if not self.asked.bars_long(day)]
        if not self.spec.long or placed or not days:
            return
        day = max(days, key=lambda day: (self.room[day], day))
        fits = min(self.room[day], self.spec.minutes / 2.5) >= SHORTEST_LONG
        only_chance_of_intensity = len(days) == 1 and self.room[day] <= 120
        if fits and not only_chance_of_intensity:
            self.given[day] = "long"
            self.room[day] = min(self.room[day], self.spec.longest_long)

    def _give_hard(self) -> None:
        days = [day for day in self._free_for_work() if self._may_be_hard(day)]
        wanted = min(len(self.spec.hard_kinds), MOST_KEY_SESSIONS - len(self.given))
        wanted -= sum(map(self.ledger.is_hard, self.days))
        if self.spec.lifts and len(self._free()) > 1:
            wanted = min(wanted, len(self._free()) - 1)
        for count in range(wanted, 0, -1):
            if choices := [c for c in combinations(days, count) if self._are_spaced(c)]:
                for day in max(choices, key=self._merit):
                    self.given[day] = "hard"
                    self.room[day] = min(self.room[day], self.spec.longest_hard)
                return

    def _may_be_hard(self, day: dt.date) -> bool:
        beside_hard = self.ledger.is_hard(day - DAY) or self.ledger.is_hard(day + DAY)
        after_long = len(self.room) > 3 and self.given.get(day - DAY) == "long"
        tired = after_long or self.ledger.lifts_heavy(day - DAY)
        fits = self._is_aerobic(day) and self.room[day] >= SHORTEST_HARD
        return fits and not (beside_hard or tired or self.asked.bars_hard(day))

    def _are_spaced(self, days: tuple[dt.date, ...]) -> bool:
        if self.spec.block:
            return not any(day + DAY in days and day + 2 * DAY in days for day in days)
        return all(later - day > DAY for day, later in pairwise(days))

    def _merit(self, days: tuple[dt.date, ...]) -> float:
        """Room for the intervals, fresh legs for them and for the long session, blocks in pairs."""
        merit = 0.0
        for day in days:
            wasted = max(0, self.room[day] - 120)
            merit += min(self.room[day], 75, self.spec.longest_hard) - wasted / 6
            merit -= 20 * (self.given.get(day - DAY) == "long" or self.ledger.is_key(day - DAY))
            merit -= 25 * self.ledger.is_race(day + 2 * DAY) + 40 * (day in self.spec.not_hard)
            merit -= 12 * (self.given.get(day + DAY) == "long")
            merit += 15 * (day + DAY in days) - day.weekday() / 10
            # A hard Sunday would rule out next Monday, which may be all that week has.
            merit -= 5 * (day == self.days[-1])
        return merit

    def _give_strength(self) -> None:
        allows = self.ledger.inputs.preferences.allows
        placed = sum(w.kind == "strength" for day in self.days for w in self.ledger.on(day))
        for _ in range(self.spec.lifts - placed):
            if days := [day for day in self._free_for_work() if allows("strength", day)]:
                self.given[min(days, key=self._cost_of_lifting)] = "strength"

    def _cost_of_lifting(self, day: dt.date) -> float:
        beside_lift = "strength" in (self.given.get(day - DAY), self.given.get(day + DAY))
        before_key = self.given.get(day + DAY) in ("hard", "long")
        time_lost = abs(self.room[day] - 60) if self._is_aerobic(day) else -min(self.room[day], 90)
        return 60 * beside_lift + 20 * before_key + time_lost

    def _give_easy(self) -> None:
        while self._free() and not self._is_roomy_enough():
            day = max(self._free(), key=self._merit_of_easy)
            gentle = day in self.easy_days and self.easy_days[day] <= LONGEST_RECOVERY
            self.given[day] = "recovery" if gentle else "easy"

    def _is_roomy_enough(self) -> bool:
        held = sum(
            min(self.room[day], COMFORTABLE[role])
            for day, role in self.given.items()
            if role == "strength" or self._is_aerobic(day)
        )
        sessions = max(self.spec.sessions, FEWEST_SESSIONS)
        return held >= self.spec.minutes and len(self.given) >= sessions

    def _merit_of_easy(self, day: dt.date) -> float:
        neighbours = (day - DAY in self.given) + (day + DAY in self.given)
        return min(self.room[day], 90) - 20 * neighbours

    def _give_recovery(self) -> None:
        """A spare day after a key session, for those who would rather move than rest."""
        liked = self.ledger.inputs.preferences.recovery
        after_key = [day for day in self._free() if self.given.get(day - DAY) in ("hard", "long")]
        if liked and liked[0] != "rest" and self._free():
            self.given[(after_key or self._free())[0]] = "recovery"
