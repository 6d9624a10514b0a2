"""What an athlete likes to do, and what they cannot. Pure, so the rules may use it."""

import datetime as dt
from dataclasses import dataclass


@dataclass(frozen=True)
class Restriction:
    """No such sport on these days, both included."""

    sport: str
    first: dt.date
    last: dt.date


@dataclass(frozen=True)
class Preferences:
    # Of cycling, running and strength. The first is the main one.
    sports: tuple[str, ...] = ("cycling",)
    equipment: tuple[str, ...] = ()
    # Of cycling, running, mobility and rest. Empty means no preference.
    recovery: tuple[str, ...] = ()
    # Keys of library workouts, or whole kinds such as "vo2max".
    disliked: tuple[str, ...] = ()
    restrictions: tuple[Restriction, ...] = ()

    @property
    def main_sport(self) -> str:
        return self.sports[0]

    def allows(self, sport: str, day: dt.date) -> bool:
        return not any(r.sport == sport and r.first <= day <= r.last for r in self.restrictions)
