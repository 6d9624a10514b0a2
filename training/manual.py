"""What the athlete does to activities by hand."""

import datetime as dt
import secrets
from dataclasses import dataclass
from typing import Any

from agentlog.content import Fact, Origin, statement
from agentlog.kinds import Kind
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import activities, marked_done
from training.dates import day_and_month
from training.models import Activity, Recording
from training.readers.records import ActivityRecord
from training.scoring import SUMMARY_FIELDS, Scorer


@dataclass(frozen=True)
class Edit:
    """Every editable value, as the athlete now wants it."""

    name: str
    sport: str
    date: dt.date
    moving_s: int | None
    rpe: float | None
    # None leaves the load to be worked out.
    load: float | None
    notes: str

    @classmethod
    def of(cls, activity: Activity) -> "Edit":
        shown = (activity.name, activity.sport, activity.date, activity.moving_s, activity.rpe)
        return cls(*shown, activity.edits.get("load"), activity.notes or "")


def add_activity(athlete: Athlete, record: ActivityRecord, origin: Origin) -> Activity:
    with atomic_for(athlete, origin) as tx:
        _check_day(tx, activities.local_day(record, athlete))
        scorer = Scorer(athlete)
        prepared = activities.prepare(athlete, record, "manual", secrets.token_hex(32), scorer)
        effect, activity, _ = activities.store(prepared, scorer)
        log(tx, "Added" if effect == "added" else "Added details to", activity)
        return activity


def edit_activity(athlete: Athlete, activity_id: int, edit: Edit, origin: Origin) -> None:
    """Edits lie over the recordings, so that a later import does not undo them."""
    with atomic_for(athlete, origin) as tx:
        activity = find(athlete, activity_id)
        before = vars(Edit.of(activity))
        changed: dict[str, Any] = {n: v for n, v in vars(edit).items() if v != before[n]}
        if not changed:
            return
        names = ", ".join(changed).replace("moving_s", "duration").replace("rpe", "effort")
        if "date" in changed:
            _check_day(tx, edit.date)
            changed["date"] = edit.date.isoformat()
        activity.notes = changed.pop("notes", activity.notes) or None
        activity.edits |= changed
        if edit.load is None:
            activity.edits.pop("load", None)
        # What was said of which workout it was no longer holds for another day or sport.
        if activity.is_pinned and changed.keys() & {"date", "sport"}:
            activity.is_pinned, activity.workout = False, None
        Scorer(athlete).refresh(activity)
        log(tx, "Edited", activity, f"Changed: {names}.")
        marked_done.follow(athlete, activity.date, Scorer(athlete))


def choose_recording(athlete: Athlete, recording_id: int, origin: Origin) -> Activity:
    """Overrule the choice of the richest recording."""
    with atomic_for(athlete, origin) as tx:
        recording = _find_recording(athlete, recording_id)
        if recording.chosen:
            return recording.activity
        recording.activity.recordings.update(chosen=False)
        recording.activity.recordings.filter(pk=recording_id).update(chosen=True)
        Scorer(athlete).refresh(recording.activity)
        log(tx, "Chose another recording of", recording.activity)
        return recording.activity


def split_recording(athlete: Athlete, recording_id: int, origin: Origin) -> Activity:
    """Overrule a merge: the recording becomes an activity of its own."""
    with atomic_for(athlete, origin) as tx:
        recording = _find_recording(athlete, recording_id)
        former, scorer = recording.activity, Scorer(athlete)
        if former.recordings.count() < 2:
            raise Refused("This activity has only one recording.")
        own = athlete.activities.create(**{n: getattr(recording, n) for n in SUMMARY_FIELDS})
        own.is_race = bool(recording.listed_as_race)
        former.recordings.filter(possible_match=former).update(possible_match=None)
        former.recordings.filter(pk=recording_id).update(activity=own, chosen=False)
        scorer.refresh(former)
        scorer.refresh(own)
        log(tx, "Split off", own, f"It had been merged with “{former.title}”. Now both count.")
        return own


def merge_activities(athlete: Athlete, keep_id: int, other_id: int, origin: Origin) -> None:
    """Overrule the other way: two activities are one, and count once."""
    with atomic_for(athlete, origin) as tx:
        keep, other = find(athlete, keep_id), find(athlete, other_id)
        if keep == other:
            raise Refused("An activity cannot be merged with itself.")
        marked_done.merge(keep, other, Scorer(athlete))
        log(tx, f"Merged “{other.title}” into", keep)


def answer_match(athlete: Athlete, recording_id: int, is_same: bool, origin: Origin) -> Activity:
    """Settle a guess about two recordings. Returns the activity that this one is now part of."""
    with atomic_for(athlete, origin) as tx:
        recording = _find_recording(athlete, recording_id)
        own, match = recording.activity, recording.possible_match
        if match is None:
            return own
        Recording.objects.filter(pk=recording_id).update(possible_match=None)
        if is_same and match != own:
            merge_activities(athlete, match.pk, own.pk, origin)
        elif not is_same and match == own and own.recordings.count() > 1:
            return split_recording(athlete, recording_id, origin)
        else:
            log(tx, "Confirmed", own, "It counts once." if is_same else "It is one of its own.")
        return match if is_same else own


def delete_activity(athlete: Athlete, activity_id: int, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if activity := athlete.activities.filter(pk=activity_id).first():
            log(tx, "Deleted", activity)
            activity.delete()


def find(athlete: Athlete, activity_id: int) -> Activity:
    if activity := athlete.activities.filter(pk=activity_id).first():
        return activity
    raise Refused("That activity no longer exists.")


def _find_recording(athlete: Athlete, recording_id: int) -> Recording:
    found = Recording.objects.filter(pk=recording_id, activity__athlete=athlete).defer("streams")
    if recording := found.first():
        return recording
    raise Refused("That recording no longer exists.")


def _check_day(tx: AthleteTransaction, day: dt.date | None) -> None:
    if day is None or day > tx.today:
        raise Refused("That day has not come yet. To plan a session, add a workout.")


def log(tx: AthleteTransaction, verb: str, activity: Activity, *reasons: str) -> None:
    load = None if activity.load is None else f"{activity.load:.0f}"
    content = statement(
        f"{verb} the activity “{activity.title}” of {day_and_month(activity.date)}.",
        *reasons,
        # How a load was worked out may quote heart rates.
        seen=(Fact("Load", load, note=activity.load_method, biometric=True),),
        outcome={"activity": activity.pk},
    )
    entry = tx.log(Kind.ACTIVITY, content, about=activity.date)
    tx.queue(JobKind.INPUTS_CHANGED, entry, activity_day=activity.date.isoformat())
