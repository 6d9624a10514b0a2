"""Everything that the choice of a workout reads."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from agents.readiness.rules.caps import Cap
from agents.readiness.rules.policy import Policy
from training.metrics.workouts import Prescription
from training.preferences import Preferences


@dataclass(frozen=True)
class SelectionInputs:
    day: dt.date
    minutes: int
    caps: tuple[Cap, ...]
    policy: Policy
    preferences: Preferences
    phase: str | None = None
    place: Literal["indoors", "outdoors"] | None = None
    # What the plan has for the day.
    planned: Prescription | None = None
    # The planned workout is not in question, since a cap or a person has already had their say.
    settled: bool = False
    # Counting only hard work that the plan had not already allowed for.
    days_since_hard: int | None = None
    # Tomorrow, or still to come today.
    key_session_next: bool = False
    race_next: bool = False
    trained_today: bool = False
    # The most minutes, on a day within a race's recovery.
    after_race: int | None = None
    # The day is within a time to recover that Soigneur has stated.
    is_recovering: bool = False
    # The level to do next, by sport and by series or kind, where the athlete's past says.
    levels: dict[tuple[str, str], int] = field(default_factory=dict)
    # Whether the day is one of the athlete's pool days, and their threshold seconds for 100 m.
    has_pool: bool = True
    swim_pace: float | None = None
    # Those of the athlete's own library that may be chosen.
    own: tuple[Prescription, ...] = ()
    # How often lately, by the key of the library workout.
    accepted: Mapping[str, int] = field(default_factory=dict)
    vetoed: Mapping[str, int] = field(default_factory=dict)
