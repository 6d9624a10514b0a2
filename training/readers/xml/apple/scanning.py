"""Picks the few wanted records out of millions.

This searches the text and does not parse it. Apple has shipped exports with a broken DTD, control
characters and repeated attributes, at each of which a parser stops. A search is also far faster.
"""

import re
from collections.abc import Iterator

_WANTED = re.compile(
    r"TypeIdentifier(HeartRateVariability(?i:SDNN|RMSSD)|RestingHeartRate|SleepAnalysis)[\"']"
)
_ATTRIBUTE = re.compile(r"""\s(startDate|endDate|value)\s*=\s*["']([^"']{0,100})["']""")
_WORKOUT = re.compile(r"<Workout\s")


def wanted_records(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each one's type, in lower case and without Apple's prefix, and its attributes."""
    end = 0
    while found := _WANTED.search(text, end):
        start = text.rfind("<", end, found.start())
        end = text.find("<", found.end())
        if end < 0:
            end = len(text)
        if start >= 0 and text.startswith("<Record", start):
            yield found[1].lower(), dict(_ATTRIBUTE.findall(text, start, end))


def count_workouts(text: str) -> int:
    return len(_WORKOUT.findall(text))
