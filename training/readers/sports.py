"""From everyday and vendors' words for a sport to its key."""

import re
import unicodedata

from training.readers.tables.cells import without_accents
from training.sports import SPORTS, Sport

MAX_LENGTH = 30

# No bicycle, whatever else the name says.
RIDDEN_FOR_YOU = re.compile(r"\b(horse|moto(?!r ?pac))")
INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


def _pattern(words: str) -> re.Pattern[str]:
    choices = words.replace(", ", "|").replace(" ", " ?").replace("*", r"\w*")
    return re.compile(rf"\b(?:{choices})\b")


_PATTERNS = [(sport, _pattern(sport.words)) for sport in SPORTS if sport.words]


def sport_named(text: str) -> str:
    """A known sport's key, else the text as one lower-case word, else "other"."""
    composed = unicodedata.normalize("NFC", text[:100])
    words = re.findall(r"[^\W_]+", INNER_CAPITAL.sub(" ", composed).lower())
    return _known(without_accents(" ".join(words))) or (
        "_".join(words)[:MAX_LENGTH].rstrip("_") or "other"
    )


def _known(phrase: str) -> str | None:
    if RIDDEN_FOR_YOU.search(phrase):
        return None
    if qualified := _fitting("qualified", phrase):
        return qualified[0].key
    if main := _fitting("main", phrase):
        # "Gym bike" is a ride, but "bike run" is neither of the two.
        main = [sport for sport in main if not sport.in_gym] or main
        return main[0].key if len(main) == 1 else None
    return next((sport.key for sport in _fitting("minor", phrase)), None)


def _fitting(rank: str, phrase: str) -> list[Sport]:
    return [each for each, words in _PATTERNS if each.words_rank == rank and words.search(phrase)]
