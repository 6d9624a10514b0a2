"""The kinds of planned workout, and the load that each is expected to bring."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np

from training import library
from training.library import by_feel
from training.library.steps import Session, Step, duration, from_json
from training.sports import SWIMMING, get_sport

MOST_IN_MINUTES = 180
MAX_MINUTES = 24 * 60
# The shortest all-out effort that measures a threshold by itself.
FULL_TEST_S = 1200
# Each is also a sport.
GYM_KINDS = ("strength", "mobility")
# On the power scale, where endurance ends.
HARD_INTENSITY = 0.76
# A few strides leave an easy session easy.
MOST_STRIDES_S, SPRINT_ZONE = 120, 7
# The longer a race, the lower the intensity that can be held.
RACE_MINUTES, RACE_INTENSITIES = (120, 300, 720, MAX_MINUTES), (0.90, 0.75, 0.65, 0.55)


@dataclass(frozen=True)
class WorkoutKind:
    key: str
    label: str
    # The highest of Coggan's seven power zones that the session visits.
    zone: int
    # The intensity factor of a typical whole session, warm-up and recoveries included.
    intensity: float
    usual_minutes: int
    hard: bool = False


KINDS = {
    kind.key: kind
    for kind in (
        WorkoutKind("rest", "Rest", 0, 0.0, 0),
        WorkoutKind("recovery", "Recovery", 1, 0.50, 45),
        WorkoutKind("mobility", "Mobility", 1, 0.35, 30),
        WorkoutKind("endurance", "Endurance", 2, 0.68, 90),
        WorkoutKind("long", "Long session", 2, 0.68, 180),
        WorkoutKind("tempo", "Tempo", 3, 0.78, 75, hard=True),
        WorkoutKind("sweet_spot", "Sweet spot", 4, 0.83, 75, hard=True),
        WorkoutKind("threshold", "Threshold", 4, 0.88, 60, hard=True),
        WorkoutKind("vo2max", "VO2max", 5, 0.90, 60, hard=True),
        WorkoutKind("anaerobic", "Anaerobic", 6, 0.88, 60, hard=True),
        WorkoutKind("sprint", "Sprints", 7, 0.78, 60, hard=True),
        WorkoutKind("strength", "Strength", 2, 0.62, 45),
        WorkoutKind("test", "Test", 5, 0.88, 60, hard=True),
        WorkoutKind("race", "Race", 7, 0.90, 120, hard=True),
    )
}


@dataclass(frozen=True)
class Prescription:
    """What a workout asks for. This is the part of it that Soigneur may change."""

    kind: str
    minutes: int
    name: str = ""
    # Blank where a person entered the workout and did not say.
    sport: str = ""
    # The key of the library workout that it was made from, if any. See `as_written` for a person's.
    template: str = ""
    # The steps that its workout has stored. Read `session`.
    stored: Session | None = field(default=None, compare=False, repr=False)
    # The whole of the steps that a person wrote, as JSON. No library could make them again.
    written: str = field(default="", repr=False)
    # What a plan's author said of it.
    notes: str = field(default="", repr=False)
    # Where a plan gave a distance. As a speed, it stays true when the workout is shortened.
    metres_a_minute: float = field(default=0, repr=False)

    @property
    def metres(self) -> int:
        return round(self.minutes * self.metres_a_minute)

    @property
    def session(self) -> Session | None:
        """Its own steps, which no edit of the library changes. A new length is fitted afresh."""
        if self.stored and abs(duration(self.stored.steps) - 60 * self.minutes) <= 30:
            return self.stored
        if self.minutes and self.written:
            return _fitted(self.written, self.minutes)
        known = self.minutes and self.library_workout
        return library.session(self.template, self.minutes) if known else None

    @property
    def library_workout(self) -> library.Template | None:
        """As it is today, for choosing what comes next. The library may no longer have it."""
        return library.find(self.template)

    def as_json(self) -> dict[str, Any]:
        """What the log and a change keep of it, and `Prescription(**kept)` reads."""
        given = (key for key in ("written", "notes", "metres_a_minute") if getattr(self, key))
        keys = ("kind", "minutes", "name", "sport", "template", *given)
        return {key: getattr(self, key) for key in keys}

    @property
    def _kind(self) -> WorkoutKind:
        """One from a later version counts as endurance, under its own name."""
        label = self.kind.replace("_", " ").capitalize()
        return KINDS.get(self.kind) or replace(KINDS["endurance"], key=self.kind, label=label)

    @property
    def other_sport(self) -> str:
        """Its sport, if that is none of the library's and its kind does not already say so."""
        is_implied = self.kind == "rest" or (self.kind, self.sport) == ("mobility", "yoga")
        return "" if is_implied or self.sport in library.SPORTS else self.sport

    @property
    def named_sport(self) -> str:
        """A sport that needs its own place or kit, so that it is named, and kept when eased."""
        return self.sport if self.sport == SWIMMING and self.kind != "rest" else self.other_sport

    @property
    def implied_sport(self) -> str:
        return self.other_sport or (self.kind if self.kind in GYM_KINDS else self.sport)

    @property
    def load(self) -> float:
        if session := self.session:
            return session.load
        intensity = self._kind.intensity
        if self.kind == "race":
            intensity = float(np.interp(self.minutes, RACE_MINUTES, RACE_INTENSITIES))
        return 100 * self.minutes / 60 * intensity**2

    @property
    def zone(self) -> int:
        return self._kind.zone

    @property
    def label(self) -> str:
        return self._kind.label

    @property
    def is_hard(self) -> bool:
        return self._kind.hard

    @property
    def test_s(self) -> int:
        """The length of a test's all-out effort, or 0. One without steps is taken to be in full."""
        if self.kind != "test":
            return 0
        steps = self.session.steps if self.session else ()
        return max(
            (s.seconds for s in steps if s.by_feel and s.role == "work"), default=FULL_TEST_S
        )

    @property
    def is_commitment(self) -> bool:
        return self.template.startswith(f"{by_feel.FAMILY}+")

    @property
    def series(self) -> str:
        return template.series if (template := self.library_workout) else ""

    @property
    def has_efforts(self) -> bool:
        """Whether it is of an easy kind and yet has hard work in it, such as race-pace blocks."""
        if self.is_hard or self.is_commitment or not (session := self.session):
            return False
        zones = [(library.zone(step, session.sport), step.seconds) for step in session.steps]
        has_sprints = any(zone == SPRINT_ZONE for zone, _ in zones)
        return has_sprints or sum(seconds for zone, seconds in zones if zone > 2) > MOST_STRIDES_S

    def share_done(self, minutes: float, metres: float | None) -> float:
        """A swim's time may or may not count its rests, so its distance also speaks for it."""
        shares = [minutes / self.minutes]
        if metres and self.session and self.session.metres:
            shares.append(metres / self.session.metres)
        return min(shares, key=lambda share: abs(share - 1))

    @property
    def is_key(self) -> bool:
        return self.is_hard or self.kind == "long"

    @property
    def has_heavy_legs(self) -> bool:
        return bool((template := self.library_workout) and template.heavy_legs)

    def __str__(self) -> str:
        if self.kind == "rest":
            return self.label
        sport = get_sport(self.named_sport).label
        return " · ".join(filter(None, [sport, self.label, length(self.minutes)]))


@lru_cache(maxsize=1024)
def _fitted(written: str, minutes: int) -> Session:
    # Easing asks what kind a step is, and the kinds are here.
    from training.library.easing import eased

    session = from_json(written)
    assert session
    if minutes <= session.minutes:
        return eased(session, minutes)
    # Spare time is spent easily, before the cool-down.
    steps, top = list(session.steps), get_sport(session.sport).zone_tops[0]
    end = next((n for n, step in enumerate(steps) if step.role == "cooldown"), len(steps))
    steps.insert(end, Step("Easy", 60 * minutes - duration(steps), top, top, "work", (2, 3)))
    return session.with_steps(steps)


def length(minutes: int) -> str:
    """Athletes count a session in minutes, until there are too many to picture."""
    if minutes <= MOST_IN_MINUTES:
        return f"{minutes} min"
    hours, rest = divmod(minutes, 60)
    return f"{hours} h {rest} min" if rest else f"{hours} h"


REST = Prescription("rest", 0)


def intensity_of(load: float, minutes: float) -> float:
    """The steady intensity factor that brings this load in this time."""
    return math.sqrt(load / 100 / (minutes / 60))
