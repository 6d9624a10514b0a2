"""A coach's work on several athletes' plans at once. All of it is saved, or none."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

from agentlog.content import Sentence
from agents.planning import workouts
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
) -> None:
    with coaches.atomic_for_coach(link, now) as tx:
        _check_open(tx, workout_id)
        _check_day(tx, details.date)
        workouts.edit_workout(
            tx.athlete,
            workout_id,
            details,
            tx.origin,
            revision=revision,
            note=_note(link, note),
        )


def cancel(link: CoachLink, workout_id: int, now: dt.datetime) -> None:
    with coaches.atomic_for_coach(link, now) as tx:
        _check_open(tx, workout_id)
        workouts.cancel_workout(tx.athlete, workout_id, tx.origin)


def transfer(wanted: Transfer, now: dt.datetime) -> int:
    """Returns how many it placed. Days that are over are left out, and so are races."""
    with _transactions([wanted.source, *wanted.targets], now) as transactions:
        home = transactions[wanted.source.pk]
        chosen = plan.workouts(home.athlete).filter(pk__in=wanted.workout_ids).exclude(kind="race")
        sources = [each for each in chosen if not (wanted.moves and plan.is_done(each))]
        placed: list[Workout] = []
        for link in wanted.targets:
            if link != wanted.source or wanted.shift:
                placed += _place_all(transactions[link.pk], sources, wanted)
        if not placed:
            raise Refused("Nothing changed: those days are over, or have these workouts already.")
        if wanted.moves and wanted.source not in wanted.targets:
            for workout in set(placed):
                workouts.cancel_workout(home.athlete, workout.pk, home.origin)
        return len(placed)


def _place_all(tx: AthleteTransaction, sources: list[Workout], wanted: Transfer) -> list[Workout]:
    """Returns those of the sources that it placed."""
    placed = []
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
                _place(tx, source, details, moves=wanted.moves)
                placed.append(source)
        for workout in filter(_gives_way, there if wanted.replaces else ()):
            workouts.cancel_workout(tx.athlete, workout.pk, tx.origin)
    return placed


def _place(tx: AthleteTransaction, source: Workout, details: Details, *, moves: bool) -> None:
    if moves and source.athlete_id == tx.athlete.pk:
        # The second part of a brick has gone ahead with the first.
        source.refresh_from_db()
        workouts.edit_workout(tx.athlete, source.pk, details, tx.origin, revision=source.revision)
    else:
        workouts.add_workout(tx.athlete, details, tx.origin)


def _may_rest(there: list[Workout], replaces: bool) -> bool:
    return all(replaces and _gives_way(workout) for workout in there)


def _gives_way(workout: Workout) -> bool:
    return not workout.advice_only and not plan.is_done(workout)


def _as_planned(workout: Workout) -> Details:
    return replace(Details.of(workout), prescription=workout.original)


def _check_open(tx: AthleteTransaction, workout_id: int) -> None:
    if not (workout := plan.workouts(tx.athlete).filter(pk=workout_id).first()):
        raise Refused("That workout is no longer on the plan.")
    if plan.is_done(workout):
        raise Refused("That workout is already done.")
    if workout.by_planner and workout.kind == "race":
        raise Refused("A race follows its goal, which only the athlete can change.")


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
