"""Activities that the athlete enters or removes by hand."""

import secrets

from agentlog.content import Fact, Origin, statement
from agentlog.kinds import Kind
from athletes.doors import Door, Refused, open_door
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.thresholds import History
from training import activities
from training.models import Activity
from training.readers.records import ActivityRecord


def add_activity(athlete: Athlete, record: ActivityRecord, origin: Origin) -> Activity:
    with open_door(athlete, origin) as door:
        day = activities.local_day(record, athlete)
        if day is None or day > door.today:
            raise Refused("That day has not come yet. To plan a session, add a workout.")
        effect, activity = activities.store(
            door,
            record,
            source="manual",
            fingerprint=secrets.token_hex(32),
            thresholds=History(athlete),
        )
        _log(door, "Added" if effect == "added" else "Added details to", activity)
        return activity


def delete_activity(athlete: Athlete, activity_id: int, origin: Origin) -> None:
    with open_door(athlete, origin) as door:
        if activity := athlete.activities.filter(pk=activity_id).first():
            _log(door, "Deleted", activity)
            activity.delete()


def _log(door: Door, verb: str, activity: Activity) -> None:
    load = None if activity.load is None else f"{activity.load:.0f}"
    content = statement(
        f"{verb} the activity “{activity.title}” of {activity.date.day} {activity.date:%B}.",
        seen=(Fact("Load", load, note=activity.load_method, biometric=False),),
        outcome={"activity": activity.pk},
    )
    door.queue(JobKind.INPUTS_CHANGED, door.log(Kind.ACTIVITY, content, about=activity.date))
