"""Names the sport, from what the device says or else from what it recorded."""

import numpy as np

from training.readers.fit.profile import Lap, Sport
from training.readers.fit.tables import Messages
from training.readers.recordings.guessing import guess_sport
from training.readers.recordings.track import Track
from training.sports import SPORTS

# Codes for sports that `training.sports` does not describe, or has under another code.
_SPORTS = {
    6: "basketball",
    7: "soccer",
    8: "tennis",
    10: "strength",
    20: "flying",
    23: "boating",
    24: "driving",
    33: "skating",
    36: "snowmobiling",
    37: "paddling",
    41: "paddling",
    47: "boxing",
}
_PAIRS: dict[tuple[int | None, int | None], str] = {
    **{sport.fit: sport.key for sport in SPORTS if sport.fit},
    (2, 28): "e_biking",
    (2, 47): "e_biking",
    (13, 37): "skiing",
    (14, 37): "skiing",
    (22, 36): "motocross",
}
# Generic, fitness equipment, training, multisport and "all": the sub-sport says more.
_VAGUE_SPORTS = (None, 0, 4, 10, 18, 254)
_SUB_SPORTS = {
    1: "running",
    5: "cycling",
    6: "cycling",
    14: "rowing",
    15: "elliptical",
    16: "cardio",
    17: "swimming",
    18: "swimming",
    19: "mobility",
    20: "strength",
    25: "skiing",
    26: "cardio",
    27: "walking",
    28: "e_biking",
    35: "atv",
    43: "yoga",
    44: "pilates",
    45: "running",
}


def sport_name(sport: int | None, sub_sport: int | None) -> str | None:
    """None if the device did not say."""
    if (sport, sub_sport) in _PAIRS:
        return _PAIRS[sport, sub_sport]
    if sport in _VAGUE_SPORTS and sub_sport in _SUB_SPORTS:
        return _SUB_SPORTS[sub_sport]
    if sport is None or sport in (0, 18, 254):
        return None
    return _PAIRS.get((sport, 0)) or _SPORTS.get(sport, "other")


def sport_without_session(messages: Messages, track: Track) -> str:
    """The sport last selected before the track's end, or that of a lap in it, or a guess."""
    selections, laps = messages.table(Sport.MESSAGE), messages.table(Lap.MESSAGE)
    first, last = (track.positions[0], track.positions[-1]) if len(track) else (0, np.inf)
    name = None
    if len(selections):
        row = max(int(selections.positions.searchsorted(last)) - 1, 0)
        name = sport_name(
            selections.value(row, Sport.SPORT), selections.value(row, Sport.SUB_SPORT)
        )
    if not name and (row := int(laps.positions.searchsorted(first))) < len(laps):
        name = sport_name(laps.value(row, Lap.SPORT), laps.value(row, Lap.SUB_SPORT))
    return name or guess_sport(track)
