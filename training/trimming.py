"""The athlete's say in which parts of an activity count."""

from agentlog.content import Origin
from athletes.models import Athlete
from athletes.transactions import Refused, atomic_for
from training import manual
from training.metrics.cleaning.clean import SHORTEST_TRIM_S
from training.metrics.cleaning.readings import Readings
from training.metrics.cleaning.reasons import REASONS, duration
from training.models import Activity
from training.scoring import Scorer


def trim(athlete: Athlete, activity_id: int, first_s: int, last_s: int, origin: Origin) -> None:
    """Keep only what lies between these two points of its chart."""
    with atomic_for(athlete, origin) as tx:
        activity = _find_scorable(athlete, activity_id)
        recording = activity.recordings.first()
        if not (recording and recording.start and (streams := recording.samples())):
            raise Refused("This activity has no chart to trim. Edit its minutes instead.")
        clock, start = Readings.of(streams).clock, recording.start.timestamp()
        if min(last_s, len(clock)) - first_s < SHORTEST_TRIM_S:
            raise Refused("Keep at least a minute, or delete the activity.")
        # As instants, so that it still holds when another device's recording takes over.
        kept = [
            start + float(clock[at]) if 0 < at < len(clock) else None for at in (first_s, last_s)
        ]
        if kept == [None, None]:
            undo_trim(athlete, activity_id, origin)
        elif kept != activity.edits.get("trim"):
            activity.edits["trim"] = kept
            activity.edits.pop("moving_s", None)
            Scorer(athlete).refresh(activity)
            manual.log(tx, "Trimmed", activity, f"{duration(activity.moving_s or 0)} now counts.")


def undo_trim(athlete: Athlete, activity_id: int, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        activity = _find_scorable(athlete, activity_id)
        if activity.edits.pop("trim", None):
            Scorer(athlete).refresh(activity)
            manual.log(tx, "Undid the trim of", activity)


def count(athlete: Athlete, activity_id: int, reason: str, counted: bool, origin: Origin) -> None:
    """Count what was left out for this reason after all, or leave it out again."""
    with atomic_for(athlete, origin) as tx:
        activity = _find_scorable(athlete, activity_id)
        part = next((part for part in activity.left_out if part["reason"] == reason), None)
        if part is None or part["counted"] == counted:
            return
        activity.edits["counted"] = sorted({*activity.edits.get("counted", ())} ^ {reason})
        Scorer(athlete).refresh(activity)
        verb = "Counted a doubtful part of" if counted else "Left out a doubtful part of"
        manual.log(tx, verb, activity, f"{REASONS[reason].label}: {duration(part['seconds'])}.")


def _find_scorable(athlete: Athlete, activity_id: int) -> Activity:
    activity = manual.find(athlete, activity_id)
    if activity.streams_erased:
        raise Refused("Its samples have been deleted, so it cannot be scored again.")
    return activity
