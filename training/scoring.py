"""Working out an activity's figures from its recordings and the thresholds of its day."""

import datetime as dt
import json
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from athletes.models import Athlete, Sex
from athletes.thresholds import History
from training.dates import clock_at
from training.library.effort import Profile, effort_of
from training.library.stimulus import stimulus_of
from training.metrics.cleaning.clean import Recorded, clean
from training.metrics.efforts import Stretch, best_efforts
from training.metrics.heart_rate_bests import best_heart_rates
from training.metrics.prescribed import Prescribed
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds
from training.metrics.timeline import Seconds
from training.metrics.workouts import KINDS, intensity_of
from training.models import Activity, ActivitySummary, Recording
from training.sports import get_sport
from training.summaries import as_recorded, score_of

# Raising it makes every stored load stale. A migration then queues the job that renews them.
METHOD = 3
CLEANED_FIELDS = ("moving_s", "elapsed_s", "distance_m")
SUMMARY_FIELDS = [field.name for field in ActivitySummary._meta.fields]
# These formats know only a few sports, so a list that names one is more to be believed.
VAGUE_FORMATS = ("tcx", "gpx")


class Scorer:
    """Holds one athlete's thresholds as they were when it was made."""

    def __init__(self, athlete: Athlete) -> None:
        self.history, self.female = History(athlete), athlete.sex == Sex.FEMALE

    def thresholds(self, day: dt.date, sport: str) -> Thresholds:
        in_force: dict[str, Any] = self.history.on(day, sport)
        return Thresholds(**in_force, female=self.female)

    def stamp(self, day: dt.date, sport: str) -> str:
        """The thresholds that bear on such an activity. It is stale once they differ."""
        limits = self.thresholds(day, sport)
        heart = (limits.lthr, limits.resting_hr, limits.max_hr, limits.female)
        return json.dumps([METHOD, limits.ftp or limits.pace or limits.swim_pace, *heart])

    def refresh(self, activity: Activity) -> None:
        recordings = list(activity.recordings.all())
        self.fill(activity, recordings, recordings[0].samples())
        activity.save()

    def fill(
        self, activity: Activity, recordings: Sequence[Recording], streams: Streams | None
    ) -> None:
        """The first recording speaks for the activity, and the others fill in what it lacks."""
        # With the streams gone, what was left out of them could not be found again.
        activity.streams_erased = activity.streams_erased and not streams
        is_settled = activity.streams_erased and not activity.is_whole
        _summarise(activity, recordings, but=CLEANED_FIELDS if is_settled else ())
        _apply_edits(activity)
        if not activity.streams_erased:
            counts = what_counts(activity, recordings, streams)
            self._score(activity, counts)
            find_bests(activity, recordings[0], counts)
        if "load" in activity.edits:
            activity.load, activity.load_source = activity.edits["load"], "reported"
            activity.load_method = "As you entered it."
            if not (activity.effort or activity.streams_erased):
                activity.stimulus = _stimulus(activity, None, None)
        activity.scored_with = self.stamp(activity.date, activity.sport)

    def _score(self, activity: Activity, counts: Recorded) -> None:
        counts = replace(counts, moving_s=activity.edits.get("moving_s", counts.moving_s))
        for name in (*CLEANED_FIELDS, "left_out"):
            setattr(activity, name, getattr(counts, name))
        thresholds = self.thresholds(activity.date, activity.sport)
        prescribed = activity.prescribed and Prescribed(*activity.prescribed)
        result = score_of(activity, counts, thresholds, prescribed)
        activity.load, activity.load_source = result.load, result.source
        activity.load_method = result.method
        activity.normalized_power = result.normalized_power
        activity.efficiency, activity.decoupling = result.efficiency, result.decoupling
        measured = counts.streams and effort_of(counts.streams, activity.sport, thresholds)
        activity.effort = Profile.of(*measured, activity.sport).as_json() if measured else None
        activity.stimulus = _stimulus(activity, measured[1] if measured else None, prescribed)


def find_bests(activity: Activity, scored: Recording, counts: Recorded) -> None:
    struck = struck_out(activity, scored)
    activity.best_efforts = best_efforts(activity.sport, counts.streams, counts.clock, struck)
    activity.best_heart_rates = best_heart_rates(activity.sport, counts.streams, counts.clock)


