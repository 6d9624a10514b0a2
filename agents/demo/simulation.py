"""A made-up cyclist: their plan, their nights and their rides. Days count back from today."""

import datetime as dt
import math
import random

import numpy as np

from training.metrics.streams import Streams
from training.metrics.workouts import KINDS, Prescription
from training.readers.records import ActivityRecord

FTP = 255
CAMP = range(47, 40, -1)
ILLNESS = range(24, 19, -1)
FEVER = range(24, 21, -1)

WEEK = (
    Prescription("rest", 0),
    Prescription("vo2max", 75, "5 × 4 minutes"),
    Prescription("endurance", 90),
    Prescription("threshold", 75, "3 × 12 minutes"),
    Prescription("strength", 45, "Squats and deadlifts"),
    Prescription("long", 195, "Club ride"),
    Prescription("endurance", 105),
)
CAMP_DAYS = (
    Prescription("long", 270, "Camp: valley loop"),
    Prescription("tempo", 210, "Camp: two passes"),
    Prescription("long", 300, "Camp: queen stage"),
    Prescription("threshold", 150, "Camp: hill repeats"),
)
AROUND_TODAY = {1: WEEK[2], 0: WEEK[1], -1: WEEK[6]}


def planned(day: dt.date, days_ago: int) -> Prescription:
    if days_ago in CAMP:
        return CAMP_DAYS[days_ago % len(CAMP_DAYS)]
    return AROUND_TODAY.get(days_ago, WEEK[day.weekday()])


def night(days_ago: int) -> dict[str, float]:
    chance = random.Random(days_ago)
    strain = chance.gauss(0, 0.75)
    if days_ago + 3 in CAMP:
        strain += 1.0
    if days_ago in ILLNESS or days_ago - 1 == ILLNESS[0]:
        strain += 2.6
    if days_ago == 0:
        strain = 3.0
    return {
        "hrv": round(62 * math.exp(-0.17 * strain + chance.gauss(0, 0.04))),
        "resting_hr": round(49 + 3.2 * strain + chance.gauss(0, 0.8)),
        "sleep_hours": round(7.4 - 0.25 * strain + chance.gauss(0, 0.4), 1),
        "readiness": round(min(97, 81 - 5.5 * strain + chance.gauss(0, 2))),
        "temperature": round(1.2 * (days_ago in FEVER) + chance.gauss(0, 0.12), 1),
    }


def performed(workout: Prescription, start: dt.datetime, days_ago: int) -> ActivityRecord:
    chance = np.random.default_rng(days_ago)
    seconds = int(workout.minutes * 60 * chance.uniform(0.95, 1.08))
    name = workout.name or workout.label
    if workout.kind in ("strength", "mobility"):
        rpe = 5 if workout.kind == "strength" else 1
        return ActivityRecord(workout.kind, start, name=name, moving_s=seconds, rpe=rpe)

    time = np.arange(seconds, dtype=np.int32)
    effort = np.full(seconds, KINDS[workout.kind].intensity * chance.uniform(0.96, 1.03))
    if KINDS[workout.kind].hard:
        effort *= np.where(time % 600 < 300, 1.14, 0.7)
    power = (FTP * effort + chance.normal(0, 9, seconds)).round()
    heart_rate = (72 + 96 * effort * (1 + chance.uniform(0.02, 0.12) * time / seconds)).round()
    streams = Streams(time, power.astype(np.float32), heart_rate.astype(np.float32))
    distance = seconds * (5.2 + 4 * float(effort.mean()))
    return ActivityRecord(
        "cycling", start, name=name, moving_s=seconds, distance_m=distance, streams=streams
    )
