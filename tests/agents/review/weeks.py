"""Weeks to review. They begin on Tuesday 3 March, so Sunday is five days off."""

from django.core import mail

from tests.rider import csv, steady_nights
from tests.untidy import as_written, live_until, ride, steady
from tests.web.pages.plans import from_library


def make_fit(rider):
    rider.set(starting_fitness=50)
    rider.rode([50] * 42, until=-2)


def did(rider, minutes, load, offset=0):
    row = {"date": rider.day(offset), "sport": "ride", "minutes": minutes, "load": load}
    rider.upload(csv([row]))


def untidy_week(rider):
    """Intervals a day late, a bad night, a ride that never came in, and a café stop."""
    make_fit(rider)
    rider.use_mode("auto")
    rider.upload(csv(steady_nights(rider.day(1))))
    intervals = from_library(rider, "ride_threshold_3x10", 75)
    rider.plan("endurance", 60, 2)
    rider.plan("vo2max", 60, 3)
    rider.plan("long", 180, 4)
    rider.plan("threshold", 60, 7)
    rider.plan("long", 180, 11)
    live_until(rider, "08:00", 1)
    ride(rider, "17:00", as_written(intervals.current))
    live_until(rider, "06:00", 2)
    nights = [{"date": rider.day(n), "hrv": 52, "resting_hr": 53} for n in (-2, -1)]
    rider.upload(csv([*nights, {"date": rider.day(), "hrv": 36, "resting_hr": 60}]))
    live_until(rider, "12:00")
    ride(rider, "17:00", steady(45, 0.5))
    live_until(rider, "07:00", 1)
    ride(rider, "09:00", steady(90, 0.68))
    ride(rider, "11:00", steady(90, 0.68))
    live_until(rider, "19:00", 1)
    mail.outbox.clear()
    live_until(rider, "20:30")


def reviews_mailed():
    return [each for each in mail.outbox if "See the week" in each.body]


def prose(entry):
    return [sentence.text for sentence in entry.content.reasoning]
