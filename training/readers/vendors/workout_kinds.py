"""Infers the kind and the sport of a workout that another service planned."""

import re

from training.sports import get_sport

# The first that is found in a title wins, so "Pre-race openers" is not a race.
TITLES = {
    "rest": r"^(rest|rest day|day off|off)$",
    "endurance": r"openers?|pre.?race|race prep",
    "test": r"test|assessment",
    "vo2max": r"vo2\w*|v02\w*|z5|zone 5",
    "anaerobic": r"anaerobic|z6|zone 6",
    "sweet_spot": r"sweet.?spot|sst",
    "threshold": r"threshold|ftp|over.?unders?|lt|z4|zone 4",
    "tempo": r"tempo|race.?pace|z3|zone 3",
    "sprint": r"sprints|sprint (intervals|workout)",
    "race": r"race|crit|criterium",
    "mobility": r"mobility|yoga|stretch\w*|pilates",
    "recovery": r"recovery|z1|zone 1",
    "long": r"long",
}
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
    for kind, words in TITLES.items():
        if re.search(rf"\b(?:{words})\b", title, re.IGNORECASE):
            return kind
    reached = (kind for kind, least in INTENSITIES.items() if intensity and intensity >= least)
    kind = next(reached, "recovery" if intensity else "endurance")
    return "long" if kind == "endurance" and minutes >= LONG_MINUTES else kind


def sport_of(sport: str, kind: str) -> str:
    """Blank where the service's type names no sport."""
    return "" if kind == "rest" or sport in ("other", "race") else sport
