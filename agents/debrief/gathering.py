"""Reading all that a debrief needs."""

import datetime as dt

from agents import memory
from agents.debrief.derived import latest_erasure
from agents.debrief.rules.context import Ahead, Aim, Best, Context, Performed, Record
from agents.readiness.current import safety_advice
from agents.readiness.inputs.snapshots import gather
from agents.readiness.rules.decide import decide
from agents.readiness.rules.signals.base import Observation
from athletes.models import Athlete
from training import bests, history, plan
from training.library.effort import trace_of
from training.metrics import rr
from training.metrics.fitness import RECENT_DAYS
from training.metrics.thresholds import Thresholds
from training.metrics.workouts import Prescription
from training.models import Activity
from training.scoring import Scorer, what_counts

# Longest first, which is also the order in which they are worth a mention.
RECORD_SPANS = (3600, 1200, 600, 300, 60)
# With fewer earlier activities than this, nearly every one would set a record.
RIVALS_FOR_A_RECORD = 5


def context_of(activity: Activity) -> Context:
    athlete, day = activity.athlete, activity.date
    after_erasure = latest_erasure(athlete)
    thresholds, planned = Scorer(athlete).thresholds(day, activity.sport), _planned(activity)
    curve = history.curve(athlete, day)
    return Context(
        performed=_performed(activity, thresholds),
        planned=planned,
        ftp=thresholds.ftp,
        threshold_pace=thresholds.pace,
        hrv=_hrv(athlete, day),
        fitness=round(curve[-1].fitness, 1) if curve else None,
        fitness_month_ago=round(curve[-1 - RECENT_DAYS].fitness, 1)
        if len(curve) > RECENT_DAYS
        else None,
        records=_records(activity),
        next_up=_next_up(athlete, day),
        aim=_aim(athlete, day),
        best=_best(athlete, planned, day),
        habits=tuple(memory.habits(athlete)),
        is_unwell=bool(safety_advice(athlete, day)),
        after_erasure=after_erasure,
    )


def _performed(activity: Activity, thresholds: Thresholds) -> Performed:
    recordings = list(activity.recordings.all())
    streams = what_counts(activity, recordings, recordings[0].samples()).streams
    beats = None if streams is None else streams.rr
    return Performed(
        date=activity.date,
        sport=activity.sport,
        minutes=round(activity.moving_s / 60) if activity.moving_s else None,
        load=activity.load,
        load_source=activity.load_source,
        normalized_power=activity.normalized_power,
        decoupling=activity.decoupling,
        rmssd=None if beats is None else rr.rmssd(rr.cleaned(beats)),
        trace=trace_of(streams, activity.sport, thresholds) if streams else None,
        best_20_minutes=activity.best_efforts.get("1200"),
        best_hour=activity.best_efforts.get("3600"),
    )


def _planned(activity: Activity) -> Prescription | None:
    workouts = list(plan.workouts(activity.athlete).filter(date=activity.date))
    paired = plan.pairs(activity.athlete, workouts)
    return next((each.current for each in workouts if paired.get(each.pk) == activity), None)


def _hrv(athlete: Athlete, day: dt.date) -> Observation | None:
    inputs = gather(athlete, day)
    signals = decide(inputs.snapshot, inputs.policy).signals
    return next((seen for seen in signals if seen.key == "hrv" and seen.value is not None), None)


def _records(activity: Activity) -> tuple[Record, ...]:
    rivals = activity.athlete.activities.filter(sport=activity.sport, date__lt=activity.date)
    if not activity.best_efforts or rivals.exclude(best_efforts={}).count() < RIVALS_FOR_A_RECORD:
        return ()
    ranks = bests.ranks(activity)
    records = [
        Record(span, activity.best_efforts[str(span)], ranks[span] != "recent")
        for span in RECORD_SPANS
        if ranks.get(span)
    ]
    return tuple(sorted(records, key=lambda record: not record.all_time))


def _next_up(athlete: Athlete, day: dt.date) -> Ahead | None:
    week = (day + dt.timedelta(1), day + dt.timedelta(7))
    workout = plan.workouts(athlete).filter(date__range=week, minutes__gt=0).first()
    return Ahead(workout.date, workout.current) if workout else None


def _aim(athlete: Athlete, day: dt.date) -> Aim | None:
    goal = plan.next_goal(athlete, day + dt.timedelta(1))
    return Aim((goal.date - day).days, goal.target_fitness, goal.target_ftp) if goal else None


def _best(athlete: Athlete, planned: Prescription | None, day: dt.date) -> Best | None:
    known = memory.recall(athlete, f"best:{planned.template}") if planned else None
    if known and known.figures and known.figures["date"] < day.isoformat():
        return Best(dt.date.fromisoformat(known.figures["date"]), known.figures["value"])
    return None
