"""Between a workout and an event in the intervals.icu calendar, in both directions."""

import datetime as dt
import hashlib
import json
from dataclasses import dataclass
from typing import Any

from agents.planning.workouts import Details
from agents.services.intervals import workout_text
from agents.services.intervals.replies import Event
from agents.services.intervals.workout_text import WorkoutText
from athletes.models import Athlete, Connection
from training import own_workouts, plan
from training.library import Session
from training.metrics.workouts import GYM_KINDS, KINDS, MAX_MINUTES, Prescription
from training.models import RemoteWorkout, Workout
from training.prescribing import gentlest
from training.readers.sports import sport_named
from training.readers.tables.cells import clean_text
from training.readers.vendors.workout_kinds import kind_of, sport_of
from training.scoring import Scorer
from training.sports import SPORTS, SWIMMING

MARK = "soigneur-"
# Its types for sports that `training.sports` does not describe.
OTHER_TYPES = """
Kitesurf Windsurf Wheelchair Tennis TableTennis Padel Pickleball Squash Badminton Racquetball
Soccer Rugby Hockey Skateboard Velomobile WaterSport
"""
TYPES = {sport_named(name): name for name in OTHER_TYPES.split()}
TYPES |= {sport.key: sport.intervals_type for sport in SPORTS if sport.intervals_type}
RACES = ("RACE_A", "RACE_B", "RACE_C")


@dataclass(frozen=True)
class Outgoing:
    workout: Workout
    text: WorkoutText
    fields: dict[str, Any]

    @property
    def digest(self) -> str:
        return _digest(self.fields)


def outgoing(athlete: Athlete, workout: Workout, scorer: Scorer) -> Outgoing:
    sport = workout.current.implied_sport or plan.main_sport(athlete)
    text = WorkoutText()
    current = own_workouts.scaled(workout.current, scorer, workout.date)
    if session := current.session or _nearest(workout, sport):
        sport = session.sport
        session = workout_text.with_plain_cues(session) if current.written else session
        text = workout_text.write(session, sport, scorer.thresholds(workout.date, session.sport))
    fields = {
        "category": "WORKOUT",
        "type": TYPES.get(sport, "Workout"),
        "start_date_local": f"{workout.date}T{workout.time or dt.time():%H:%M:%S}",
        "name": workout.title,
        "description": str(text),
        "moving_time": 60 * workout.minutes,
        "external_id": external_id(athlete, workout.pk),
    }
    return Outgoing(workout, text, fields)


def _nearest(workout: Workout, sport: str) -> Session | None:
    """Steps for a ride or run that has none. A name such as "3 × 12" may ask for other ones."""
    if sport in (*GYM_KINDS, SWIMMING) or (workout.name and workout.current.is_hard):
        return None
    found = gentlest(sport, workout.kind, workout.minutes).library_workout
    fits = found and found.min_minutes <= workout.minutes <= found.max_minutes
    return found.fitted(workout.minutes) if found and fits else None


def external_id(athlete: Athlete, workout_id: int) -> str:
    return f"{own_mark(athlete)}{workout_id}"


def own_mark(athlete: Athlete) -> str:
    """Another site's workouts have the same numbers, and may go to the same calendar."""
    return f"{MARK}{_digest(athlete.chain_id)[:12]}-"


def details_of(event: Event) -> Details | None:
    """None for a note, a holiday or the like, and for whatever any Soigneur has sent."""
    if event.category not in ("WORKOUT", *RACES) or (event.external_id or "").startswith(MARK):
        return None
    sport, name = sport_named(event.type or ""), clean_text(event.name or "")[:200]
    minutes = min(max(round((event.moving_time or 0) / 60), 0), MAX_MINUTES)
    intensity = event.icu_intensity and event.icu_intensity / 100
    kind = "race" if event.category in RACES else kind_of(sport, name, intensity, minutes)
    minutes = 0 if kind == "rest" else minutes or KINDS[kind].usual_minutes
    prescription = Prescription(kind, minutes, name, sport_of(sport, kind))
    start = event.start_date_local
    return Details(start.date(), prescription, None if start.time() == dt.time() else start.time())


def digest_as_read(details: Details) -> str:
    return f"{_of_session(details)} {details.time or ''}"


def is_as_read(workout: Workout, link: RemoteWorkout) -> bool:
    """Whether the athlete's own event still shows the session. A device ignores the time."""
    return link.digest.startswith(_of_session(Details.of(workout)))


def forget_other_accounts(connection: Connection) -> None:
    """Or their workouts would count as sent, and their events as deleted."""
    if stale := connection.athlete.remote_workouts.exclude(account=connection.remote_id):
        stale.delete()


def _of_session(details: Details) -> str:
    return _digest([details.date, *details.prescription.as_json().values()])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:32]
