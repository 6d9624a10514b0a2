"""What an athlete likes to do, and what they cannot. Pure, so the rules may use it."""

import datetime as dt
from dataclasses import dataclass

from training.metrics.workouts import KINDS
from training.sports import CYCLING, get_sport

# On a day that is to have no long session, an easy one must not become that by another name.
LONGEST_NOT_LONG = 90


@dataclass(frozen=True)
class Restriction:
    """No such sport on these days, both included."""

    sport: str
    first: dt.date
    last: dt.date


@dataclass(frozen=True)
class WeekdayLimits:
    """What the athlete has asked not to be given. Monday is 0."""

    off: frozenset[int] = frozenset()
    not_hard: frozenset[int] = frozenset()
    not_long: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.off or self.not_hard or self.not_long)

    def __or__(self, other: "WeekdayLimits") -> "WeekdayLimits":
        return WeekdayLimits(
            self.off | other.off, self.not_hard | other.not_hard, self.not_long | other.not_long
        )

    def bars_hard(self, day: dt.date) -> bool:
        return day.weekday() in self.not_hard or day.weekday() in self.off

    def bars_long(self, day: dt.date) -> bool:
        return day.weekday() in self.not_long or day.weekday() in self.off

    def bars(self, kind: str, day: dt.date) -> bool:
        """Whether a key session is ruled out. A race or a test is on the athlete's own date."""
        if kind == "long":
            return self.bars_long(day)
        is_hard = kind in KINDS and KINDS[kind].hard
        return is_hard and kind not in ("race", "test") and self.bars_hard(day)

    def minutes(self, weekday: int, free: int) -> int:
        if weekday in self.off:
            return 0
        return min(free, LONGEST_NOT_LONG) if weekday in self.not_long else free


@dataclass(frozen=True)
class Preferences:
    # Of those that are planned. The first is the main one.
    sports: tuple[str, ...] = (CYCLING,)
    equipment: tuple[str, ...] = ()
    # Sports, or "rest". Empty means no preference.
    recovery: tuple[str, ...] = ()
    # Keys of library workouts, or whole kinds such as "vo2max".
    disliked: tuple[str, ...] = ()
    restrictions: tuple[Restriction, ...] = ()
    # From memory, which only `agents.planning.inputs.wishes` reads.
    weekdays: WeekdayLimits = WeekdayLimits()

    @property
    def main_sport(self) -> str:
        return self.sports[0]

    @property
    def endurance_sports(self) -> tuple[str, ...]:
        return tuple(sport for sport in self.sports if not get_sport(sport).in_gym)

    def endurance_sports_on(self, day: dt.date) -> list[str]:
        return [sport for sport in self.endurance_sports if self.allows(sport, day)]

    def allows(self, sport: str, day: dt.date) -> bool:
        return not any(r.sport == sport and r.first <= day <= r.last for r in self.restrictions)
