"""Numbers and times, as devices and their locales write them."""

import datetime as dt
import math
import re

_LOOSE_TIME = re.compile(
    r"(\d{4})[-/]?(\d\d?)[-/]?(\d\d?)[T\s]*(\d\d?)[:.]?(\d\d)[:.]?(\d\d)(?:[.,]\d+)?"
    r"\s*(?:([AP])\.?\s?M\.?)?\s*(Z|UTC|GMT)?\s*([+-]\d\d(?::?\d\d)?)?Z?",
    re.IGNORECASE,
)
_DATE_LENGTH = len("2025-03-01")


def number(text: str | None) -> float:
    """NaN if there is none. No format here groups thousands, so a comma is a decimal mark."""
    try:
        return float(text.replace(",", ".")) if text else math.nan
    except ValueError:
        return math.nan


def moment(text: str | None) -> dt.datetime | None:
    """Naive if the text has no offset."""
    if not text or len(text) <= _DATE_LENGTH:
        return None
    try:
        # The ISO parser would take "07:05:00 PM +0100" or a time with dots for something else.
        plain = text[13:14] == ":" and "M" not in text and "m" not in text
        return dt.datetime.fromisoformat(text) if plain else _loose_moment(text)
    except ValueError:
        return _loose_moment(text)


def _loose_moment(text: str) -> dt.datetime | None:
    if not (found := _LOOSE_TIME.fullmatch(" ".join(text.split()))):
        return None
    year, month, day, hour, minute, second = map(int, found.groups()[:6])
    half, utc, offset = found.groups()[6:]
    if half:
        hour = hour % 12 + (12 if half in "Pp" else 0)
    zone = offset or ("Z" if utc else "")
    try:
        return dt.datetime.fromisoformat(
            f"{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{zone}"
        )
    except ValueError:
        return None
