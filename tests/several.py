"""Days of several sessions, written as the planner writes them."""

import datetime as dt

from agents.planning import workouts
from athletes.transactions import atomic_for
from tests.rider import csv
from training import plan
from training.metrics.workouts import Prescription
from training.models import Workout
from training.prescribing import gentlest


def planned(rider, time, sport, kind, minutes, offset=0, *, name=None, protected=False):
    bare = name is not None or kind == "race"
    what = (
        Prescription(kind, minutes, name or "", sport) if bare else gentlest(sport, kind, minutes)
    )
    at = time and dt.time.fromisoformat(time)
    with atomic_for(rider.athlete, rider.origin) as tx:
        workout = Workout(athlete=rider.athlete)
        details = workouts.Details(rider.day(offset), what, at, protected)
        workouts.write(tx, workout, details, by_planner=True)
    return workout


def swim_and_ride(rider, offset=0):
    return (
        planned(rider, "06:30", "swimming", "endurance", 45, offset),
        planned(rider, "18:00", "cycling", "vo2max", 60, offset),
    )


def brick(rider, offset=0):
    return (
        planned(rider, "09:00", "cycling", "long", 180, offset),
        planned(rider, "12:00", "running", "endurance", 20, offset),
    )


def commute_and_intervals(rider, offset=0):
    return (
        planned(rider, "07:30", "cycling", "endurance", 40, offset, name="Commute", protected=True),
        planned(rider, "18:00", "cycling", "threshold", 60, offset),
    )


def triathlon(rider, offset=0):
    return (
        planned(rider, "09:00", "swimming", "race", 35, offset),
        planned(rider, "09:35", "cycling", "race", 170, offset),
        planned(rider, "12:25", "running", "race", 110, offset),
    )


def did(rider, time, sport, minutes, load, offset=0, name=""):
    row = {"time": time, "sport": sport, "minutes": minutes, "load": load}
    rider.upload(csv([{"date": rider.day(offset), **row, "name": name}]))
    return rider.athlete.activities.latest("pk")


def day_of(rider, offset=0):
    rows = plan.workouts(rider.athlete).filter(date=rider.day(offset))
    return [(w.time and f"{w.time:%H:%M}", w.kind, w.minutes) for w in rows]
