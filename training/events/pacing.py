"""How long each leg of an event should take, and how hard it is. See docs/science.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from training.events import riding
from training.events.catalogue import Event, Leg
from training.events.race_evidence import Basis
from training.metrics import hills
from training.metrics.workouts import MAX_MINUTES
from training.sports import CYCLING, RUNNING, SWIMMING

# Minutes, and the fraction of threshold that can be held for them.
HELD = {
    CYCLING: ((5, 20, 60, 150, 300, 600), (1.16, 1.05, 0.97, 0.83, 0.72, 0.64)),
    RUNNING: ((15, 30, 60, 120, 240, 600), (1.08, 1.04, 1.0, 0.94, 0.86, 0.68)),
    SWIMMING: ((15, 30, 60, 120), (1.0, 0.97, 0.94, 0.9)),
}
EASIEST = 0.5
# However short the race, nobody empties themselves on one leg of it.
MOST_AMONG_OTHERS = {CYCLING: 0.93, RUNNING: 1.0, SWIMMING: 0.97}
# The rider whom an event's usual time describes.
CLUB_FTP, CLUB_KG = 220, 75
# In m²: from deep in a bunch, to upright on a loose road.
DRAG = (0.2, 0.7)
# Whatever has this mean gradient as a rule ends at the top.
UPHILL = 0.04
# No course's mean gradient is more.
STEEPEST = 0.35
# Each transition takes these seconds, and this share of the legs.
TRANSITION_S, TRANSITION_SHARE = 90, 0.005
# For a runner of whom nothing is known, time grows as distance to this power.
SLOWING = 1.1
# An estimate counts as evidence if this share of its time rests on the athlete's own figures.
MOSTLY = 0.75


@dataclass(frozen=True)
class Ability:
    ftp: float | None = None
    kg: float | None = None
    # In seconds a kilometre, and per 100 m.
    pace: float | None = None
    swim_pace: float | None = None
    running: Basis | None = None

    def knows(self, sport: str) -> bool:
        return bool({CYCLING: self.ftp, RUNNING: self.running, SWIMMING: self.swim_pace}[sport])


@dataclass(frozen=True)
class Course:
    # As the event usually has them.
    usual: tuple[Leg, ...]
    km: float
    climbing_m: float
    is_bunch: bool = False

    @property
    def is_uphill(self) -> bool:
        return all(leg.climbing_m >= 1000 * UPHILL * leg.km for leg in self.usual)

    @property
    def parts(self) -> list[tuple[float, float]]:
        """The distance and the climbing of each leg."""
        whole = sum(leg.km for leg in self.usual)
        on_land = [0 if leg.sport == SWIMMING else leg.km for leg in self.usual]
        return [
            (self.km * leg.km / whole, self.climbing_m * land / (sum(on_land) or 1))
            for leg, land in zip(self.usual, on_land, strict=True)
        ]


@dataclass(frozen=True)
class TimedLeg:
    sport: str
    km: float
    climbing_m: float
    seconds: float
    # Of threshold power or speed.
    effort: float
    # Whether the athlete's own figures bear on its time.
    is_known: bool


@dataclass(frozen=True)
class Timing:
    legs: tuple[TimedLeg, ...]
    # Each of them.
    transition_s: float

    @property
    def seconds(self) -> float:
        return sum(leg.seconds for leg in self.legs) + (len(self.legs) - 1) * self.transition_s

    @property
    def is_known(self) -> bool:
        known = sum(leg.seconds for leg in self.legs if leg.is_known)
        return known >= MOSTLY * sum(leg.seconds for leg in self.legs)


@dataclass(frozen=True)
class PacedLeg:
    sport: str
    km: float
    minutes: int
    # Of threshold power or speed.
    effort: float


UNKNOWN = Ability()


def paced_legs(
    event: Event,
    km: float | None,
    minutes: float | None,
    climbing_m: float | None = None,
    ability: Ability = UNKNOWN,
) -> tuple[PacedLeg, ...]:
    """What the planner reads. `minutes` is a goal time."""
    course = course_of(event, km, climbing_m, minutes, ability)
    timing = for_goal(course, ability, 60 * minutes) if minutes else estimate(course, ability)
    return tuple(
        PacedLeg(
            leg.sport,
            leg.km,
            min(max(1, round(leg.seconds / 60)), MAX_MINUTES),
            round(leg.effort, 2),
        )
        for leg in timing.legs
    )


def course_of(
    event: Event,
    km: float | None,
    climbing_m: float | None,
    minutes: float | None = None,
    ability: Ability = UNKNOWN,
) -> Course:
    """What is not given is as usual, but a goal time with no distance says how long it is."""

    def of(km: float) -> Course:
        usual = sum(leg.climbing_m for leg in event.legs) * km / event.km
        climbing = usual if climbing_m is None else climbing_m
        return Course(event.legs, km, climbing, event.bunch)

    course = of(km or event.km)
    if minutes and not (km or event.standard):
        for _ in range(4):
            fitting = course.km * 60 * minutes / estimate(course, ability).seconds
            course = of(max(fitting, (climbing_m or 0) / 1000 / STEEPEST))
    return course


def estimate(course: Course, ability: Ability) -> Timing:
    """A leg's effort depends on its time, and its time on the effort. A few rounds settle both."""
    ability = UNKNOWN if course.is_bunch else ability
    seconds = [_usual_seconds(course, n) for n in range(len(course.usual))]
    for _ in range(4):
        seconds = [
            _own_seconds(course, n, ability, seconds) if ability.knows(leg.sport) else seconds[n]
            for n, leg in enumerate(course.usual)
        ]
    transition_s = TRANSITION_S + TRANSITION_SHARE * sum(seconds)
    return _timing(course, ability, seconds, transition_s)


