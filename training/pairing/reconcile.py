"""The one function that says what became of each workout. Every page and message reads it."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from training import bricks
from training.metrics.workouts import GYM_KINDS
from training.pairing import likeness as compare
from training.pairing.intervals import Work, work_in
from training.pairing.likeness import LONGEST, NEARLY_ALL, SHORTEST, Likeness, length_of
from training.pairing.sessions import (
    RecordedSession,
    chains,
    in_order,
    possible_sessions,
    round_trips,
)
from training.sports import MULTISPORT

if TYPE_CHECKING:
    from training.models import Activity, Workout

# How far from its day a workout is looked for, and how far away the athlete may say that it was.
NEAR, NEAR_IF_SAID = dt.timedelta(2), dt.timedelta(3)
# Give `reconcile` this much on either side of the days that you ask about.
MARGIN = dt.timedelta(7)


@dataclass(frozen=True)
class Reconciled:
    """Each dict is by workout id."""

    done: dict[int, RecordedSession] = field(default_factory=dict)
    # It was not done, and the day has had this training in its place.
    replaced: dict[int, RecordedSession] = field(default_factory=dict)
    # Only the athlete can say whether this was it.
    unsure: dict[int, RecordedSession] = field(default_factory=dict)
    # Every activity is in exactly one.
    sessions: list[RecordedSession] = field(default_factory=list)


def reconcile(workouts: Iterable[Workout], activities: Sequence[Activity]) -> Reconciled:
    """The surest pairs are made first, so that a doubtful one never takes what they need."""
    pairs = _Pairs([each for each in workouts if compare.versions(each)], activities)
    pairs.as_said(lambda activity: activity.is_pinned)
    pairs.in_one_file()
    pairs.by(lambda s, w: s.date == w.date and _is_hard(w) and pairs.like(s, w) == Likeness.SAME)
    pairs.as_said(lambda activity: activity.marked_done_on is not None)
    pairs.by(lambda s, w: s.date > w.date and pairs.is_plainly(s, w) and pairs.is_moved(s, w))
    pairs.by(lambda s, w: _is_its_day(s, w) and pairs.like(s, w) == Likeness.SAME)
    pairs.by(lambda s, w: _is_key(w) and pairs.is_moved(s, w))
    pairs.by(pairs.is_an_attempt)
    pairs.by(pairs.is_straight_after)
    pairs.by(pairs.is_moved_easy)

    spare = chains([each for each in activities if each.pk not in pairs.taken], pairs.commutes)
    unsure = pairs.questions(spare)
    sessions = [*dict.fromkeys(pairs.done.values()), *spare]
    order = {each.pk: place for place, each in enumerate(in_order(activities))}
    sessions.sort(key=lambda session: order[session.pk])
    return Reconciled(pairs.done, pairs.replacements(sessions, unsure), unsure, sessions)


def already_there(
    found: Reconciled, workout: Workout, minutes: float, today: dt.date, *, any_sport: bool = True
) -> RecordedSession | None:
    """The training that someone means who says on `today` that they did the workout."""
    if (done := found.done.get(workout.pk)) and done.date <= max(today, workout.date):
        return done
    paired = [*found.done.values()]
    asked_about = [each.get(workout.pk) for each in (found.replaced, found.unsure)]

    def could_be(session: RecordedSession) -> bool:
        is_refused = session.parts[0].is_pinned or session.ids & {*workout.not_done_by}
        if is_refused or session in paired:
            return False
        share = (session.minutes or minutes) / minutes
        if not compare.is_its_sport(session.sport, workout):
            return any_sport and session in asked_about and 2 / 3 <= share <= LONGEST
        if session.date != workout.date:
            return session in asked_about and session.date <= today
        if compare.may_be_a_commute(session, workout):
            is_in_doubt = session in asked_about and not compare.is_early(session, workout)
            is_as_long = abs(share - 1) <= 0.15 or (is_in_doubt and share >= 0.66)
            return is_as_long and not session.is_commute
        return session in asked_about or share >= 0.5

    possible = filter(could_be, found.sessions)
    return min(possible, key=lambda each: abs((each.minutes or 0) - minutes), default=None)


class _Pairs:
    def __init__(self, workouts: list[Workout], activities: Sequence[Activity]) -> None:
        self.workouts = {workout.pk: workout for workout in workouts}
        self.done: dict[int, RecordedSession] = {}
        self.taken: set[int] = set()
        self.activities, self.commutes = activities, round_trips(activities)
        self.possible = list(possible_sessions(activities, self.commutes))
        # Each open workout, with each session that is close enough to have been it.
        self.near = list(self._near(self.possible))
        self.like = cache(compare.likeness)
        # Until its workout has been given away, what the athlete marked as done is no other's.
        self.meant_for = {
            each.pk: each.workout_id
            for each in activities
            if (each.is_pinned and not each.workout_id) or self._is_meant(each)
        }

    def by(self, rule: Callable[[RecordedSession, Workout], bool]) -> None:
        self.near = [(s, w) for s, w in self.near if w.pk not in self.done]
        self._take((s, w) for s, w in self.near if self._is_free(s, w) and rule(s, w))

    def as_said(self, is_said: Callable[[Activity], bool]) -> None:
        said = [each for each in self.activities if is_said(each) and self._is_meant(each)]
        for workout in self._open():
            if own := [a for a in said if a.workout_id == workout.pk and a.pk not in self.taken]:
                alone = RecordedSession(tuple(in_order(own)))
                longer = [
                    s for s in self.possible if s.ids > alone.ids and self._is_free(s, workout)
                ]
                self._take((session, workout) for session in (alone, *longer))
        for activity in said:
            del self.meant_for[activity.pk]

    def in_one_file(self) -> None:
        """A brick, or a race with legs, recorded whole is each of its parts."""
        workouts = [*self.workouts.values()]
        for session in (each for each in self.possible if each.sport == MULTISPORT):
            day = [each for each in workouts if each.date == session.date]
            legs = [each for each in day if each.kind == "race"]
            wholes = (legs, *([each, *bricks.after(each, day)] for each in day))
            for parts in (each for each in wholes if len(each) > 1):
                is_whole = (session.minutes or 0) >= NEARLY_ALL * sum(
                    each.as_done.minutes for each in parts if each.kind not in GYM_KINDS
                )
                said = [self.done[each.pk] for each in parts if each.pk in self.done]
                is_free = said == [session] or (not said and self._is_free(session, parts[0]))
                is_refused = any(session.ids.intersection(each.not_done_by) for each in parts)
                if is_whole and is_free and not is_refused:
                    self.done |= {w.pk: session for w in parts if w.kind not in GYM_KINDS}
                    self.taken |= session.ids

    def is_an_attempt(self, session: RecordedSession, workout: Workout) -> bool:
        is_like = _is_its_day(session, workout) and self.like(session, workout) == Likeness.ATTEMPT
        return is_like and not self._is_in_anothers_time(session, workout)

    def is_straight_after(self, session: RecordedSession, workout: Workout) -> bool:
        """The run off the bike, whenever the ride was, and however short the run."""
        first = bricks.before(workout, self.workouts.values())
        if not first or first.pk not in self.done or session.ids.intersection(workout.not_done_by):
            return False
        is_its_sport = compare.is_its_sport(session.sport, workout)
        is_enough = length_of(session, workout.as_done) >= SHORTEST
        return is_its_sport and is_enough and session.comes_straight_after(self.done[first.pk])

    def is_plainly(self, session: RecordedSession, workout: Workout) -> bool:
        """This key workout, rather than an easy one of the session's own day."""
        if workout.original.kind != "long":
            return _has_its_intervals(session, workout)
        own = (each for each in self._open() if each.date == session.date)
        misfit = abs(length_of(session, workout.original) - 1)
        return all(misfit + 0.1 < abs(length_of(session, each.as_done) - 1) for each in own)

    def is_moved(self, session: RecordedSession, workout: Workout) -> bool:
        """On another day, a session has to be the workout all through."""
        planned = workout.original
        if session.date == workout.date or planned.kind == "race":
            return False
        longest = 2 if _has_its_intervals(session, workout) else LONGEST
        is_whole = session.minutes and NEARLY_ALL <= length_of(session, planned) <= longest
        is_same = self.like(session, workout) == Likeness.SAME
        # An easy ride on another day is no news of a hard workout that was eased.
        is_eased = planned.is_hard and not workout.current.is_hard and not session.is_hard
        return bool(is_whole and is_same and not is_eased)

    def is_moved_easy(self, session: RecordedSession, workout: Workout) -> bool:
        """Late, or early in exchange for a session that took its day."""
        days = {self.workouts[pk].date for pk, s in self.done.items() if s.date == workout.date}
        days -= {workout.date}
        if session.date in days:
            return self.like(session, workout) >= Likeness.ATTEMPT
        is_routine = workout.original.kind not in GYM_KINDS and (
            compare.may_be_a_commute(session, workout) or workout.skipped
        )
        # Nobody catches up on an easy day that had another day's training.
        is_owed = session.date > workout.date and not days
        return is_owed and not is_routine and self.is_moved(session, workout)

    def questions(self, spare: list[RecordedSession]) -> dict[int, RecordedSession]:
        # Intervals that went badly a day late would otherwise pass for an easy day that went hard.
        too_hard = [
            session
            for pk, session in self.done.items()
            if session.is_hard and not _is_key(self.workouts[pk])
        ]
        asked: dict[int, RecordedSession] = {}
        for session, workout in _closest_first(self._near([*spare, *too_hard])):
            is_said = any(part.is_pinned or part.marked_done_on for part in session.parts)
            if is_said or workout.skipped or workout.pk in asked or session in asked.values():
                continue
            if session.date == workout.date:
                is_unsure = session in spare and self.like(session, workout) == Likeness.UNSURE
                # Nobody is asked whether a ride was their swim while the day's ride is open.
                if not compare.is_its_sport(session.sport, workout):
                    is_unsure = is_unsure and not self._rivals(session, workout)
            else:
                is_unsure = session.date > workout.date and self._may_be_late(session, workout)
            if is_unsure:
                asked[workout.pk] = session
        return asked

    def replacements(
        self, sessions: list[RecordedSession], unsure: dict[int, RecordedSession]
    ) -> dict[int, RecordedSession]:
        answers = {session.pk: self.workouts[pk] for pk, session in self.done.items()}
        found: dict[int, RecordedSession] = {}
        for session, workout in _closest_first(self._near(sessions)):
            if workout.pk in found or workout.pk in unsure or session in found.values():
                continue
            if self._is_in_anothers_time(session, workout):
                continue
            if _is_its_day(session, workout) and _replaces(
                session, workout, answers.get(session.pk)
            ):
                found[workout.pk] = session
        return found

    def _may_be_late(self, session: RecordedSession, workout: Workout) -> bool:
        planned = workout.original
        if not (planned.is_key and planned.kind != "race" and session.minutes):
            return False
        is_whole = NEARLY_ALL <= length_of(session, planned) <= LONGEST
        is_easy = planned.is_hard and not session.is_hard and session.parts[0].stimulus
        if not is_whole or is_easy or compare.may_be_a_commute(session, workout):
            return False
        return self.like(session, workout) >= Likeness.ATTEMPT

    def _is_in_anothers_time(self, session: RecordedSession, workout: Workout) -> bool:
        """Of a day's two rides, an evening's that is like neither was not the morning's."""
        if compare.is_on_time(session, workout) is not False:
            return False
        return any(compare.is_on_time(session, each) for each in self._rivals(session, workout))

    def _rivals(self, session: RecordedSession, workout: Workout) -> list[Workout]:
        """The day's other open workouts in the session's sport."""
        others = (each for each in self._open() if each.date == workout.date and each != workout)
        return [w for w in others if not w.skipped and compare.is_its_sport(session.sport, w)]

    def _is_meant(self, activity: Activity) -> bool:
        workout = self.workouts.get(activity.workout_id or 0)
        return workout is not None and abs(workout.date - activity.date) <= NEAR_IF_SAID

    def _is_free(self, session: RecordedSession, workout: Workout) -> bool:
        return self.taken.isdisjoint(session.ids) and all(
            self.meant_for.get(pk, workout.pk) == workout.pk for pk in session.ids
        )

    def _open(self) -> list[Workout]:
        return [workout for pk, workout in self.workouts.items() if pk not in self.done]

    def _near(self, sessions: list[RecordedSession]) -> Iterator[tuple[RecordedSession, Workout]]:
        by_day: dict[dt.date, list[RecordedSession]] = {}
        for session in sessions:
            by_day.setdefault(session.date, []).append(session)
        for workout in self._open():
            for days in range(-NEAR.days, NEAR.days + 1):
                for session in by_day.get(workout.date + dt.timedelta(days), ()):
                    yield session, workout

    def _take(self, pairs: Iterable[tuple[RecordedSession, Workout]]) -> None:
        for session, workout in _closest_first(pairs):
            if workout.pk not in self.done and self.taken.isdisjoint(session.ids):
                self.done[workout.pk] = session
                self.taken |= session.ids


