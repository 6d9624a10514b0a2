"""The plan for a goal's race: targets, splits and fuel, from how the athlete stands today."""

import datetime as dt
import heapq
from dataclasses import dataclass, replace

from agents.planning.inputs import events
from athletes import units
from athletes.models import Units
from training import library, plan
from training.events import EVENTS, pacing
from training.events.fuel import Fuel, fuel_for
from training.events.pacing import Ability, Course, TimedLeg
from training.events.race_parts import Part, parts_of, split_marks
from training.library import Step
from training.metrics.thresholds import Thresholds
from training.models import Goal, Workout
from training.scoring import Scorer
from training.sports import RUNNING, SWIMMING

# A goal that is further ahead of the estimate would be paced into a collapse.
MOST_GAIN = 0.03
# So that it all fits on one sheet.
MOST_SPLITS, MOST_SPLITS_AMONG_OTHERS, MOST_REHEARSALS = 11, 5, 4
REHEARSED_WITHIN = dt.timedelta(weeks=10)
# A pulse wanders more than a pace does.
HEART_MARGIN = 0.02
RPE_OF_ZONE = ((2, 3), (3, 4), (5, 6), (7, 8), (8, 9), (9, 10), (10, 10))


@dataclass(frozen=True)
class Target:
    label: str
    advice: str
    # Power or pace.
    output: str | None
    heart_rate: str | None
    rpe: str


@dataclass(frozen=True)
class Split:
    km: float
    # From the start of its leg.
    seconds: int


@dataclass(frozen=True)
class LegPlan:
    sport: str
    km: float
    climbing_m: int
    seconds: int
    targets: list[Target]
    splits: list[Split]
    fuel: Fuel


@dataclass(frozen=True)
class RacePlan:
    course: Course
    ability: Ability
    legs: list[LegPlan]
    seconds: int
    transition_s: int
    # None unless it rests on the athlete's own figures.
    estimate_s: int | None
    follows_goal: bool

    @property
    def fuel(self) -> Fuel:
        return Fuel(max(x.fuel.an_hour for x in self.legs), sum(x.fuel.total for x in self.legs))

    @property
    def unknown_sports(self) -> list[str]:
        return [*dict.fromkeys(x.sport for x in self.legs if not self.ability.knows(x.sport))]


def race_plan(goal: Goal, today: dt.date) -> RacePlan:
    """For a goal with an event."""
    ability = events.ability_for(goal, today)
    course = events.course_of(goal, ability)
    timing = expected = pacing.estimate(course, ability)
    gain = events.gain_needed(goal, today)
    follows_goal = bool(goal.minutes) and (gain or 0) <= MOST_GAIN
    if goal.minutes and follows_goal:
        timing = pacing.for_goal(course, ability, 60 * goal.minutes)
    scorer, system, legs = Scorer(goal.athlete), goal.athlete.units, []
    for leg in timing.legs:
        # Somebody else's usual time is no pace to set off at.
        is_timed = leg.is_known or bool(follows_goal and goal.distance_km)
        limits = scorer.thresholds(today, leg.sport)
        targets = [_target(part, leg, limits, is_timed, system) for part in parts_of(course, leg)]
        splits = _splits(course, leg, system) if is_timed and goal.distance_km else []
        fuel = fuel_for(timing.seconds / 60, 0 if leg.sport == SWIMMING else leg.seconds / 60)
        climbing_m, seconds = round(leg.climbing_m), round(leg.seconds)
        legs.append(LegPlan(leg.sport, leg.km, climbing_m, seconds, targets, splits, fuel))
    is_estimated = expected.is_known and (goal.distance_km or not goal.minutes)
    estimate_s = round(expected.seconds) if is_estimated else None
    whole, transition_s = round(timing.seconds), round(timing.transition_s)
    return RacePlan(course, ability, legs, whole, transition_s, estimate_s, follows_goal)


def rehearsals(goal: Goal, today: dt.date) -> list[tuple[Workout, Fuel]]:
    """The long sessions that are most like it, each with the carbohydrate to practise."""
    training = EVENTS[goal.event].training
    days = (max(today, goal.date - REHEARSED_WITHIN), goal.date)
    long = plan.workouts(goal.athlete).filter(date__range=days, kind="long", skipped=False)

    def likeness(workout: Workout) -> tuple[bool, int]:
        template, series = workout.current.library_workout, {d.rehearsal for d in training.values()}
        return bool(template and template.series and template.series in series), workout.minutes

    # A triathlete's rides are all longer than their runs, which need rehearsing too.
    sports, chosen = [sport for sport in training if sport != SWIMMING], []
    for sport in sports:
        own = [workout for workout in long if (workout.sport or goal.sport) == sport]
        chosen += heapq.nlargest(MOST_REHEARSALS // len(sports), own, key=likeness)
    return [(workout, fuel_for(workout.minutes)) for workout in long if workout in chosen]


def _target(part: Part, leg: TimedLeg, limits: Thresholds, is_timed: bool, system: str) -> Target:
    # The threshold at which this effort is the leg's pace, so that targets and splits agree.
    km = pacing.level_km(leg.km, leg.climbing_m) if leg.sport == RUNNING else leg.km
    pace = leg.seconds / km * leg.effort * part.slower if is_timed else None
    limits = replace(limits, pace=pace, swim_pace=pace and pace / 10)

    middle = (part.low + part.high) / 2
    step = Step(part.label, round(leg.seconds), middle, middle, "work", (0, 0))
    step = replace(step, rpe=RPE_OF_ZONE[library.zone(step, leg.sport) - 1], by_feel=part.by_feel)
    exact, loose = (
        library.targets(
            replace(step, low=part.low - margin, high=part.high + margin),
            leg.sport,
            limits,
            miles=system == Units.IMPERIAL,
        )
        for margin in (0, HEART_MARGIN)
    )
    output = None if part.by_feel else exact.power or exact.pace
    return Target(part.label, part.advice, output, loose.heart_rate, exact.rpe)


def _splits(course: Course, leg: TimedLeg, system: str) -> list[Split]:
    """At an even pace, which means nothing in a bunch, up a hill or in open water."""
    if course.is_bunch or course.is_uphill or leg.sport == SWIMMING:
        return []
    unit = units.km_per_unit(system)
    most = MOST_SPLITS if len(course.usual) == 1 else MOST_SPLITS_AMONG_OTHERS
    marks = [unit * mark for mark in split_marks(leg.km / unit, most)]
    return [Split(round(km, 3), round(leg.seconds * km / leg.km)) for km in marks]
