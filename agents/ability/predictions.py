"""An athlete's running times as trained today, and whether their goals are on track."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from agents.ability.rules import race_evidence
from agents.ability.rules.race_evidence import OLDEST_RACE_DAYS, Basis, Evidence, Run
from agents.ability.rules.race_times import Prediction
from athletes import units
from athletes.models import Athlete, Measure
from training import plan
from training.dates import with_year
from training.metrics.races import EVENTS, Result, clock
from training.models import Activity, Goal
from training.sports import RUNNING

NO_EVIDENCE = (
    "There is nothing to predict from yet. It takes a race with its distance, a hard run or a "
    "threshold pace: easy running does not show what you can do."
)
HARD_STIMULI, HARD_RPE = ("threshold", "vo2max"), 8
# The clock runs on at a drinks station. A much longer stop is a watch that was left running.
LONGEST_STOPS = 1.1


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
    events = {event: basis.predict(km) for event, km in EVENTS.items()}
    return RaceTimes(basis, described(basis, athlete), events)


def progress(athlete: Athlete, goals: Sequence[Goal], today: dt.date) -> dict[int, Progress]:
    """By id, for the running goals that have a time and a distance."""
    timed = [(goal, km) for goal in goals if goal.minutes and (km := running_km(goal))]
    if not (timed and (basis := basis_of(athlete, today))):
        return {}
    return {g.pk: Progress(round(60 * (g.minutes or 0)), basis.predict(km)) for g, km in timed}


def running_km(goal: Goal) -> float | None:
    if not goal.distance_km or goal.kind == Goal.Kind.FTP:
        return None
    sport = goal.sport or plan.preferences_of(goal.athlete).main_sport
    return goal.distance_km if sport == RUNNING else None


def basis_of(athlete: Athlete, today: dt.date) -> Basis | None:
    paces = athlete.thresholds.filter(measure=Measure.PACE, since__lte=today)
    pace = paces.order_by("since").last()
    # Threshold pace is what can be raced for an hour.
    hour = Evidence("threshold", Result(3600 / pace.value, 3600), pace.since) if pace else None
    runs = runs_between(athlete, today - dt.timedelta(OLDEST_RACE_DAYS), today)
    return race_evidence.choose(runs, hour, today)


def runs_between(athlete: Athlete, first: dt.date, last: dt.date) -> list[Run]:
    planned = list(plan.workouts(athlete).filter(date__range=(first, last), kind="race"))
    # A warm-up may be part of the session, but it is not the race.
    paired = {
        max(session.parts, key=lambda part: (part.load or 0, part.moving_s or 0)).pk
        for workout in planned
        for session in plan.pairs(athlete, [workout]).values()
    }
    runs = athlete.activities.filter(sport=RUNNING, date__range=(first, last))
    in_order = runs.defer("notes", "effort", "best_heart_rates").order_by("date", "pk")
    return [_run(each, each.is_race or each.pk in paired) for each in in_order]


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


def _run(activity: Activity, is_race: bool) -> Run:
    seconds, elapsed = activity.moving_s, activity.elapsed_s
    is_timed = is_race and "moving_s" not in activity.edits
    if elapsed and (not seconds or (is_timed and seconds < elapsed <= LONGEST_STOPS * seconds)):
        seconds = elapsed
    is_hard = activity.stimulus in HARD_STIMULI or (activity.rpe or 0) >= HARD_RPE
    return Run(
        activity.pk,
        activity.date,
        activity.distance_m / 1000 if activity.distance_m else None,
        seconds,
        is_race,
        # With all its efforts struck out, its average must not stand in for them.
        is_hard and bool(activity.best_efforts or not activity.struck),
        {int(span): speed for span, speed in activity.best_efforts.items()},
    )
