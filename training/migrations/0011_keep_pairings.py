"""Until here, a workout was paired with one activity of its own day, by these rules."""

import datetime as dt
import math
from collections import defaultdict
from typing import Any
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db import migrations

from training.sports import get_sport


def keep_pairings(apps: Apps, schema_editor: object) -> None:
    """Pins each activity that the new rules could pair differently."""
    activities = apps.get_model("training", "Activity").objects
    workouts = apps.get_model("training", "Workout").objects.filter(cancelled=False)
    for athlete in apps.get_model("athletes", "Athlete").objects.only("timezone"):
        planned, recorded = defaultdict(list), defaultdict(list)
        for workout in workouts.filter(athlete=athlete):
            planned[workout.date].append(workout)
        for activity in activities.filter(athlete=athlete).only(
            "date", "start", "sport", "moving_s"
        ):
            recorded[activity.date].append(activity)
        for day, done in recorded.items():
            if any(day + dt.timedelta(n) in planned for n in range(-2, 3)):
                paired = pair(planned.get(day, []), done, ZoneInfo(athlete.timezone))
                for each in done:
                    activities.filter(pk=each.pk).update(
                        is_pinned=True, workout=paired.get(each.pk)
                    )


def pair(workouts: list[Any], activities: list[Any], zone: ZoneInfo) -> dict[int, int]:
    ids = {activity.pk for activity in activities}
    said = [(-1.0, w.pk, w.done_by_id) for w in workouts if w.done_by_id in ids]
    likely = [
        (unlikeness(a, w, zone), w.pk, a.pk) for a in activities for w in workouts if answers(a, w)
    ]
    paired: dict[int, int] = {}
    for _, workout, activity in sorted([*said, *likely]):
        if activity not in paired and workout not in paired.values():
            paired[activity] = workout
    return paired


def answers(activity: Any, workout: Any) -> bool:
    sport, planned = get_sport(activity.sport), workout.planned
    if planned["kind"] == "rest" or workout.skipped or activity.pk in workout.not_done_by:
        return False
    if sport.motorised or (
        sport.stroll and sport.key != workout.sport and workout.kind != "recovery"
    ):
        return False
    enough = min(planned["minutes"] / 2, workout.minutes * 0.75 or math.inf)
    if activity.moving_s is not None and activity.moving_s < enough * 60:
        return False
    for each in (planned, vars(workout)):
        if each["kind"] in ("strength", "mobility"):
            fits = sport.in_gym and sport.kind in ("", each["kind"])
        else:
            fits = sport.vague if each.get("sport") else not (sport.in_gym or sport.assisted_by)
        if each["minutes"] and (fits or sport.key in ("other", each.get("sport"))):
            return True
    return False


def unlikeness(activity: Any, workout: Any, zone: ZoneInfo) -> float:
    seconds = abs(activity.moving_s - workout.minutes * 60) if activity.moving_s else 0.0
    if activity.start and workout.time is not None:
        due = dt.datetime.combine(workout.date, workout.time, zone)
        return float(seconds + abs(activity.start - due).total_seconds())
    return float(seconds + 2 * 3600)


class Migration(migrations.Migration):
    dependencies = [("training", "0010_pairing"), ("athletes", "0001_initial")]

    operations = [migrations.RunPython(keep_pairings, migrations.RunPython.noop)]
