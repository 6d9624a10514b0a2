"""Telling when two recordings are of the same activity."""

import copy
from typing import NamedTuple

from django.db.models import QuerySet

from athletes.models import Athlete
from training.dates import DAY
from training.models import Activity, ActivitySummary, Recording
from training.sports import get_sport

# Beside those of connected services.
DEVICE_SOURCES = ("fit", "tcx", "gpx", "polar")
# Time zones differ by multiples of half an hour, by at most this much from any other.
ZONE_STEP_S, WIDEST_ZONE_GAP_S = 1800, 15 * 3600
SAME_MOMENT_S = 120
CLOSE = 0.05


class Guess(NamedTuple):
    merge: bool
    ask: bool


def find_duplicate(
    athlete: Athlete, recording: Recording, scored: ActivitySummary | None = None
) -> Activity | None:
    """The likeliest activity that this is another recording of. `scored` has its true length."""
    days = (recording.date - DAY, recording.date + DAY)
    nearby = athlete.activities.filter(date__range=days).defer(
        "best_efforts", "best_heart_rates", "notes", "effort"
    )
    new = scored or recording
    doubts = [
        (_doubt(one, other, _leeway(each)), each.pk)
        for each in nearby
        for one, other in _readings(each, new, athlete)
    ]
    for doubt, pk in sorted((doubt, pk) for doubt, pk in doubts if doubt is not None):
        recorded = Recording.objects.filter(activity=pk, is_placeholder=False)
        # What Done added is matched by its workout, in `training.marked_done`.
        if not (sources := list(recorded.values_list("source", flat=True))):
            continue
        from_device = recording.source in DEVICE_SOURCES or recording.source.endswith("_api")
        # Two devices can record one ride, but two rows of one list are two activities.
        if recording.source not in sources or (from_device and doubt < 1):
            return athlete.activities.get(pk=pk)
    return None


def weigh(duplicate: Activity, new: Activity, source: str) -> Guess:
    """With no start to go on, a like length on the same day is only a guess."""
    if duplicate.start and new.start:
        return Guess(merge=True, ask=False)
    if _contradict(duplicate, new):
        return Guess(merge=False, ask=True)
    is_close = (_length_mismatch(duplicate, new) or 0) <= CLOSE
    if source == "manual":
        # People mostly type in what is missing.
        return Guess(merge=is_close, ask=True)
    return Guess(merge=True, ask=_is_typed(duplicate) and not is_close)


def questions(athlete: Athlete) -> QuerySet[Recording]:
    """The recordings whose match the athlete has yet to confirm or deny."""
    unsure = Recording.objects.filter(activity__athlete=athlete, possible_match__isnull=False)
    return unsure.select_related("activity", "possible_match").defer("streams").order_by("pk")


def _contradict(one: Activity, other: Activity) -> bool:
    low, high = sorted((one.load or 0, other.load or 0))
    is_stated = {one.load_source, other.load_source} & {"reported", "rpe"}
    # Sources disagree about the same ride, but not by this much.
    if is_stated and low and high > max(2 * low, low + 30):
        return True
    shorter, longer = sorted((one.distance_m or 0, other.distance_m or 0))
    return 0 < shorter < 0.6 * longer


def _is_typed(activity: Activity) -> bool:
    return activity.start is None and activity.recordings.filter(source="manual").exists()


def _leeway(activity: Activity) -> float:
    """How far lengths may differ with no start to go on. Minutes from memory are rough."""
    return 0.35 if _is_typed(activity) else 0.1


def _readings(
    one: ActivitySummary, other: ActivitySummary, athlete: Athlete
) -> list[tuple[ActivitySummary, ActivitySummary]]:
    """The two as they are and, as a list's time may be that of the place, on the same clock."""
    exact, listed = (one, other) if one.start_is_exact else (other, one)
    local = exact.start_on_its_clock(athlete.zone)
    if listed.start_is_exact or exact.utc_offset_minutes is None or local is None:
        return [(one, other)]
    as_if_at_home = copy.copy(exact)
    as_if_at_home.start = athlete.instant(local.date(), local.time())
    return [(one, other), (as_if_at_home, listed)]


def _doubt(one: ActivitySummary, other: ActivitySummary, leeway: float) -> float | None:
    """Under 1 if they overlap, more for weaker evidence, and None if they are not the same."""
    first, second = get_sport(one.sport), get_sport(other.sport)
    same_sport = first.key == second.key or first.on == second.on == "wheels"
    fits = same_sport or first.vague or second.vague
    mismatch = _length_mismatch(one, other)
    if mismatch is None:
        return _doubt_without_lengths(one, other)
    if not (one.start and other.start):
        return 3 + mismatch if fits and one.date == other.date and mismatch <= leeway else None

    apart = (other.start - one.start).total_seconds()
    overlap = min(_span(one), apart + _span(other)) - max(0, apart)
    if _in_a_long_pause(one, other, apart) or _in_a_long_pause(other, one, -apart):
        return None
    if fits and overlap >= min(_span(one), _span(other)) / 2:
        return 1 - overlap / max(_span(one), _span(other))
    # Tools name sports differently, but nobody does two things at once.
    if abs(apart) <= SAME_MOMENT_S and overlap > 0.8 * max(_span(one), _span(other)):
        return 1
    # A list's clock time was read in the athlete's home zone, and they may have been away.
    if fits and one.start_is_exact != other.start_is_exact and mismatch <= 0.03:
        off_step = abs(apart - ZONE_STEP_S * round(apart / ZONE_STEP_S))
        return 2 + mismatch if abs(apart) <= WIDEST_ZONE_GAP_S and off_step <= 60 else None
    return None


def _in_a_long_pause(outer: ActivitySummary, inner: ActivitySummary, apart: float) -> bool:
    """A device that is left on all day spans other activities without recording them."""
    is_mostly_paused = _span(outer) > 3 * (outer.moving_s or _span(outer))
    return is_mostly_paused and (outer.moving_s or 0) < apart < _span(outer) - _span(inner) - 900


def _doubt_without_lengths(one: ActivitySummary, other: ActivitySummary) -> float | None:
    apart = abs(one.start - other.start).total_seconds() if one.start and other.start else None
    fills_a_stub = _is_stub(one) != _is_stub(other)
    if fills_a_stub and apart is not None and apart <= SAME_MOMENT_S:
        return 0.5
    alike = (fills_a_stub or one.sport == other.sport) and one.date == other.date
    return 4 if alike and (apart or 0) <= 1800 else None


def _is_stub(activity: ActivitySummary) -> bool:
    """Nothing is known of it but when it began."""
    return activity.sport == "other" and not _span(activity) and activity.reported_load is None


def _span(activity: ActivitySummary) -> int:
    return activity.elapsed_s or activity.moving_s or 0


def _length_mismatch(one: ActivitySummary, other: ActivitySummary) -> float | None:
    """As a fraction. A list may give moving time or elapsed time, so the closest pair counts."""
    pairs = [
        (a, b)
        for a in (one.moving_s, one.elapsed_s)
        for b in (other.moving_s, other.elapsed_s)
        if a and b
    ]
    return min((abs(a - b) / max(a, b) for a, b in pairs), default=None)
