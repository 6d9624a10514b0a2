"""A made-up cyclist on a Tuesday morning, for chat_model.py. Django must be set up first."""

import datetime as dt

from django.utils import timezone

from agentlog.content import Actor, Origin
from agents.account.onboarding import onboard
from agents.jobs import schedule, worker
from agents.planning import goals
from agents.planning.workouts import Details, add_workout
from athletes import accounts
from athletes.consent import set_consent
from athletes.models import Athlete, Lane, Measure, Purpose
from training import manual
from training.prescribing import gentlest
from training.readers.records import ActivityRecord

# By day of March.
PLAN = {
    3: ("endurance", 90),
    4: ("threshold", 60),
    5: ("vo2max", 60),
    7: ("long", 180),
    8: ("endurance", 120),
    14: ("sweet_spot", 75),
}
GOALS = (("Spring Classic", dt.date(2026, 4, 26), "B"), ("Lakes Fondo", dt.date(2026, 6, 14), "A"))


def new_athlete() -> Athlete:
    athlete = accounts.create_account("ana", email="ana@example.org", password=None)
    origin = origin_of(athlete)
    onboard(athlete, {"timezone": "UTC"}, {Measure.FTP: 250}, origin, biometrics=True)
    for name, day, priority in GOALS:
        goals.save_goal(athlete, {"name": name, "date": day, "priority": priority}, origin)
    goals.change_plan_settings(athlete, {"weekly_minutes": [60, 90, 60, 60, 60, 240, 150]}, origin)
    for ago in range(2, 60, 2):
        day, minutes = origin.now.date() - dt.timedelta(ago), 135 if ago == 2 else 90
        ride = ActivityRecord("cycling", date=day, moving_s=60 * minutes, reported_load=80)
        manual.add_activity(athlete, ride, origin)
    for day, (kind, minutes) in PLAN.items():
        workout = gentlest("cycling", kind, minutes, None)
        add_workout(athlete, Details(dt.date(2026, 3, day), workout), origin)
    schedule.tick(origin.now)
    for lane in (Lane.SLOW, Lane.DECIDING, Lane.MODEL):
        worker.work(athlete.pk, lane)
    # Last, so that the model is asked to word nothing else.
    set_consent(athlete, Purpose.LANGUAGE_MODEL, True, origin)
    return athlete


def origin_of(athlete: Athlete) -> Origin:
    return Origin(Actor("athlete", athlete.pk), "chat", timezone.now())
