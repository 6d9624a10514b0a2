"""Working out an activity's figures from its recordings and the thresholds of its day."""

import datetime as dt
import json
from collections.abc import Sequence
from typing import Any

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from athletes.doors import open_door
from athletes.jobs import JobKind
from athletes.models import Athlete, Sex
from athletes.thresholds import History
from training.metrics.efforts import best_efforts
from training.metrics.evidence import Averages
from training.metrics.load import Score, score
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds
from training.models import VAGUE_SPORTS, Activity, ActivitySummary, Recording
from training.readers.records import ActivityRecord

RESCORE_SLICE = 25
SUMMARY_FIELDS = [field.name for field in ActivitySummary._meta.fields]
# These formats know only a few sports, so a list that names one is more to be believed.
VAGUE_FORMATS = ("tcx", "gpx")


class Scorer:
    """Holds one athlete's thresholds as they were when it was made."""

    def __init__(self, athlete: Athlete) -> None:
        self.history, self.female = History(athlete), athlete.sex == Sex.FEMALE

    def thresholds(self, day: dt.date) -> Thresholds:
        in_force: dict[str, Any] = self.history.on(day)
        return Thresholds(**in_force, female=self.female)

    def stamp(self, day: dt.date, sport: str) -> str:
        """The thresholds that bear on such an activity. It is stale once they differ."""
        limits = self.thresholds(day)
        own = {"cycling": limits.ftp, "running": limits.pace}.get(sport)
        return json.dumps([own, limits.lthr, limits.resting_hr, limits.max_hr, limits.female])

    def refresh(self, activity: Activity) -> None:
        recordings = list(activity.recordings.all())
        self.fill(activity, recordings, recordings[0].samples())
        activity.save()

    def fill(
        self, activity: Activity, recordings: Sequence[Recording], streams: Streams | None
    ) -> None:
        """The first recording speaks for the activity, and the others fill in what it lacks."""
        _summarise(activity, recordings)
        _apply_edits(activity)
        activity.streams_erased = activity.streams_erased and not streams
        if not activity.streams_erased:
            self._score(activity, streams)
        if "load" in activity.edits:
            activity.load, activity.load_source = activity.edits["load"], "reported"
            activity.load_method = "As you entered it."
        activity.scored_with = self.stamp(activity.date, activity.sport)

    def _score(self, activity: Activity, streams: Streams | None) -> None:
        result = score_of(activity, streams, self.thresholds(activity.date))
        activity.load, activity.load_source = result.load, result.source
        activity.load_method = result.method
        activity.normalized_power = result.normalized_power
        activity.efficiency, activity.decoupling = result.efficiency, result.decoupling
        activity.best_efforts = best_efforts(activity.sport, streams)


def score_of(
    summary: ActivitySummary | ActivityRecord, streams: Streams | None, thresholds: Thresholds
) -> Score:
    return score(
        sport=summary.sport,
        thresholds=thresholds,
        streams=streams,
        moving_s=summary.moving_s,
        distance_m=summary.distance_m,
        reported_load=summary.reported_load,
        rpe=summary.rpe,
        averages=Averages(
            summary.average_power, summary.reported_normalized_power, summary.average_hr
        ),
    )


def rescore(athlete: Athlete, origin: Origin, *, key: str) -> None:
    """Score the stale activities again, in slices that keep other work waiting only briefly."""
    scorer = Scorer(athlete)
    scorable = athlete.activities.filter(streams_erased=False).order_by("-date")
    rows = scorable.values_list("pk", "date", "sport", "scored_with")
    stale = [pk for pk, day, sport, stamp in rows if stamp != scorer.stamp(day, sport)]
    if not stale:
        return
    for offset in range(0, len(stale), RESCORE_SLICE):
        with open_door(athlete, origin) as door:
            scorer = Scorer(athlete)
            for activity in athlete.activities.filter(pk__in=stale[offset:][:RESCORE_SLICE]):
                scorer.refresh(activity)
            # With the last slice, so that a crash cannot leave the work done and unrecorded.
            if offset + RESCORE_SLICE >= len(stale):
                content = statement(
                    f"Scored {len(stale)} of your activities again.",
                    "Each is scored with the thresholds of its day. Earlier entries keep the "
                    "figures that they were decided on.",
                    outcome={"activities": len(stale)},
                )
                door.queue(JobKind.INPUTS_CHANGED, door.log(Kind.ACTIVITY, content, key=key))


def _summarise(activity: Activity, recordings: Sequence[Recording]) -> None:
    for name in SUMMARY_FIELDS:
        values = [getattr(recording, name) for recording in recordings]
        setattr(activity, name, next((v for v in values if v not in (None, "")), values[0]))
    by_belief = sorted(
        recordings,
        key=lambda each: (
            each.sport in VAGUE_SPORTS,
            not each.chosen,
            each.source in VAGUE_FORMATS,
        ),
    )
    activity.sport = by_belief[0].sport
    # The day, the start and its exactness belong together, and an instant beats a clock time.
    timed = min(recordings, key=lambda each: (not each.start_is_exact, each.start is None))
    activity.date, activity.start = timed.date, timed.start
    activity.start_is_exact = timed.start_is_exact


def _apply_edits(activity: Activity) -> None:
    for name in ("name", "sport", "moving_s", "rpe"):
        setattr(activity, name, activity.edits.get(name, getattr(activity, name)))
    if "date" in activity.edits:
        shift = dt.date.fromisoformat(activity.edits["date"]) - activity.date
        activity.date += shift
        activity.start = activity.start and activity.start + shift