def _closest_first(
    pairs: Iterable[tuple[RecordedSession, Workout]],
) -> list[tuple[RecordedSession, Workout]]:
    return sorted(pairs, key=lambda pair: compare.distance(*pair))


def _replaces(session: RecordedSession, workout: Workout, answers: Workout | None) -> bool:
    planned = workout.current
    is_extra = any(part.is_pinned and not part.workout_id for part in session.parts)
    if (
        workout.skipped
        or not planned.minutes
        or planned.kind == "race"
        or (answers and answers.date == workout.date)
    ):
        return False
    if session.is_race:
        return planned.kind not in GYM_KINDS
    if is_extra or not compare.is_its_sport(session.sport, workout):
        return False
    if answers and _is_key(answers):
        return True
    if compare.is_early(session, workout):
        return (session.load or 0) > 1.4 * planned.load
    return length_of(session, planned) >= 0.6 and not compare.may_be_a_commute(session, workout)


def _is_its_day(session: RecordedSession, workout: Workout) -> bool:
    """People tap Skipped in the morning, and then go out after all."""
    is_off = workout.skipped and compare.may_be_a_commute(session, workout)
    return session.date == workout.date and not is_off


def _is_hard(workout: Workout) -> bool:
    return workout.original.is_hard


def _is_key(workout: Workout) -> bool:
    return workout.original.is_key


def _has_its_intervals(session: RecordedSession, workout: Workout) -> bool:
    return _is_hard(workout) and work_in(session.profile, workout.original) == Work.AS_WRITTEN
