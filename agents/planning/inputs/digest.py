"""Telling whether the settings and goals that a season was built from have changed."""

import hashlib
import json

from agents.planning.inputs import wishes
from athletes.models import Athlete
from training import plan

# Stored digests are of these values, in this order. Any edit here rebuilds everyone's season,
# unless a migration carries the digests over, as training's 0009 does.
SETTINGS = "weekly_minutes weekly_times model sports equipment recovery disliked"
GOAL = "name date priority kind sport minutes best_minutes target_ftp target_fitness"
LATER_SETTINGS = "evening_minutes evening_times pool_days recent_training uses_own_workouts"
EVENT = "date event distance_km climbing_m"
COMMITMENT = "name weekday time sport minutes is_hard"


def digest_of(athlete: Athlete) -> str:
    settings = plan.settings_of(athlete)
    values = [
        [athlete.experience, athlete.form_threshold],
        [getattr(settings, name) for name in SETTINGS.split()],
        [*athlete.goals.order_by("pk").values_list(*GOAL.split())],
        [*athlete.time_off.order_by("pk").values_list("first", "last", "minutes")],
        [*athlete.restrictions.order_by("pk").values_list("sport", "first", "last")],
    ]
    # Only where there are any, so that every other season keeps the digest that it has.
    if asked := wishes.weekday_limits(athlete):
        values.append([sorted(asked.off), sorted(asked.not_hard), sorted(asked.not_long)])
    with_events = athlete.goals.exclude(event="").order_by("pk").values_list(*EVENT.split())
    commitments = athlete.commitments.order_by("pk").values_list(*COMMITMENT.split())
    later = {name: getattr(settings, name) for name in LATER_SETTINGS.split()}
    later |= {"events": [*with_events], "commitments": [*commitments]}
    values += [[name, value] for name, value in later.items() if value]
    return hashlib.sha256(json.dumps(values, default=str).encode()).hexdigest()
