"""Reading the history that levels are worked out from."""

import datetime as dt
from collections.abc import Iterator
from itertools import pairwise
from typing import cast

from agentlog.reading import OWNER, read
from agents.ability.rules.levels import (
    LEVELLED,
    MAY_LOWER,
    Adjustment,
    Event,
    Result,
    Went,
    shift_for,
)
from agents.models import Debrief, SessionRating
from agents.readiness.current import current_call
from athletes.models import Athlete, Measure
from training import plan, wellness
from training.dates import DAY, span
from training.library.difficulty import difficulty, difficulty_of_ride
from training.metrics.workouts import KINDS
from training.models import Workout
from training.pairing.intervals import Work, work_in
from training.pairing.sessions import RecordedSession
from training.sports import CYCLING, ENDURANCE, RUNNING, SWIMMING

LOOK_BACK = dt.timedelta(180)
# Days without a sport that cost nothing, and the points that each further week costs.
FREE_DAYS, FADE_A_WEEK = 7, 0.5
# Hills and groups add up to more than they would as intervals, so free riding shows this much less.
UNSTRUCTURED, MOST_UNSTRUCTURED = 2.0, 5.0
THRESHOLDS = ((Measure.FTP, CYCLING), (Measure.PACE, RUNNING), (Measure.SWIM_PACE, SWIMMING))


def history_of(athlete: Athlete, today: dt.date) -> list[Event]:
    first = today - LOOK_BACK
    done = plan.span(athlete, first, today)
    ratings = {r.workout_id: r for r in athlete.session_ratings.filter(workout__date__gte=first)}
    debriefs = athlete.debriefs.filter(activity__date__gte=first).select_related("entry__stored")
    by_activity = {each.activity_id: each for each in debriefs}
    results = []
    for session in done.sessions:
        if workout := done.workout_of(session):
            rating, debrief = ratings.get(workout.pk), by_activity.get(session.pk)
            results.append(_of_workout(athlete, workout, session, rating, debrief))
        else:
            results.append(_of_free_session(session))
    events: list[Event] = [*_new_thresholds(athlete, first, today)]
    for sport in ENDURANCE:
        days = sorted({each.date for each in done.sessions if each.sport == sport})
        events += _time_off(athlete, sport, days, today)
    # A threshold or a break comes before the session of its day.
    return sorted([*events, *filter(None, results)], key=lambda event: event.date)


def _of_workout(
    athlete: Athlete,
    workout: Workout,
    session: RecordedSession,
    rating: SessionRating | None,
    debrief: Debrief | None,
) -> Result | None:
    planned = workout.as_done
    if planned.kind not in LEVELLED or (points := difficulty(planned)) is None:
        return None
    went = cast(Went, rating.felt) if rating else _as_read(workout, session, debrief)
    if went is None:
        return None
    is_excused = False
    if went in MAY_LOWER:
        call = current_call(athlete, session.date)
        has_reason = rating and rating.reason not in (None, SessionRating.Reason.TOO_HARD)
        is_excused = bool(has_reason or (call and call.decision.caps))
    name = planned.library_workout.name if planned.library_workout else planned.label
    return Result(
        session.date, planned.sport, planned.kind, points, went, is_excused, name, workout.pk
    )


def _as_read(workout: Workout, session: RecordedSession, debrief: Debrief | None) -> Went | None:
    """None where it may only have been cut short, which says nothing unless the athlete does."""
    planned = workout.as_done
    marks = read(debrief.entry, OWNER).outcome.get("parts", {}) if debrief else {}
    is_whole = (session.minutes or planned.minutes) >= 0.85 * planned.minutes
    if not planned.is_hard:
        return "done" if is_whole else None
    work = work_in(session.profile, planned)
    if work == Work.ABSENT:
        return None
    if (hit := marks.get("intervals")) is None:
        return "done" if is_whole and work != Work.FAINT else None
    if hit == 10:
        return "done"
    if not is_whole:
        return None
    # On a road, an interval a shade under its target is no sign of being at the limit.
    if work == Work.AS_WRITTEN:
        return "done"
    return "failed" if hit < 5 else "very_hard"


def _of_free_session(session: RecordedSession) -> Result | None:
    profile, kind = session.profile, max(session.parts, key=lambda p: p.moving_s or 0).stimulus
    if not (session.is_hard and profile and profile.sensor != "heart_rate" and kind in LEVELLED):
        return None
    points = difficulty_of_ride(profile, session.sport, kind) if KINDS[kind].hard else None
    if points is None:
        return None
    points = round(max(min(points - UNSTRUCTURED, MOST_UNSTRUCTURED), 1), 1)
    return Result(session.date, session.sport, kind, points, "done")


def _new_thresholds(athlete: Athlete, first: dt.date, today: dt.date) -> Iterator[Adjustment]:
    rows = list(athlete.thresholds.filter(since__lte=today + DAY).order_by("since"))
    for measure, sport in THRESHOLDS:
        for old, new in pairwise(row for row in rows if row.measure == measure):
            ratio = new.value / old.value if measure == Measure.FTP else old.value / new.value
            if new.since >= first and ratio != 1:
                yield Adjustment(new.since, sport, "threshold", shift_for(sport, ratio))


def _time_off(
    athlete: Athlete, sport: str, days: list[dt.date], today: dt.date
) -> Iterator[Adjustment]:
    for before, back in pairwise([*days, today] if days else ()):
        if (back - before).days > FREE_DAYS + 7:
            diary = wellness.Diary(athlete, before, back)
            well = sum(not diary.symptoms_on(day).illness for day in span(before + DAY, back - DAY))
            if (weeks := (well - FREE_DAYS) // 7) > 0:
                yield Adjustment(
                    back, sport, "time_off", dict.fromkeys(LEVELLED, -FADE_A_WEEK * weeks)
                )
