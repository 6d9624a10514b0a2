"""Names the sport from a file's label, or else from its title or its samples."""

import re

from training.readers.recordings.guessing import guess_sport
from training.readers.recordings.track import Track
from training.readers.sports import sport_named

_STRAVA_TYPES = {
    "1": "cycling",
    "2": "downhill",
    "4": "hiking",
    "7": "skiing",
    "9": "running",
    "10": "walking",
    "16": "swimming",
    "17": "cycling",
    "18": "e_biking",
}
_NO_LABELS = ("", "unknown", "undefined", "generic", "track", "activity", "uncategorized")
# Only titles that an app made up are trusted: an athlete's "School run" may be a ride.
_DEFAULT_TITLE = re.compile(
    r"(?:Morning|Lunch|Afternoon|Evening|Night) (Run|Ride|E-Bike Ride|Swim|Walk|Hike)$"
    r"|(Running|Cycling|Swimming|Walking|Hiking)(?: \d|$)"
)


def sport_of(label: str, title: str, track: Track) -> str:
    label = label.strip().lower()
    if label in _STRAVA_TYPES:
        return _STRAVA_TYPES[label]
    if label not in (*_NO_LABELS, "other") and not label.isdigit():
        return sport_named(label)
    if found := _DEFAULT_TITLE.match(title):
        return sport_named(found[1] or found[2])
    # "Other" is what TCX calls skiing and sailing, so there speed alone does not make a ride.
    return guess_sport(track) if label in _NO_LABELS or "power" in track.columns else "other"
