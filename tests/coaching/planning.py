"""Giving the test athlete a season, and riding it."""

from agents.planning import goals
from tests.rider import csv
from training import plan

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
