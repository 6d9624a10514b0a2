"""A made-up athlete who trains once a day, for debrief_model.py. Django must be set up first."""

import datetime as dt
import itertools
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from django.db.models import Q
from numpy.random import Generator

from agentlog.content import Actor, Origin
from agentlog.models import AgentLogEntry
from agents.account.onboarding import onboard
from agents.imports.lifecycle import import_now
from agents.jobs import worker
from agents.planning import goals
from agents.planning.workouts import Details, add_workout
from athletes import accounts
from athletes.consent import set_consent
from athletes.models import Athlete, Lane, Measure, Purpose
from ops.demo import simulation
from training import library, manual
from training.files.sources import Source
from training.metrics.streams import Streams
from training.metrics.workouts import Prescription
from training.prescribing import prescribe
from training.readers.records import ActivityRecord

FIRST_DAY = dt.date(2026, 3, 2)
HISTORY_DAYS = 60
FTP, THRESHOLD_SPEED = 250, 3.7
INTERVALS = (
    *("ride_threshold_3x10", "ride_sweet_spot_3x12", "ride_vo2_5x4", "ride_tempo_3x8"),
    *("run_threshold_4x6", "run_vo2_5x3"),
)
STEADY = ("ride_endurance", "ride_long", "ride_recovery", "run_endurance", "run_long")


@dataclass(frozen=True)
class Scene:
    name: str
    templates: tuple[str, ...]
    is_planned: bool = True
    # Shares of what the workout asks for.
    effort: float = 1
    length: float = 1
    last_interval: float = 1
    # How far the heart rate climbs from start to finish.
    drift: float = 0.03


SCENES = (
    Scene("hit", INTERVALS),
    Scene("steady", STEADY),
    Scene("faded", INTERVALS, last_interval=0.8),
    Scene("unplanned", INTERVALS + STEADY, is_planned=False),
    Scene("cut short", INTERVALS + STEADY, length=0.55),
    Scene("too hard", STEADY, effort=1.22),
    Scene("missed", INTERVALS, effort=0.84),
    Scene("drifted", STEADY, drift=0.18),
)


def new_athlete(days: int) -> Athlete:
    """With a history, a goal beyond the last of these days, and consent to a language model."""
    athlete = accounts.create_account("ana", email="ana@example.org", password=None)
    origin = evening(athlete, -1)
    thresholds = {Measure.FTP: FTP, Measure.LTHR: 165, Measure.PACE: 1000 / THRESHOLD_SPEED}
    onboard(athlete, {"timezone": "UTC"}, thresholds, origin, biometrics=True)
    set_consent(athlete, Purpose.LANGUAGE_MODEL, True, origin)
    goal = {"name": "Gran fondo", "date": _day(days + 45), "target_fitness": 75}
    goals.save_goal(athlete, goal, origin)
    loads = [f"{_day(-n)},{40 + 15 * (n % 4)}" for n in range(HISTORY_DAYS, 0, -1)]
    _upload(athlete, ["date,load", *loads], origin)
    _upload(athlete, ["date,hrv", *map(_night, range(-HISTORY_DAYS, 0))], origin)
    return athlete


def debriefs(athlete: Athlete, days: int, seed: int) -> Iterator[tuple[str, AgentLogEntry, Origin]]:
    """Each day's scene, its debrief and the time. The job that words the debrief is left queued."""
    chance, scenes = np.random.default_rng(seed), itertools.islice(itertools.cycle(SCENES), days)
    script = [(scene, _workout(scene, chance)) for scene in scenes]
    for number, (scene, workout) in enumerate(script):
        if scene.is_planned:
            add_workout(athlete, Details(_day(number), workout), evening(athlete, -1))
    for number, (scene, workout) in enumerate(script):
        origin = evening(athlete, number)
        _upload(athlete, ["date,hrv", _night(number)], origin)
        streams = _streams(scene, workout, chance)
        start = origin.now - dt.timedelta(hours=8)
        record = ActivityRecord(workout.sport, start, moving_s=len(streams.time), streams=streams)
        activity = manual.add_activity(athlete, record, origin)
        for lane in (Lane.SLOW, Lane.DECIDING, Lane.SLOW):
            work(athlete, lane, origin)
        yield (
            f"{scene.name}, {workout.sport}",
            athlete.debriefs.get(activity=activity).entry,
            origin,
        )


def work(athlete: Athlete, lane: Lane, origin: Origin, only: Q | None = None) -> None:
    worker.work(athlete.pk, lane, lambda: origin.now, only)


def evening(athlete: Athlete, number: int) -> Origin:
    now = dt.datetime.combine(_day(number), dt.time(19), dt.UTC)
    return Origin(Actor("athlete", athlete.pk), "web", now)


def _workout(scene: Scene, chance: Generator) -> Prescription:
    template = library.TEMPLATES[str(chance.choice(scene.templates))]
    longest = min(template.max_minutes, template.min_minutes + 60)
    return prescribe(template, 5 * round(chance.uniform(template.min_minutes, longest) / 5))


def _streams(scene: Scene, workout: Prescription, chance: Generator) -> Streams:
    steps = library.session(workout.template, workout.minutes).steps
    levels = [step.middle * scene.effort for step in steps]
    hardest = max(step.middle for step in steps if step.role == "work")
    last = max(n for n, step in enumerate(steps) if step.role == "work" and step.middle == hardest)
    levels[last] *= scene.last_interval
    effort = np.repeat(levels, [step.seconds for step in steps]) * chance.uniform(0.99, 1.02)
    seconds = int(len(effort) * scene.length)
    effort = effort[:seconds] + chance.normal(0, 0.02, seconds)
    heart_rate = (72 + 90 * effort) * np.linspace(1, 1 + scene.drift, seconds)
    sensor, threshold = ("speed", THRESHOLD_SPEED) if workout.sport == "running" else ("power", FTP)
    columns = {sensor: threshold * effort, "heart_rate": heart_rate.round()}
    samples = {name: column.astype(np.float32) for name, column in columns.items()}
    return Streams(np.arange(seconds, dtype=np.int32), **samples)


def _night(number: int) -> str:
    return f"{_day(number)},{simulation.night(1000 + number)['hrv']}"


def _upload(athlete: Athlete, lines: list[str], origin: Origin) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "days.csv")).write_text("\n".join(lines))
        import_now(athlete, [Source(path.name, path)], origin, clock=lambda: origin.now)


def _day(number: int) -> dt.date:
    return FIRST_DAY + dt.timedelta(number)
