"""How like a workout a session was. docs/planning.md has the rules in words."""

from __future__ import annotations

import datetime as dt
from enum import IntEnum
from typing import TYPE_CHECKING

from training.library.effort import intensity_on_power_scale
from training.metrics.workouts import GYM_KINDS, HARD_INTENSITY, Prescription, intensity_of
from training.pairing.intervals import Work, work_in
from training.pairing.sessions import COMMUTE, LONGEST_COMMUTE_S, RecordedSession
from training.sports import get_sport, is_in_water

if TYPE_CHECKING:
    from training.models import Workout

# Shares of the planned length.
SHORTEST, NEARLY_ALL, LONGEST = 0.5, 0.75, 1.35
# A ride with this many times the workout's load was something else that fell on its day.
FAR_MORE = 2.5
# Within this of a workout's set time, a session began when the workout was due.
ON_TIME = dt.timedelta(hours=3)


class Likeness(IntEnum):
    OTHER = 0
    UNSURE = 1
    # That workout, though shorter, longer, easier or harder.
    ATTEMPT = 2
    SAME = 3


BY_WORK = {
    Work.ABSENT: Likeness.OTHER,
    Work.FAINT: Likeness.UNSURE,
    Work.ATTEMPTED: Likeness.ATTEMPT,
    Work.AS_WRITTEN: Likeness.SAME,
}


def likeness(session: RecordedSession, workout: Workout) -> Likeness:
    """To the workout as it was planned, or as it has been eased."""
    if session.ids.intersection(workout.not_done_by) or get_sport(session.sport).motorised:
        return Likeness.OTHER
    return max((_to(session, workout, each) for each in versions(workout)), default=Likeness.OTHER)


def versions(workout: Workout) -> list[Prescription]:
    return [each for each in dict.fromkeys((workout.original, workout.current)) if each.minutes]


def length_of(session: RecordedSession, planned: Prescription) -> float:
    """As a share of the plan. A bare load stands in for it."""
    if session.minutes:
        return planned.share_done(session.minutes, session.metres)
    return 1.0 if session.load is None else min(session.load / planned.load, LONGEST)


def distance(session: RecordedSession, workout: Workout) -> float:
    """For choosing between sessions that are equally like it. The least wins."""
    length = min(abs(length_of(session, each) - 1) for each in versions(workout))
    late = lateness(session, workout)
    hours = 2 if late is None else min(abs(late.total_seconds()) / 3600, 6)
    days = (session.date - workout.date).days
    return round(length + 0.03 * hours + 0.1 * abs(days) + 0.05 * (days < 0), 6)


def lateness(session: RecordedSession, workout: Workout) -> dt.timedelta | None:
    """By the clock, whatever the day."""
    start = session.parts[0].local_start
    if start is None or workout.time is None:
        return None
    due = start.replace(hour=workout.time.hour, minute=workout.time.minute)
    return dt.timedelta(seconds=(start - due).total_seconds())


def is_on_time(session: RecordedSession, workout: Workout) -> bool | None:
    late = lateness(session, workout)
    return None if late is None else abs(late) <= ON_TIME


def is_early(session: RecordedSession, workout: Workout) -> bool:
    """Whether it is known to be apart from the workout, which may then be still to come."""
    late = lateness(session, workout)
    # The plan may have a commute in it.
    is_its_own = COMMUTE.search(workout.name) or (
        workout.protected and is_on_time(session, workout)
    )
    return (session.is_commute and not is_its_own) or (late is not None and late < -ON_TIME)


def may_be_a_commute(session: RecordedSession, workout: Workout) -> bool:
    if (session.moving_s or 0) > LONGEST_COMMUTE_S or is_in_water(session.sport):
        return False
    start = session.parts[0].local_start
    in_the_morning = workout.time is None and start is not None and start.hour < 12
    return (in_the_morning and not session.is_hard) or is_early(session, workout)


def is_its_sport(sport: str, workout: Workout) -> bool:
    return any(_suits(sport, each) for each in versions(workout))


