"""Giving the test athlete a season, and riding it."""

from agentlog.reading import OWNER, read
from agents.planning import goals, selecting, workouts
from athletes.transactions import atomic_for
from tests.rider import csv
from training import plan
from training.library import progression
from training.metrics.workouts import Prescription
from training.models import Workout
from training.prescribing import prescribe

HOURS = [0, 75, 60, 75, 0, 180, 120]


def with_season(rider, weeks=12, **settings):
    rider.set(starting_fitness=45)
    rider.rode([45] * 30)
    goals.plan_for(
        rider.athlete, rider.day(7 * weeks + 4), {"weekly_minutes": HOURS, **settings}, rider.origin
    )
    return rider


def ahead(rider):
    rows = plan.workouts(rider.athlete).filter(date__gt=rider.day())
    return [(workout.pk, workout.date, workout.current, workout.revision) for workout in rows]


def on(rider, offset):
    return plan.workouts(rider.athlete).get(date=rider.day(offset))


def ride_as_planned(rider):
    for workout in plan.workouts(rider.athlete).filter(date=rider.day(), minutes__gt=0):
        row = {"date": workout.date, "sport": workout.sport, "minutes": workout.minutes}
        rider.upload(csv([row | {"load": round(workout.current.load, 1)}]))


def bad_day(rider, offset=1, **details):
    """A hard workout after a bad night. Returns it and Soigneur's change, if there is one."""
    rider.go_to("08:00", offset)
    workout = rider.plan("vo2max", 75, **details)
    rider.slept_badly()
    rider.run()
    return workout, rider.athlete.changes.filter(day=rider.day()).first()


def coach_plans(rider, kind, level, offset=0):
    template = progression("cycling", kind)[level - 1]
    with atomic_for(rider.athlete, rider.origin) as tx:
        workout = Workout(athlete=rider.athlete)
        details = workouts.Details(
            rider.day(offset), prescribe(template, template.min_minutes + 15)
        )
        workouts.write(tx, workout, details, by_planner=True)
    return workout


def train_now(rider, minutes=60, place="indoors"):
    entry = read(selecting.train_now(rider.athlete, minutes, place, rider.origin), OWNER)
    return entry, Prescription(**entry.outcome["winner"]) if "winner" in entry.outcome else None
