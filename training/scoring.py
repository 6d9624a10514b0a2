"""Working out a stored activity's figures from its recordings and the thresholds of its day."""

from typing import Any

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from athletes.doors import open_door
from athletes.jobs import JobKind
from athletes.models import Athlete, Sex
from athletes.thresholds import History
from training.metrics.load import Thresholds, score
from training.metrics.packing import unpack
from training.models import Activity, ActivitySummary

RESCORE_SLICE = 25


def refresh(activity: Activity, athlete: Athlete, thresholds: History) -> None:
    """The richest recording speaks for the activity, and the others fill in what it lacks."""
    recordings = list(activity.recordings.order_by("-richness", "pk"))
    for field in ActivitySummary._meta.fields:
        values = [getattr(recording, field.name) for recording in recordings]
        given = [value for value in values if value not in (None, "")]
        setattr(activity, field.name, (given or values)[0])

    in_force: dict[str, Any] = thresholds.on(activity.date)
    packed = recordings[0].streams
    result = score(
        sport=activity.sport,
        thresholds=Thresholds(**in_force, female=athlete.sex == Sex.FEMALE),
        streams=unpack(packed) if packed else None,
        moving_s=activity.moving_s,
        distance_m=activity.distance_m,
        reported_load=activity.reported_load,
        rpe=activity.rpe,
    )
    activity.load, activity.load_source = result.load, result.source
    activity.load_method = result.method
    activity.normalized_power = result.normalized_power
    activity.efficiency, activity.decoupling = result.efficiency, result.decoupling
    activity.save()


def rescore(athlete: Athlete, origin: Origin, *, key: str) -> None:
    """Score every activity again, in slices that keep other work waiting only briefly."""
    ids = list(athlete.activities.order_by("-date").values_list("pk", flat=True))
    if not ids:
        return
    for offset in range(0, len(ids), RESCORE_SLICE):
        with open_door(athlete, origin):
            thresholds = History(athlete)
            for activity in athlete.activities.filter(pk__in=ids[offset : offset + RESCORE_SLICE]):
                refresh(activity, athlete, thresholds)

    with open_door(athlete, origin) as door:
        content = statement(
            "Scored your activities again, each with the thresholds of its day.",
            "Earlier entries keep the figures that they were decided on.",
            outcome={"activities": len(ids)},
        )
        door.queue(JobKind.INPUTS_CHANGED, door.log(Kind.ACTIVITY, content, key=key))
