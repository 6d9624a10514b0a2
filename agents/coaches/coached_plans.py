"""A coach's work on several athletes' plans at once. All of it is saved, or none."""

import datetime as dt
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

from agentlog.content import Sentence
from agentlog.reading import Reading, read
from agents.planning import moves, workouts
from agents.planning.workouts import Details
from athletes import coaches
from athletes.models import CoachLink
from athletes.transactions import AthleteTransaction, Refused
from training import plan
from training.models import Workout


@dataclass(frozen=True)
class Transfer:
    """Some of one athlete's workouts, and where they are to go."""

    source: CoachLink
    workout_ids: Sequence[int]
    targets: Sequence[CoachLink]
    shift: dt.timedelta
    # Whether what is planned on those days makes way.
    replaces: bool
    moves: bool


# By athlete, the entry that says what is wrong with a move, as the coach may read it.
Warnings = dict[CoachLink, Reading]


def write(links: Sequence[CoachLink], details: Details, note: str, now: dt.datetime) -> None:
    with _transactions(links, now) as transactions:
        for link in links:
            tx = transactions[link.pk]
            _check_day(tx, details.date)
            workouts.add_workout(tx.athlete, details, tx.origin, note=_note(link, note))


def override(
    link: CoachLink,
    workout_id: int,
    details: Details,
    note: str,
    now: dt.datetime,
    *,
    revision: int,
) -> Warnings:
    with coaches.atomic_for_coach(link, now) as tx:
        was_on = _open_workout(tx, workout_id).date
        _check_day(tx, details.date)
        workouts.edit_workout(
            tx.athlete,
            workout_id,
            details,
            tx.origin,
            revision=revision,
            note=_note(link, note),
        )
        return _check_moved(tx, link, [] if details.date == was_on else [workout_id])


def cancel(link: CoachLink, workout_id: int, now: dt.datetime) -> None:
    with coaches.atomic_for_coach(link, now) as tx:
        _open_workout(tx, workout_id)
        workouts.cancel_workout(tx.athlete, workout_id, tx.origin)


def transfer(wanted: Transfer, now: dt.datetime) -> tuple[int, Warnings]:
    """With how many it placed. Days that are over are left out, and so are races."""
    with _transactions([wanted.source, *wanted.targets], now) as transactions:
        home = transactions[wanted.source.pk]
        chosen = plan.workouts(home.athlete).filter(pk__in=wanted.workout_ids).exclude(kind="race")
        sources = [each for each in chosen if not (wanted.moves and plan.is_done(each))]
        placed = {
            link: _place_all(transactions[link.pk], sources, wanted)
            for link in wanted.targets
            if link != wanted.source or wanted.shift
        }
        if not (source_ids := [pk for ids in placed.values() for pk in ids]):
            raise Refused("Nothing changed: those days are over, or have these workouts already.")
        warnings: Warnings = {}
        if wanted.moves:
            for pk in sorted(set(source_ids)) if wanted.source not in wanted.targets else ():
                workouts.cancel_workout(home.athlete, pk, home.origin)
            for link, ids in placed.items():
                warnings |= _check_moved(transactions[link.pk], link, ids.values())
        return len(source_ids), warnings


def _place_all(tx: AthleteTransaction, sources: list[Workout], wanted: Transfer) -> dict[int, int]:
    """For the id of each source that it placed, the id of what is now on this athlete's plan."""
    placed = {}
    for day in sorted({each.date + wanted.shift for each in sources}):
        if day < tx.today:
            continue
        there = list(plan.workouts(tx.athlete).filter(date=day))
        for source in (each for each in sources if each.date + wanted.shift == day):
            # As it was planned: how one athlete's call eased it has no bearing on another.
            details = Details(day, source.original, source.time, source.protected)
            if source.athlete_id != tx.athlete.pk:
                details = details.scaled_for(tx.athlete)
            same = next((w for w in there if not w.by_planner and _as_planned(w) == details), None)
            if same:
                there.remove(same)
            elif source.original.minutes or _may_rest(there, wanted.replaces):
                placed[source.pk] = _place(tx, source, details, is_move=wanted.moves)
        for workout in filter(_gives_way, there if wanted.replaces else ()):
            workouts.cancel_workout(tx.athlete, workout.pk, tx.origin)
    return placed


def _place(tx: AthleteTransaction, source: Workout, details: Details, *, is_move: bool) -> int:
    if is_move and source.athlete_id == tx.athlete.pk:
        # The second part of a brick has gone ahead with the first.
        source.refresh_from_db()
        workouts.edit_workout(tx.athlete, source.pk, details, tx.origin, revision=source.revision)
        return source.pk
    return workouts.add_workout(tx.athlete, details, tx.origin).pk


def _may_rest(there: list[Workout], replaces: bool) -> bool:
    return all(replaces and _gives_way(workout) for workout in there)


def _gives_way(workout: Workout) -> bool:
    return not workout.advice_only and not plan.is_done(workout)


def _as_planned(workout: Workout) -> Details:
    return replace(Details.of(workout), prescription=workout.original)


def _open_workout(tx: AthleteTransaction, workout_id: int) -> Workout:
    if not (workout := plan.workouts(tx.athlete).filter(pk=workout_id).first()):
        raise Refused("That workout is no longer on the plan.")
    if plan.is_done(workout):
        raise Refused("That workout is already done.")
    if workout.by_planner and workout.kind == "race":
        raise Refused("A race follows its goal, which only the athlete can change.")
    return workout


def _check_moved(tx: AthleteTransaction, link: CoachLink, workout_ids: Collection[int]) -> Warnings:
    audience = coaches.audience_of(link)
    if not (entry := moves.check_moved(tx, workout_ids, sees_activities=audience.biometrics)):
        return {}
    tx.notify(entry)
    return {link: read(entry, audience)}


def _check_day(tx: AthleteTransaction, day: dt.date) -> None:
    if day < tx.today:
        raise Refused(f"That day is over for {tx.athlete.username}. Choose today or later.")


def _note(link: CoachLink, text: str) -> Sentence | None:
    """It may repeat whatever its writer can see, so it is kept from coaches who see less."""
    words = " ".join(text.split())
    return Sentence(f"“{words}”", link.sees_biometrics, ("coach",)) if words else None


@contextmanager
def _transactions(
    links: Sequence[CoachLink], now: dt.datetime
) -> Iterator[dict[int, AthleteTransaction]]:
    # Always in the same order, so that two coaches cannot each wait for the other's lock.
    in_order = sorted(set(links), key=lambda link: link.athlete_id)
    with ExitStack() as stack:
        yield {
            link.pk: stack.enter_context(coaches.atomic_for_coach(link, now)) for link in in_order
        }
