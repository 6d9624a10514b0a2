"""Everyday words for a sport, brought to the names that the rest of the code uses."""

import re
import unicodedata

MAX_LENGTH = 30

WORDS = {
    "running": "run runs running jog jogging treadmill trailrun virtualrun",
    "cycling": "ride rides bike biking bicycle cycle cycling mtb gravel cyclocross spin spinning "
    "turbo zwift virtualride gravelride mountainbikeride",
    "swimming": "swim swims swimming",
    "strength": "strength gym weights weight weightlifting weighttraining lifting",
}
# These make something else of a known word: a horse ride, a ski run.
OTHER_SPORTS = {"horse", "horseback", "motor", "ski", "skiing", "snowboard"}


def sport_named(text: str) -> str:
    """One of the four main sports, else the text as one lower-case word, else "other"."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower())
    sports = [sport for sport, known in WORDS.items() if set(known.split()).intersection(words)]
    # "Gym bike" is a ride, but "bike run" is neither of the two.
    if len(sports) > 1 and "strength" in sports:
        sports.remove("strength")
    if len(sports) == 1 and OTHER_SPORTS.isdisjoint(words):
        return sports[0]
    return "_".join(words)[:MAX_LENGTH].rstrip("_") or "other"
