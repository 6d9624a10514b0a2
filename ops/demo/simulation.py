"""A made-up cyclist who runs a little: their plan, nights and training. Days count back."""

import datetime as dt
import math
import random

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from training.library import TEMPLATES
from training.metrics.streams import Streams
from training.metrics.timeline import Seconds
from training.metrics.workouts import KINDS, REST, Prescription
from training.prescribing import prescribe
from training.readers.records import ActivityRecord
from training.sports import CYCLING, RUNNING

# What they can do, and the older figure that they type in. The camp's climbs give it away.
FTP, TYPED_FTP = 255, 245
CAMP = range(27, 21, -1)
ILLNESS = range(19, 16, -1)
FEVER = range(19, 17, -1)
# The day on which the site was not running.
OUTAGE = 8
# Strain, in standard deviations. Soigneur acts on the first by itself, and asks about the second.
LAST_BAD_NIGHTS = {2: 2.0, 0: 3.0}

WEEK = (
    REST,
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
# The same on any weekday, since scenes rest on them. On the blank days, a scene plans the workout.
LAST_DAYS = {OUTAGE: WEEK[0], 6: WEEK[2], 5: None, 4: None, 2: WEEK[3], 1: WEEK[2]}
# Easy days before the first workout from the library, or the call would ease it.
LAST_DAYS |= {CAMP[0] + 3: WEEK[6], CAMP[0] + 2: WEEK[0]}
RACE_DAY, RACE_KM = 5, 5
# Levels need workouts with steps, which the imported plan lacks. Each has the athlete's tap.
FROM_THE_LIBRARY = {
    CAMP[0] + 1: (prescribe(TEMPLATES["ride_threshold_3x10"], 75), "hard"),
    3: (prescribe(TEMPLATES["ride_vo2_5x4"], 75), "very_hard"),
}
# Kilometres and seconds. Those of `RACE_KM` are races.
RUNS = {
    52: (8, 2760),
    45: (RACE_KM, 1350),
    38: (10, 3480),
    31: (8, 2730),
    RACE_DAY: (RACE_KM, 1310),
}

# Minutes of work, minutes of recovery, the effort as a share of FTP, and repeats in an hour.
INTERVALS = {
    "vo2max": (4, 4, 1.19, 4.0),
    "threshold": (12, 5, 1.03, 2.4),
    "tempo": (45, 25, 0.89, 0.6),
}
RECOVERY_EFFORT, HARDEST_ROAD = 0.52, 0.78
# Each long ride races up one of these hills, which gives the power curve its shape.
HILL_SECONDS = (60, 720, 180, 1200, 300, 120, 480)
CRITICAL_POWER, RESERVE_J, PEAK_POWER = 256, 19_000, 1050
CAFE_STOP_S = 1200


def planned(day: dt.date, days_ago: int) -> Prescription | None:
    if days_ago in CAMP:
        return CAMP_DAYS[days_ago % len(CAMP_DAYS)]
    if days_ago in FROM_THE_LIBRARY:
        return None
    return LAST_DAYS.get(days_ago, WEEK[day.weekday()])


def night(days_ago: int) -> dict[str, float]:
    chance = random.Random(days_ago)
    strain = chance.gauss(0, 0.75)
    if days_ago + 3 in CAMP:
        strain += 1.0
    if days_ago in ILLNESS or days_ago - 1 == ILLNESS[0]:
        strain += 2.6
    strain = LAST_BAD_NIGHTS.get(days_ago, strain)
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

    intensity = KINDS[workout.kind].intensity * chance.uniform(0.96, 1.03)
    effort = _effort(_set_pieces(workout, seconds, days_ago), intensity, chance)
    heart_rate = _heart_rate(effort, chance)
    time = np.arange(seconds, dtype=np.int32)
    if workout.kind == "long":
        time[seconds * 3 // 5 :] += CAFE_STOP_S
    pedalling = effort > 0
    power = pedalling * (FTP * effort + chance.normal(0, 9, seconds))
    cadence = pedalling * (74 + 18 * np.minimum(effort, 2) + 1.5 * _wander(seconds, 40, chance))
    watts, bpm, rpm = (each.round().astype(np.float32) for each in (power, heart_rate, cadence))
    # The chest strap comes out for the threshold sessions and the short, easy rides.
    strap = workout.kind in ("threshold", "recovery") or workout == WEEK[2]
    streams = Streams(time, watts, bpm, rpm, rr=_beats(heart_rate, chance) if strap else None)
    distance = seconds * (5.2 + 4 * float(effort.mean()))
    return ActivityRecord(
        CYCLING, start, name=name, moving_s=seconds, distance_m=distance, streams=streams
    )


def run(start: dt.datetime, days_ago: int) -> ActivityRecord:
    km, seconds = RUNS[days_ago]
    is_race = km == RACE_KM
    shape = 1 + 0.02 * _wander(seconds, 90, np.random.default_rng(days_ago))
    # A race ends in a sprint for the line.
    shape[-40:] += is_race * np.linspace(0, 0.25, 40)
    speed = (1000 * km * shape / shape.sum()).astype(np.float32)
    return ActivityRecord(
        RUNNING,
        start,
        name="Park 5k" if is_race else "Easy run",
        moving_s=seconds,
        distance_m=1000 * km,
        streams=Streams(np.arange(seconds, dtype=np.int32), speed=speed),
        listed_as_race=is_race,
    )


def _set_pieces(workout: Prescription, seconds: int, days_ago: int) -> Seconds:
    """Intervals, climbs and sprints, as shares of FTP, with zero for the open road."""
    pieces = np.zeros(seconds)
    if workout.kind in INTERVALS:
        work, recovery, effort, hourly = INTERVALS[workout.kind]
        for repeat in range(round(hourly * workout.minutes / 60)):
            begin = seconds // 5 + repeat * (work + recovery) * 60
            pieces[begin : begin + (work + recovery) * 60] = RECOVERY_EFFORT
            pieces[begin : begin + work * 60] = effort
    elif workout.kind == "long":
        hill = HILL_SECONDS[days_ago % len(HILL_SECONDS)]
        for begin, length in ((seconds // 3, hill), (seconds * 9 // 10, 8 + days_ago % 23)):
            pieces[begin : begin + length] = _all_out(length) / FTP
    return pieces


def _all_out(seconds: int) -> Seconds:
    """A hard start that fades, and spends the whole reserve."""
    lag = RESERVE_J / (PEAK_POWER - CRITICAL_POWER)
    mean = CRITICAL_POWER + RESERVE_J / (seconds + lag)
    fade = 0.3 if seconds <= 60 else 0.05
    return mean * np.linspace(1 + fade, 1 - fade, seconds)


def _effort(pieces: Seconds, intensity: float, chance: Generator) -> Seconds:
    """Rolling roads around the set pieces, ridden as hard as it takes to reach the intensity."""
    seconds = len(pieces)
    terrain = _wander(seconds, 150, chance)
    to_either_end = np.minimum(np.arange(seconds), np.arange(seconds)[::-1])
    road = (1 + 0.07 * terrain) * np.minimum(0.7 + to_either_end / 1600, 1) * (pieces == 0)
    road[_wander(seconds, 25, chance) > 2.3] = 0
    # Normalised power is a mean of fourth powers, so the road's share of it can be solved for.
    left = max(seconds * intensity**4 - np.sum(_smoothed(pieces, 30) ** 4), seconds * 0.4**4)
    pace = (left / np.sum(_smoothed(road, 30) ** 4)) ** 0.25
    effort: Seconds = pieces + road * min(pace, HARDEST_ROAD)
    return effort


def _heart_rate(effort: Seconds, chance: Generator) -> Seconds:
    drift = 1 + chance.uniform(0.03, 0.1) * np.linspace(0, 1, len(effort))
    demand = _smoothed(_smoothed(np.minimum(effort, 1.3), 45), 20)
    bpm = np.minimum(72 + 90 * demand * drift, 186)
    return bpm + 0.8 * _wander(len(effort), 15, chance)


def _beats(bpm: Seconds, chance: Generator) -> NDArray[np.uint16]:
    """As the heart speeds up, its variation shrinks and turns from slow waves into noise."""
    count = (bpm / 60).cumsum()
    rate = np.interp(np.arange(int(count[-1])), count, bpm)
    calm = np.clip((172 - rate) / 60, 0, 1.2)
    waves = 7 * calm**1.5 * _wander(len(rate), 6, chance)
    intervals = 60_000 / rate + waves + chance.normal(0, 2.5, len(rate))
    return intervals.round().astype(np.uint16)


def _wander(length: int, span: int, chance: Generator) -> Seconds:
    """Noise of about unit size that changes course every `span` steps."""
    turns = chance.normal(0, 1.2, length // span + 2)
    return np.interp(np.arange(length) / span, np.arange(len(turns)), turns)


def _smoothed(values: Seconds, span: int) -> Seconds:
    total: Seconds = np.pad(values, (span, 0), "edge").cumsum()
    return (total[span:] - total[:-span]) / span
