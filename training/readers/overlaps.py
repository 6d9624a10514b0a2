"""A health app lists one workout once for each watch and app that told it about it."""

from collections.abc import Mapping
from dataclasses import replace

from training.readers.records import ActivityRecord

MEASURED = ("average_power", "average_hr", "distance_m")


def without_copies(activities: Mapping[int, ActivityRecord]) -> dict[int, ActivityRecord]:
    """Of those that cover the same time, the longest, with whatever only the others measured."""
    kept, latest = dict(activities), None
    timed = [key for key, each in kept.items() if each.start and each.moving_s]
    for key in sorted(timed, key=lambda key: _span(kept[key])):
        if latest is not None and _are_one(kept[latest], kept[key]):
            copy, latest = sorted((key, latest), key=lambda each: _length(kept[each]))
            kept[latest] = _filled(kept[latest], kept.pop(copy))
        elif latest is None or _span(kept[key])[1] > _span(kept[latest])[1]:
            latest = key
    return kept


def _length(activity: ActivityRecord) -> int:
    return activity.elapsed_s or activity.moving_s or 0


def _span(activity: ActivityRecord) -> tuple[float, float]:
    start = activity.start.timestamp() if activity.start else 0
    return start, start + _length(activity)


def _are_one(earlier: ActivityRecord, later: ActivityRecord) -> bool:
    shorter, longer = sorted(map(_length, (earlier, later)))
    overlap = min(_span(earlier)[1], _span(later)[1]) - _span(later)[0]
    # Apps name sports differently, but a walk in the middle of a long ride is something else.
    is_alike = earlier.sport == later.sport or "other" in (earlier.sport, later.sport)
    return overlap >= (shorter / 2 if is_alike else longer * 0.8)


def _filled(activity: ActivityRecord, copy: ActivityRecord) -> ActivityRecord:
    """The figures of a fragment do not hold for the whole."""
    if _length(copy) < 0.8 * _length(activity):
        return activity
    values = {name: getattr(activity, name) or getattr(copy, name) for name in MEASURED}
    sport = copy.sport if activity.sport == "other" else activity.sport
    if activity.utc_offset_minutes is None:
        activity = replace(activity, utc_offset_minutes=copy.utc_offset_minutes)
    return replace(activity, sport=sport, **values)
