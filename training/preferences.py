"""What an athlete likes to do, and what they cannot. Pure, so the rules may use it."""

import datetime as dt
from dataclasses import dataclass

from training.sports import CYCLING, get_sport


@dataclass(frozen=True)
class Restriction:
    """No such sport on these days, both included."""

    sport: str
    first: dt.date
    last: dt.date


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
