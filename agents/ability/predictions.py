"""An athlete's running times as trained today, and whether their goals are on track."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from agents.planning.inputs import events
from agents.planning.inputs.runs import basis_of
from athletes import units
from athletes.models import Athlete
from training import plan
from training.dates import with_year
from training.events import pacing
from training.events.race_evidence import Basis
from training.events.race_times import Prediction
from training.metrics.races import EVENTS, clock
from training.models import Goal
from training.sports import RUNNING

NO_EVIDENCE = (
    "There is nothing to predict from yet. It takes a race with its distance, a hard run or a "
    "threshold pace: easy running does not show what you can do."
)


@dataclass(frozen=True)
class RaceTimes:
    basis: Basis
    # The same in a sentence.
    because: str
    # By the keys of `EVENTS`.
    events: dict[str, Prediction]


@dataclass(frozen=True)
class Progress:
    """A goal's time beside what the athlete could run today."""

    aim: int
    prediction: Prediction

    @property
    def is_on_track(self) -> bool:
        return self.prediction.seconds <= self.aim


def race_times(athlete: Athlete, today: dt.date) -> RaceTimes | None:
    if not (basis := basis_of(athlete, today)):
        return None
    times = {event: basis.predict(km) for event, km in EVENTS.items()}
    return RaceTimes(basis, described(basis, athlete), times)


def progress(athlete: Athlete, goals: Sequence[Goal], today: dt.date) -> dict[int, Progress]:
    """By id, for the running goals that have a time and a distance."""
    timed = [(goal, level_km(goal)) for goal in goals if goal.minutes and running_km(goal)]
    if not (timed and (basis := basis_of(athlete, today))):
        return {}
    return {g.pk: Progress(round(60 * (g.minutes or 0)), basis.predict(km)) for g, km in timed}


def running_km(goal: Goal) -> float | None:
    if not goal.distance_km or goal.kind == Goal.Kind.FTP:
        return None
    sport = goal.sport or plan.preferences_of(goal.athlete).main_sport
    return goal.distance_km if sport == RUNNING else None


def level_km(goal: Goal) -> float:
    """For a goal that `running_km` knows: the flat run that takes as long."""
    climbing_m = events.course_of(goal).climbing_m if goal.event_label else goal.climbing_m
    return pacing.level_km(goal.distance_km or 0, climbing_m or 0)


def described(basis: Basis, athlete: Athlete) -> str:
    evidence, result = basis.evidence, basis.evidence.result
    ran = f"{units.distance(1000 * result.km, athlete.units)} in {clock(result.seconds)}"
    day = with_year(evidence.date) if evidence.date else "an unknown day"
    pace = units.pace(result.seconds / result.km, athlete.units)
    source = {
        "race": f"your race of {day}, {ran}",
        "effort": f"your effort in training on {day}, {ran}",
        "threshold": f"your threshold pace of {pace}, set on {day}",
    }[evidence.source]
    if basis.weekly_km is None:
        return f"From {source}. None of your training is known, so a typical week is assumed."
    return f"From {source}, and {units.distance(1000 * basis.weekly_km, athlete.units)} a week."
