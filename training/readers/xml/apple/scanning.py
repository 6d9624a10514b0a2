"""Picks the few wanted records out of millions.

This searches the text and does not parse it. Apple has shipped exports with a broken DTD, control
characters and repeated attributes, at each of which a parser stops. A search is also far faster.
"""

import datetime as dt
import re
from collections.abc import Iterator

from training.readers.xml.values import moment

Attributes = dict[str, str]

_YEARS = range(1990, 2100)
_WANTED = re.compile(
    r"TypeIdentifier(HeartRateVariability(?i:SDNN|RMSSD)|RestingHeartRate|SleepAnalysis)[\"']"
)
_ATTRIBUTE = re.compile(r"""\s(startDate|endDate|value)\s*=\s*["']([^"']{0,100})["']""")
_WORKOUT_TAG = re.compile(
    r"<(/?)(Workout(?:Activity|Statistics)?|MetadataEntry(?=\s+key=.HKTimeZone\b))"
    r"(?=[\s/>])([^<]*)"
)
_ANY_ATTRIBUTE = re.compile(r"""\s(\w{1,30})\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def wanted_records(text: str) -> Iterator[tuple[str, Attributes]]:
    """Each one's type, in lower case and without Apple's prefix, and its attributes."""
    end = 0
    while found := _WANTED.search(text, end):
        start = text.rfind("<", end, found.start())
        end = text.find("<", found.end())
        if end < 0:
            end = len(text)
        if start >= 0 and text.startswith("<Record", start):
            yield found[1].lower(), dict(_ATTRIBUTE.findall(text, start, end))


def workout_tags(text: str) -> Iterator[tuple[str, Attributes, bool]]:
    """Each one's name and attributes, and whether its element ends with it."""
    # Far quicker than the pattern, and nearly every piece has none.
    if "Workout" not in text and "HKTimeZone" not in text:
        return
    for slash, name, rest in _WORKOUT_TAG.findall(text):
        attributes = {key: (a or b)[:100] for key, a, b in _ANY_ATTRIBUTE.findall(rest[:5000])}
        yield name, attributes, bool(slash) or rest.rstrip().endswith("/>")


def time_of(text: str | None) -> dt.datetime | None:
    time = moment(text)
    if time is None or time.year not in _YEARS:
        return None
    return time if time.tzinfo else time.replace(tzinfo=dt.UTC)
