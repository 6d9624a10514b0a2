"""Infers the kind and the sport of a workout that another service planned."""

from training.readers.plans.names import kind_in
from training.sports import get_sport

# Kinds that a service gives in place of a sport.
NOT_SPORTS = {"day_off": "rest", "race": "race"}
# The intensity factor of a whole session, from which it counts as each kind.
INTENSITIES = {
    "vo2max": 0.92,
    "threshold": 0.86,
    "sweet_spot": 0.81,
    "tempo": 0.76,
    "endurance": 0.6,
}
LONG_MINUTES = 150


def kind_of(sport: str, title: str, intensity: float | None, minutes: int) -> str:
    if implied := NOT_SPORTS.get(sport) or get_sport(sport).kind:
        return implied
    if named := kind_in(title, loosely=not intensity):
        return "long" if named == "endurance" and minutes >= LONG_MINUTES else named
    reached = (kind for kind, least in INTENSITIES.items() if intensity and intensity >= least)
    kind = next(reached, "recovery" if intensity else "endurance")
    return "long" if kind == "endurance" and minutes >= LONG_MINUTES else kind


def sport_of(sport: str, kind: str) -> str:
    """Blank where the service's type names no sport."""
    return "" if kind == "rest" or sport in ("other", "race") else sport