def _to(session: RecordedSession, workout: Workout, planned: Prescription) -> Likeness:
    length = length_of(session, planned)
    # Most of an eased workout must be there, or any ride to the shops would finish it.
    if length < (SHORTEST if planned == workout.original else NEARLY_ALL):
        is_no_errand = (session.moving_s or 0) > LONGEST_COMMUTE_S and length >= 1 / 3
        return (
            Likeness.UNSURE if is_no_errand and _suits(session.sport, planned) else Likeness.OTHER
        )
    if not _suits(session.sport, planned):
        is_a_stroll = get_sport(session.sport).stroll and planned.kind != "recovery"
        return Likeness.OTHER if is_a_stroll else Likeness.UNSURE
    if planned.kind == "race":
        is_apart = may_be_a_commute(session, workout) and _is_easy(session)
        return Likeness.UNSURE if is_apart and not session.is_race else Likeness.SAME
    if session.is_race:
        return Likeness.OTHER
    if planned.kind in GYM_KINDS:
        return Likeness.SAME if NEARLY_ALL <= length <= LONGEST else Likeness.ATTEMPT

    found = (_to_hard if planned.is_hard else _to_steady)(session, workout, planned)
    is_far_more = (session.load or 0) > max(FAR_MORE * planned.load, planned.load + 80)
    return Likeness.OTHER if is_far_more and found < Likeness.SAME else found


def _to_hard(session: RecordedSession, workout: Workout, planned: Prescription) -> Likeness:
    work = work_in(session.profile, planned)
    found = _by_totals(session, planned) if work is None else BY_WORK[work]
    if not may_be_a_commute(session, workout):
        return found
    if found == Likeness.UNSURE:
        return Likeness.OTHER
    is_unproven = work is None and found == Likeness.ATTEMPT and not session.is_hard
    return Likeness.UNSURE if is_unproven and _is_apart(session, workout, planned) else found


def _by_totals(session: RecordedSession, planned: Prescription) -> Likeness:
    """With no samples to find intervals in."""
    if (effort := _effort(session, planned)) is None:
        felt = max((part.rpe for part in session.parts if part.rpe), default=10)
        return Likeness.OTHER if felt < 4 else Likeness.UNSURE if felt < 5 else Likeness.ATTEMPT
    if effort < (0.9 if _is_easy(session) else 0.8):
        return Likeness.OTHER if effort < 0.72 else Likeness.UNSURE
    is_close = abs(effort - 1) <= 0.08 and abs(length_of(session, planned) - 1) <= 0.15
    return Likeness.SAME if is_close and not _is_easy(session) else Likeness.ATTEMPT


def _to_steady(session: RecordedSession, workout: Workout, planned: Prescription) -> Likeness:
    if may_be_a_commute(session, workout) and _is_apart(session, workout, planned):
        return Likeness.UNSURE
    # A long session may have work in it, so only its load can show that it was something else.
    is_too_hard = session.is_hard and not planned.is_key
    is_too_hard = is_too_hard or (_effort(session, planned) or 1) > 1.1
    is_whole = NEARLY_ALL <= length_of(session, planned) <= LONGEST and session.minutes
    return Likeness.SAME if is_whole and not is_too_hard else Likeness.ATTEMPT


def _is_apart(session: RecordedSession, workout: Workout, planned: Prescription) -> bool:
    """Of a possible commute: whether its length argues against it too."""
    length = length_of(session, planned)
    return abs(length - 1) > 0.08 if is_early(session, workout) else length < NEARLY_ALL


def _effort(session: RecordedSession, planned: Prescription) -> float | None:
    """Its intensity as a share of the plan's. Only some sports have a scale to plan that on."""
    if session.intensity is None or planned.other_sport or is_in_water(session.sport):
        return None
    return session.intensity / intensity_of(planned.load, planned.minutes)


def _is_easy(session: RecordedSession) -> bool:
    intensity = session.intensity
    if session.is_hard or intensity is None:
        return False
    return bool(intensity_on_power_scale(intensity, session.sport) < HARD_INTENSITY)


def _suits(sport: str, planned: Prescription) -> bool:
    done = get_sport(sport)
    if sport in ("other", planned.sport):
        return True
    if planned.kind in GYM_KINDS:
        return done.in_gym and done.kind in ("", planned.kind)
    if planned.sport:
        return done.vague
    is_too_gentle = done.stroll and planned.kind != "recovery"
    return not (done.in_gym or done.assisted_by or is_too_gentle)