def for_goal(course: Course, ability: Ability, seconds: float) -> Timing:
    """The goal time is shared out as the estimate is, so a strong rider gains on the bike."""
    expected = estimate(course, ability)
    scale = seconds / expected.seconds
    shares = [scale * leg.seconds for leg in expected.legs]
    ability = UNKNOWN if course.is_bunch else ability
    return _timing(course, ability, shares, scale * expected.transition_s)


def level_km(km: float, climbing_m: float) -> float:
    """The flat run that takes as long. Half goes up, and half comes down."""
    up, down = pace_on_hills(2 * climbing_m / (1000 * km))
    return km * (up + down) / 2


def pace_on_hills(gradient: float) -> tuple[float, float]:
    """Up and down, as multiples of the pace on the level. Legs use half of what a descent saves."""
    up, down = hills.cost(np.array([gradient, -gradient]))
    return float(up), float(1 + down) / 2


def held(sport: str, seconds: float) -> float:
    return float(np.interp(seconds / 60, *HELD[sport]))


def _held_among(sport: str, n: int, seconds: Sequence[float]) -> float:
    """A leg is paced as if it went on for half of the others too."""
    effort = held(sport, (seconds[n] + sum(seconds)) / 2)
    return min(effort, MOST_AMONG_OTHERS[sport]) if len(seconds) > 1 else effort


def _timing(course: Course, ability: Ability, seconds: list[float], transition_s: float) -> Timing:
    legs = []
    for n, (leg, part) in enumerate(zip(course.usual, course.parts, strict=True)):
        most, is_known = _held_among(leg.sport, n, seconds), ability.knows(leg.sport)
        needed = _needed(course, n, ability, seconds[n]) if is_known else most
        effort = max(EASIEST, min(needed, most))
        legs.append(TimedLeg(leg.sport, *part, seconds[n], effort, is_known))
    return Timing(tuple(legs), transition_s if len(legs) > 1 else 0)


def _usual_seconds(course: Course, n: int) -> float:
    leg, (km, climbing_m) = course.usual[n], course.parts[n]
    if leg.sport == RUNNING:
        longer = (level_km(km, climbing_m) / level_km(leg.km, leg.climbing_m)) ** SLOWING
    elif leg.sport == CYCLING:
        watts, usual = _club_watts(course.usual, n), _as_usual(course.usual)
        longer = _ride(course, n, watts, CLUB_KG) / _ride(usual, n, watts, CLUB_KG)
    else:
        longer = km / leg.km
    return float(60 * leg.minutes * longer)


def _own_seconds(course: Course, n: int, ability: Ability, seconds: Sequence[float]) -> float:
    sport, (km, climbing_m) = course.usual[n].sport, course.parts[n]
    effort = _held_among(sport, n, seconds)
    if sport == RUNNING and ability.running:
        alone = ability.running.predict(level_km(km, climbing_m)).seconds
        return alone * held(sport, alone) / effort if len(seconds) > 1 else alone
    if sport == CYCLING and ability.ftp:
        return _ride(course, n, effort * ability.ftp, ability.kg or CLUB_KG)
    return 10 * km * (ability.swim_pace or 0) / effort


def _needed(course: Course, n: int, ability: Ability, seconds: float) -> float:
    sport, (km, climbing_m) = course.usual[n].sport, course.parts[n]
    if sport == RUNNING and (basis := ability.running):
        # Threshold pace is what can be raced for an hour.
        pace = ability.pace or 3600 / riding.solve(lambda d: basis.predict(d).seconds - 3600, 1, 25)
        return pace * level_km(km, climbing_m) / seconds
    if sport == CYCLING and (ftp := ability.ftp):
        kg = ability.kg or CLUB_KG
        return riding.solve(lambda effort: seconds - _ride(course, n, effort * ftp, kg), 0.3, 1.3)
    return 10 * km * (ability.swim_pace or 0) / seconds


def _ride(course: Course, n: int, watts: float, kg: float, drag: float | None = None) -> float:
    # A bigger rider pushes more air, by the square of their height rather than its cube.
    area: float = (drag or _drag(course.usual, n)) * (kg / CLUB_KG) ** (2 / 3)
    km, climbing_m = course.parts[n]
    return riding.seconds(km, climbing_m, watts=watts, kg=kg, drag=area, is_uphill=course.is_uphill)


@cache
def _drag(usual: tuple[Leg, ...], n: int) -> float:
    """What gives a club rider the usual time. It stands for position, shelter and surface."""
    course, watts, seconds = _as_usual(usual), _club_watts(usual, n), 60 * usual[n].minutes
    return riding.solve(lambda drag: _ride(course, n, watts, CLUB_KG, drag) - seconds, *DRAG)


def _club_watts(usual: tuple[Leg, ...], n: int) -> float:
    return CLUB_FTP * _held_among(CYCLING, n, [60 * leg.minutes for leg in usual])


def _as_usual(usual: tuple[Leg, ...]) -> Course:
    return Course(usual, sum(leg.km for leg in usual), sum(leg.climbing_m for leg in usual))
