"""The runs that an athlete's race times are predicted from."""

import datetime as dt

from athletes.models import Athlete, Measure
from training import plan
from training.events import race_evidence
from training.events.race_evidence import OLDEST_RACE_DAYS, Basis, Evidence, Run
from training.metrics.races import Result
from training.models import Activity
from training.sports import RUNNING

HARD_STIMULI, HARD_RPE = ("threshold", "vo2max"), 8
# The clock runs on at a drinks station. A much longer stop is a watch that was left running.
LONGEST_STOPS = 1.1


def basis_of(athlete: Athlete, today: dt.date) -> Basis | None:
    paces = athlete.thresholds.filter(measure=Measure.PACE, since__lte=today)
    pace = paces.order_by("since").last()
    # Threshold pace is what can be raced for an hour.
    hour = Evidence("threshold", Result(3600 / pace.value, 3600), pace.since) if pace else None
    runs = runs_between(athlete, today - dt.timedelta(OLDEST_RACE_DAYS), today)
    return race_evidence.choose(runs, hour, today)


def runs_between(athlete: Athlete, first: dt.date, last: dt.date) -> list[Run]:
    paired = paired_with_races(athlete, first, last)
    runs = athlete.activities.filter(sport=RUNNING, date__range=(first, last))
    in_order = runs.defer("notes", "effort", "best_heart_rates").order_by("date", "pk")
    return [_run(each, each.is_race or each.pk in paired) for each in in_order]


def paired_with_races(athlete: Athlete, first: dt.date, last: dt.date) -> set[int]:
    """The ids of activities. A warm-up may be part of the session, but it is not the race."""
    planned = plan.workouts(athlete).filter(date__range=(first, last), kind="race")
    return {
        max(session.parts, key=lambda part: (part.load or 0, part.moving_s or 0)).pk
        for workout in planned
        for session in plan.pairs(athlete, [workout]).values()
    }


def time_of(activity: Activity, is_race: bool) -> int | None:
    seconds, elapsed = activity.moving_s, activity.elapsed_s
    is_timed = is_race and "moving_s" not in activity.edits
    if elapsed and (not seconds or (is_timed and seconds < elapsed <= LONGEST_STOPS * seconds)):
        return elapsed
    return seconds


def _run(activity: Activity, is_race: bool) -> Run:
    is_hard = activity.stimulus in HARD_STIMULI or (activity.rpe or 0) >= HARD_RPE
    return Run(
        activity.pk,
        activity.date,
        activity.distance_m / 1000 if activity.distance_m else None,
        time_of(activity, is_race),
        is_race,
        # With all its efforts struck out, its average must not stand in for them.
        is_hard and bool(activity.best_efforts or not activity.struck),
        {int(span): speed for span, speed in activity.best_efforts.items()},
    )
