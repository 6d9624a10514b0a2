"""Reading all that a debrief needs."""

import datetime as dt
from itertools import chain

from agents import memory
from agents.debrief import due
from agents.debrief.derived import latest_erasure
from agents.debrief.rules.context import Ahead, Aim, Best, Context, Performed, Record
from agents.readiness.current import safety_advice
from agents.readiness.inputs.records import Records
from agents.readiness.inputs.snapshots import gather
from agents.readiness.rules.decide import decide
from agents.readiness.rules.recovery import is_demanding
from agents.readiness.rules.signals.base import Observation
from athletes.models import Athlete
from training import bests, history, plan
from training.dates import WEEK
from training.library.effort import Trace, trace_of
from training.metrics import rr
from training.metrics.fitness import RECENT_DAYS
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds
from training.metrics.workouts import Prescription
from training.models import Activity
from training.pairing.intervals import Work, work_in
from training.pairing.likeness import is_early, is_its_sport
from training.pairing.sessions import RecordedSession, in_order
from training.prescribing import at_thresholds
from training.scoring import Scorer, what_counts

# Longest first, which is also the order in which they are worth a mention.
RECORD_SPANS = (3600, 1200, 600, 300, 60)
# With fewer earlier activities than this, nearly every one would set a record.
RIVALS_FOR_A_RECORD = 5


def context_of(activity: Activity) -> Context:
    """Of the whole session that the activity is part of."""
    athlete, day = activity.athlete, activity.date
    after_erasure, week = latest_erasure(athlete), plan.span(athlete, day, day + WEEK)
    session = week.session_of(activity)
    parts = in_order(athlete.activities.filter(pk__in=session.ids))
    workout, thresholds = week.workout_of(session), Scorer(athlete).thresholds(day, activity.sport)
    # Watts that were written under another FTP are still those watts.
    planned = at_thresholds(workout.as_done, thresholds) if workout else None
    curve = history.curve(athlete, day)
    recovery = due.recovery_after(session, week, Records(athlete, day, day).recoveries)
    ahead = [
        Ahead(each.date, each.current)
        for each in week.workouts
        if each.minutes and each.pk not in week.finished
    ]
    within = [each for each in ahead if recovery and day < each.date <= recovery.last_day]
    return Context(
        performed=_performed(session, parts, planned, thresholds),
        planned=planned,
        days_late=(day - workout.date).days if workout else 0,
        not_done=_intervals_not_done(session, week),
        recovery_hours=recovery.hours if recovery else None,
        too_soon=next((each for each in within if is_demanding(each.workout)), None),
        ftp=thresholds.ftp,
        threshold_pace=thresholds.pace,
        hrv=_hrv(athlete, day),
        fitness=round(curve[-1].fitness, 1) if curve else None,
        fitness_month_ago=round(curve[-1 - RECENT_DAYS].fitness, 1)
        if len(curve) > RECENT_DAYS
        else None,
        records=tuple(sorted(chain(*map(_records, parts)), key=lambda each: not each.all_time)),
        next_up=ahead[0] if ahead else None,
        aim=_aim(athlete, day),
        best=_best(athlete, planned, day),
        habits=tuple(memory.habits(athlete)),
        is_unwell=bool(safety_advice(athlete, day)),
        after_erasure=after_erasure,
        digest=due.digest_of(activity),
        pairing=due.pairing_of(session, week),
    )


def _performed(
    session: RecordedSession,
    parts: list[Activity],
    planned: Prescription | None,
    thresholds: Thresholds,
) -> Performed:
    streams = [_streams(part) for part in parts]
    traces = [trace_of(each, session.sport, thresholds) if each else None for each in streams]
    beats = [rr.cleaned(each.rr) for each in streams if each and each.rr is not None]
    # These have no sum, so the longest part speaks for the session.
    main = max(parts, key=lambda part: part.moving_s or 0)

    def best(seconds: str) -> float | None:
        return max(filter(None, (part.best_efforts.get(seconds) for part in parts)), default=None)

    is_race = session.is_race or bool(planned and planned.kind == "race")
    # A race is its longest part, without the warm-up and the ride home.
    seconds = main.moving_s if is_race else session.moving_s
    return Performed(
        date=session.date,
        sport=session.sport,
        minutes=round(seconds / 60) if seconds else None,
        load=session.load,
        load_source=main.load_source,
        normalized_power=main.normalized_power if len(parts) == 1 else None,
        decoupling=main.decoupling,
        rmssd=rr.rmssd(max(beats, key=len)) if beats else None,
        trace=Trace.joined(traces),
        best_20_minutes=best("1200"),
        best_hour=best("3600"),
        stimulus=main.stimulus,
        is_race=is_race,
        metres=session.metres,
        is_on_trust=bool(main.prescribed)
        and main.load_source in ("reported", "rpe")
        and not main.reported_load,
    )


def _intervals_not_done(session: RecordedSession, week: plan.Span) -> Prescription | None:
    """The hard workout that it was said to be, or could be taken for, if it had no intervals."""
    if workout := week.workout_of(session):
        planned = workout.as_done
        is_without = planned.is_hard and work_in(session.profile, planned) == Work.ABSENT
        return planned if is_without and planned.kind != "race" else None
    answered = {*week.done, *week.reconciled.unsure}
    for each in week.planned_on(session.date):
        is_due = each.pk not in answered and not (each.skipped or is_early(session, each))
        is_intervals = each.current.is_hard and each.kind != "race" and not session.is_race
        could_be = is_its_sport(session.sport, each) and (session.minutes or 0) >= each.minutes / 2
        if is_due and is_intervals and could_be and not session.parts[0].is_pinned:
            return each.current
    return None


def _streams(activity: Activity) -> Streams | None:
    recordings = list(activity.recordings.all())
    return what_counts(activity, recordings, recordings[0].samples()).streams


def _hrv(athlete: Athlete, day: dt.date) -> Observation | None:
    inputs = gather(athlete, day)
    signals = decide(inputs.snapshot, inputs.policy).signals
    return next((seen for seen in signals if seen.key == "hrv" and seen.value is not None), None)


def _records(activity: Activity) -> tuple[Record, ...]:
    rivals = activity.athlete.activities.filter(sport=activity.sport, date__lt=activity.date)
    if not activity.best_efforts or rivals.exclude(best_efforts={}).count() < RIVALS_FOR_A_RECORD:
        return ()
    ranks = bests.ranks(activity)
    return tuple(
        Record(span, activity.best_efforts[str(span)], ranks[span] != "recent")
        for span in RECORD_SPANS
        if ranks.get(span)
    )


def _aim(athlete: Athlete, day: dt.date) -> Aim | None:
    goal = plan.next_goal(athlete, day + dt.timedelta(1))
    return Aim((goal.date - day).days, goal.target_fitness, goal.target_ftp) if goal else None


def _best(athlete: Athlete, planned: Prescription | None, day: dt.date) -> Best | None:
    known = memory.recall(athlete, f"best:{planned.template}") if planned else None
    if known and known.figures and known.figures["date"] < day.isoformat():
        return Best(dt.date.fromisoformat(known.figures["date"]), known.figures["value"])
    return None
