"""What a goal's event will ask of this athlete."""

import datetime as dt

from agents.planning.inputs import runs
from athletes.models import Measure
from athletes.thresholds import History
from training import plan
from training.events import EVENTS, pacing
from training.events.pacing import Ability, Course, PacedLeg
from training.models import Goal
from training.sports import CYCLING, RUNNING, SWIMMING

# With no weight given. Anyone else is taken to weigh what a club rider does.
USUAL_KG = {"female": 62}


def legs_of(goal: Goal, today: dt.date) -> tuple[PacedLeg, ...]:
    """Empty for a goal with no event."""
    if not (event := EVENTS.get(goal.event)):
        return ()
    ability = ability_for(goal, today)
    return pacing.paced_legs(event, goal.distance_km, goal.minutes, goal.climbing_m, ability)


def gain_needed(goal: Goal, today: dt.date) -> float | None:
    """How much faster the goal time is than today's estimate: 0.08 for 8%. It may be negative."""
    if not (goal.event in EVENTS and goal.minutes and goal.distance_km):
        return None
    ability = ability_for(goal, today)
    expected = pacing.estimate(course_of(goal, ability), ability)
    return expected.seconds / (60 * goal.minutes) - 1 if expected.is_known else None


def course_of(goal: Goal, ability: Ability = pacing.UNKNOWN) -> Course:
    event = EVENTS[goal.event]
    return pacing.course_of(event, goal.distance_km, goal.climbing_m, goal.minutes, ability)


def ability_for(goal: Goal, today: dt.date) -> Ability:
    """Only what bears on its event. Thresholds are those in force, which workouts use too."""
    athlete, sports = goal.athlete, EVENTS[goal.event].sports
    history = History(athlete)
    known = {name: value for sport in sports for name, value in history.on(today, sport).items()}
    kg = plan.settings_of(athlete).weight_kg if CYCLING in sports else None
    return Ability(
        ftp=known.get(Measure.FTP),
        kg=kg or USUAL_KG.get(athlete.sex),
        pace=known.get(Measure.PACE),
        swim_pace=known.get(Measure.SWIM_PACE) if SWIMMING in sports else None,
        running=runs.basis_of(athlete, today) if RUNNING in sports else None,
    )