def struck_out(activity: Activity, scored: Recording) -> list[Stretch]:
    """On the recording's clock. They are kept as instants, so that they hold for any other."""
    start = scored.start.timestamp() if scored.start else 0
    stretches = [each["stretch"] or (-math.inf, math.inf) for each in activity.struck]
    return [(first - start, last - start) for first, last in stretches]


def _stimulus(activity: Activity, effort: Seconds | None, prescribed: Prescribed | None) -> str:
    intensity = None
    # A guessed load says nothing of how hard it was.
    if activity.load and activity.moving_s and activity.load_source != "estimated":
        intensity = intensity_of(activity.load, activity.moving_s / 60)
    # Totals hide intervals, so one that was no easier than its workout is taken for that.
    is_unmeasured = effort is None and activity.load_source in ("rpe", "reported")
    if prescribed and is_unmeasured and (intensity or 0) >= 0.95 * prescribed.intensity:
        kind = KINDS.get(prescribed.kind)
        if kind and kind.hard:
            return kind.key
    return stimulus_of(activity.sport, activity.moving_s, effort, intensity)


def what_counts(
    activity: Activity, recordings: Sequence[Recording], streams: Streams | None
) -> Recorded:
    """The first recording's `streams` and the summary, less what is faulty or trimmed."""
    raw = Recording(**{name: _first_known(recordings, name) for name in SUMMARY_FIELDS})
    raw.sport, trim = activity.sport, None
    raw.is_virtual = any(recording.is_virtual for recording in recordings)
    if "trim" in activity.edits and (start := recordings[0].start):
        first, last = activity.edits["trim"]
        trim = (first or 0) - start.timestamp(), (last or math.inf) - start.timestamp()
    return clean(as_recorded(raw, streams), trim=trim, counted=activity.edits.get("counted", ()))


def _first_known(recordings: Sequence[Recording], name: str) -> Any:
    values = [getattr(recording, name) for recording in recordings]
    return next((value for value in values if value not in (None, "")), values[0])


def _summarise(activity: Activity, recordings: Sequence[Recording], but: Sequence[str]) -> None:
    was_listed = bool(activity.listed_as_race)
    for name in SUMMARY_FIELDS:
        if name not in but:
            setattr(activity, name, _first_known(recordings, name))
    activity.listed_as_race = any(each.listed_as_race for each in recordings)
    # Only a change counts, so that the same row imported again does not overrule the athlete.
    if activity.listed_as_race != was_listed:
        activity.is_race = activity.listed_as_race or (activity.is_race and activity.is_pinned)
    by_belief = sorted(
        recordings,
        key=lambda each: (
            get_sport(each.sport).vague,
            not each.chosen,
            # A head unit on an e-bike calls it cycling, so whoever says otherwise knows better.
            get_sport(each.sport).assisted_by != "motor",
            each.source in VAGUE_FORMATS,
        ),
    )
    activity.sport = by_belief[0].sport
    _set_time(activity, recordings)


def _set_time(activity: Activity, recordings: Sequence[Recording]) -> None:
    # The day, the start and its exactness belong together, and an instant beats a clock time.
    timed = min(recordings, key=lambda each: (not each.start_is_exact, each.start is None))
    activity.date, activity.start = timed.date, timed.start
    activity.start_is_exact = timed.start_is_exact
    activity.utc_offset_minutes = offset = _likeliest_offset(recordings)
    if timed.start and offset is not None:
        activity.date = timed.start.astimezone(clock_at(offset)).date()
    kept = next((each.date for each in recordings if each.keeps_date and each.start_is_exact), None)
    if kept and kept != activity.date:
        activity.date, activity.utc_offset_minutes = kept, None


def _likeliest_offset(recordings: Sequence[Recording]) -> int | None:
    """By nothing that depends on which came first. 0 may be a clock that was never set."""
    ranked = [
        (not each.chosen, offset == 0, each.is_virtual, -each.richness, offset)
        for each in recordings
        if (offset := each.utc_offset_minutes) is not None
    ]
    return min(ranked)[-1] if ranked else None


def _apply_edits(activity: Activity) -> None:
    for name in ("name", "sport", "moving_s", "rpe"):
        setattr(activity, name, activity.edits.get(name, getattr(activity, name)))
    if "date" in activity.edits:
        shift = dt.date.fromisoformat(activity.edits["date"]) - activity.date
        activity.date += shift
        activity.start = activity.start and activity.start + shift
