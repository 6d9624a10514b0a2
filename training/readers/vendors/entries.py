"""Flattens the entries of a JSON export to a table, with paths such as "readiness.score" on top."""

import json
import re
from collections.abc import Iterator

from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.tables.layout import MAX_COLUMNS, MAX_ROWS, Table
from training.readers.tables.report import Report
from training.readers.tables.rows import Row
from training.readers.tables.text import decode, opening

MAX_DEPTH = 50
MAX_VALUES = 3_000_000
# Other JSON is parsed only to name its damage, and archives hold much that is larger than this.
MAX_BYTES_CHECKED = 100_000
# Nothing that is imported lies deeper in an entry.
DEEPEST_PATH = 3

# Each export that is read has one of these near its start. Other JSON gives no entries.
TELLING_KEY = re.compile(
    r'"(calendarDate|summarizedActivitiesExport|start_date_local|sleepSecs|restingHR'
    r"|average_hrv|lowest_heart_rate|total_sleep_duration|temperature_deviation"
    r'|dateOfSleep|activeDuration|meanNightlyRecovery(Rri|Rmssd)|asleepDuration)"'
    # Fitbit's resting heart rate.
    r'|"value"\s*:\s*\{\s*"(date|error|value)"',
    re.IGNORECASE,
)
ENVELOPES = (
    "data",
    "sleep",
    "summarizedActivitiesExport",
    "hrvSummaries",
    "hrvSummary",
    "individualStats",
)
# Not a mere envelope: the night's HRV and resting heart rate lie beside it.
GARMIN_NIGHT = "dailySleepDTO"
# Garmin lists some values as {"type": "HRV", "value": 52}. These are the keys of such pairs.
LABELS = {"type": "value", "bodyBatteryStatType": "statsValue"}
UNKNOWN = "This JSON is not an export that can be imported."


def read_entries(data: bytes, report: Report) -> Table:
    if not TELLING_KEY.search(opening(data)):
        try:
            if len(data) <= MAX_BYTES_CHECKED:
                _parse(decode(data, report))
        except UnreadableFile as fault:
            raise UnrecognisedFile(str(fault)) from None
        raise UnrecognisedFile(UNKNOWN)
    document = _parse(decode(data, report))
    entries: list[dict[str, str]] = []
    headings: dict[str, None] = {}
    for entry in _entries(document):
        entries.append(dict(_flattened(entry)))
        headings |= dict.fromkeys(entries[-1])
        if len(entries) > MAX_ROWS or len(entries) * len(headings) > MAX_VALUES:
            raise UnreadableFile(f"The file has more than {MAX_ROWS:,} entries, or too many keys.")
    if len(headings) > 4 * MAX_COLUMNS:
        raise UnrecognisedFile(UNKNOWN)
    rows = [
        Row(number, [entry.get(heading, "") for heading in headings])
        for number, entry in enumerate(entries, 1)
    ]
    return Table(",", Row(0, list(headings)), rows, row_word="Entry")


def _parse(text: str) -> object:
    if text.count(",") + text.count("[") + text.count("{") > MAX_VALUES:
        raise UnreadableFile(f"The file has more than {MAX_VALUES:,} values. Export less at once.")
    too_deep = UnreadableFile(f"The JSON is nested more than {MAX_DEPTH} levels deep.")
    try:
        # Numbers stay as text, to be read and checked like the cells of any table.
        document = json.loads(text, parse_float=str, parse_int=str, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise UnreadableFile(f"The JSON is damaged or cut short at {place}.") from None
    except RecursionError:
        raise too_deep from None
    if _is_too_deep(document):
        raise too_deep
    return document


def _is_too_deep(document: object) -> bool:
    level = [document]
    for _ in range(MAX_DEPTH + 1):
        nested = [node for node in level if isinstance(node, dict | list)]
        level = [item for n in nested for item in (n.values() if isinstance(n, dict) else n)]
    return bool(nested)


def _entries(node: object) -> Iterator[dict[str, object]]:
    if isinstance(node, list):
        for item in node:
            yield from _entries(item)
    elif isinstance(node, dict):
        if isinstance(night := node.get(GARMIN_NIGHT), dict):
            yield {key: value for key, value in node.items() if key != GARMIN_NIGHT} | night
            return
        contents = [node[key] for key in ENVELOPES if isinstance(node.get(key), dict | list)]
        yield from _entries(contents) if contents else [node]


def _flattened(entry: dict[str, object], path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    for key, value in entry.items():
        if isinstance(value, list):
            value = dict(_labelled(value))
        if not isinstance(value, dict):
            yield ".".join((*path, key)), "" if value is None else str(value)
        elif len(path) + 1 < DEEPEST_PATH:
            yield from _flattened(value, (*path, key))


def _labelled(items: list[object]) -> Iterator[tuple[str, object]]:
    for item in items:
        if isinstance(item, dict):
            for label, value in LABELS.items():
                if label in item and value in item:
                    yield str(item[label]), item[value]
