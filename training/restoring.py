"""Storing what Soigneur's own export holds. Each function is for use inside a transaction."""

from typing import Any

from django.db.models import QuerySet
from pydantic_core import to_jsonable_python

from athletes.models import Athlete, Measure, Threshold
from athletes.threshold_limits import LIMITS
from athletes.thresholds import FIXED_SPORTS
from training import duplicates, undo
from training.activities import Effect
from training.metrics.packing import pack
from training.models import Activity, Goal, Import, Recording
from training.readers.own_export import shapes
from training.scoring import Scorer, find_bests, what_counts


def prepare(exported: shapes.Activity) -> list[Recording]:
    """The slow part, which holds no lock."""
    return [
        Recording(**dict(each) | {"streams": each.streams and pack(each.streams.as_streams())})
        for each in exported.recordings
    ]


def store_activity(
    batch: Import, exported: shapes.Activity, recordings: list[Recording], scorer: Scorer
) -> Effect:
    """It keeps the load that it had, so the curve is the same whatever thresholds are set here."""
    athlete = batch.athlete
    fingerprints = [recording.fingerprint for recording in recordings]
    own = Recording.objects.filter(activity__athlete=athlete).only("pk")
    if known := list(own.filter(fingerprint__in=fingerprints)):
        for recording in known:
            undo.note_repeat(batch, recording, {})
        return "skipped"

    duplicate = duplicates.find_duplicate(athlete, recordings[0])
    # What the export keeps apart, the athlete may have split by hand.
    if duplicate and duplicate.recordings.filter(batch=batch).exists():
        duplicate = None
    activity = duplicate or _as_exported(athlete, exported, scorer)
    for recording in recordings:
        recording.activity, recording.batch = activity, batch
        recording.save()
    # The first release's export holds the loads of recordings that nothing had checked.
    if duplicate or exported.left_out is None:
        scorer.refresh(activity)
    elif "best_heart_rates" not in exported.model_fields_set and not exported.streams_erased:
        # It is from a release whose best efforts knew nothing of hills or of the pulse.
        scored = recordings[0]
        find_bests(activity, scored, what_counts(activity, recordings, scored.samples()))
        activity.save()
    return "updated" if duplicate else "added"


def store_account(batch: Import, account: shapes.Account) -> list[str]:
    """Returns what it restored, in words. Thresholds and goals that are there already stay."""
    restored = {
        "starting fitness": _store_start(batch, account),
        "sex": _store_settings(batch, {"sex": account.sex}, overwrite=not batch.athlete.sex),
        "thresholds": sum(_store_threshold(batch, each) for each in account.thresholds),
        "goals": sum(_store_goal(batch, each) for each in account.goals),
    }
    return [name for name, count in restored.items() if count]


def take_back_account(batch: Import) -> None:
    """One slice. Whatever has been changed since stays."""
    athlete = batch.athlete
    for step in undo.steps(batch, Athlete):
        if earlier := undo.take_back(step, _stored(athlete, step.values)):
            Athlete.objects.filter(pk=athlete.pk).update(**earlier)
            athlete.refresh_from_db()
    for model, rows in ((Threshold, athlete.thresholds), (Goal, athlete.goals)):
        for step in undo.steps(batch, model):
            row = rows.filter(pk=step.row).first()
            earlier = undo.take_back(step, _stored(row, step.values) if row else {})
            if row and earlier == dict.fromkeys(step.values):
                row.delete()


def _as_exported(athlete: Athlete, exported: shapes.Activity, scorer: Scorer) -> Activity:
    values = {name: value for name, value in exported if name != "recordings"}
    values["edits"] = exported.edits.model_dump(mode="json", exclude_unset=True)
    values["effort"] = exported.effort and exported.effort.model_dump()
    values["left_out"] = [part.model_dump(mode="json") for part in exported.left_out or ()]
    values["scored_with"] = scorer.stamp(exported.date, exported.sport)
    return athlete.activities.create(**values)


def _store_start(batch: Import, account: shapes.Account) -> bool:
    """Only if the curve will begin with the export's first activity."""
    first = account.first_activity
    begins = first is not None and not batch.athlete.activities.filter(date__lte=first).exists()
    return _store_settings(batch, dict(account.start), overwrite=begins)


def _store_settings(batch: Import, values: dict[str, Any], *, overwrite: bool) -> bool:
    athlete = batch.athlete
    changed = {name: new for name, new in values.items() if getattr(athlete, name) != new}
    if changed and not overwrite:
        return False
    undo.note(batch, athlete, _stored(athlete, values), to_jsonable_python(values))
    if changed:
        Athlete.objects.filter(pk=athlete.pk).update(**changed)
        athlete.refresh_from_db()
    return bool(changed)


def _store_threshold(batch: Import, threshold: shapes.Threshold) -> bool:
    measure = Measure(threshold.measure)
    low, high = LIMITS[measure]
    values = dict(threshold) | {"sport": FIXED_SPORTS.get(measure, threshold.sport)}
    same = batch.athlete.thresholds.filter(
        measure=measure, sport=values["sport"], since=threshold.since
    )
    # Steps on one row undo each other only if they note the same fields, stored ones included.
    noted = ("measure", "since", "value")
    return low <= threshold.value <= high and _add_unless(batch, same, values, noted)


def _store_goal(batch: Import, goal: shapes.Goal) -> bool:
    same = batch.athlete.goals.filter(date=goal.date, name=goal.name)
    # As for a threshold: stored steps know no event or course.
    later = ("distance_km", "event", "climbing_m")
    noted = [name for name in shapes.Goal.model_fields if name not in later]
    return _add_unless(batch, same, dict(goal), noted)


def _add_unless(batch: Import, same: QuerySet[Any], values: dict[str, Any], noted: Any) -> bool:
    if known := same.first():
        undo.note_repeat(batch, known, _stored(known, noted))
    else:
        row = same.create(athlete=batch.athlete, **values)
        undo.note(batch, row, {}, _stored(row, noted))
    return not known


def _stored(row: object, names: Any) -> dict[str, Any]:
    return {name: to_jsonable_python(getattr(row, name)) for name in names}
