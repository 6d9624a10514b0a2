"""Checking where a person has put a workout. The move stands, and its repair is a proposal."""

import datetime as dt
from collections.abc import Collection
from dataclasses import replace

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.changes import changes, following, offers
from agents.models import Change
from agents.models.changes import MOVE
from agents.phrases import day_name
from agents.planning import workouts
from agents.planning.inputs.planned_days import planned_days, runs_before
from agents.planning.repair_entries import content_of, sentence_of
from agents.planning.rules.checks import Finding, check, kinds_checked, repair_of
from agents.planning.rules.season.recent import MONTH
from agents.planning.workouts import Details
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, Refused, atomic_for
from training import plan
from training.dates import DAY
from training.models import Workout

FURTHEST = dt.timedelta(366)


def check_within_reach(day: dt.date, today: dt.date) -> None:
    if not today <= day <= today + FURTHEST:
        raise Refused("A workout can go on today, or on a day in the coming year.")


def move(
    athlete: Athlete, workout_id: int, day: dt.date, origin: Origin, *, revision: int
) -> AgentLogEntry | None:
    details = replace(Details.of(athlete.workouts.get(pk=workout_id)), date=day)
    return edit(athlete, workout_id, details, origin, revision=revision)


def edit(
    athlete: Athlete,
    workout_id: int,
    details: Details,
    origin: Origin,
    *,
    revision: int,
    is_quiet: bool = True,
) -> AgentLogEntry | None:
    """Returns the entry that says what is wrong with its new day, if anything is.

    It `is_quiet` where the caller shows that entry at once, so that no message is needed.
    """
    with atomic_for(athlete, origin) as tx:
        was_on = athlete.workouts.get(pk=workout_id).date
        workouts.edit_workout(athlete, workout_id, details, origin, revision=revision)
        moved = [] if details.date == was_on else [workout_id]
        entry = check_moved(tx, moved, was_on=was_on)
        if entry and not is_quiet:
            tx.notify(entry)
        return entry


def check_moved(
    tx: AthleteTransaction,
    workout_ids: Collection[int],
    *,
    was_on: dt.date | None = None,
    sees_activities: bool = True,
) -> AgentLogEntry | None:
    """Once they are all in place. Returns one entry for what is wrong, with one repair."""
    _withdraw_unfounded(tx)
    moved = _ahead(tx, workout_ids)
    if not (findings := _findings(tx, moved, sees_activities)):
        return None
    return _record(tx, moved, was_on, findings)


def findings_in(entry: AgentLogEntry | None) -> list[dict[str, str]]:
    """Each has its `kind` and its `text`."""
    return list(read(entry, OWNER).outcome.get("findings", ())) if entry else []


def withdraw_unfounded(athlete: Athlete, origin: Origin) -> None:
    if _waiting(athlete):
        with atomic_for(athlete, origin) as tx:
            _withdraw_unfounded(tx)


def _ahead(tx: AthleteTransaction, workout_ids: Collection[int]) -> list[Workout]:
    return list(plan.workouts(tx.athlete).filter(pk__in=workout_ids, date__gte=tx.today))


def _findings(
    tx: AthleteTransaction, moved: list[Workout], sees_activities: bool = True
) -> list[Finding]:
    if not moved:
        return []
    first, last = moved[0].date, moved[-1].date
    since = max(first - MONTH, tx.today - DAY)
    days = planned_days(tx.athlete, since, last + DAY, tx.today, sees_activities=sees_activities)
    after = {each.pk for workout in moved for each in following.followers(workout)}
    return check(
        days,
        runs_before(tx.athlete, first),
        moved={each.pk for each in moved} - after,
        following=after,
        only=kinds_checked(with_runs=sees_activities),
    )


def _record(
    tx: AthleteTransaction, moved: list[Workout], was_on: dt.date | None, findings: list[Finding]
) -> AgentLogEntry:
    workout, *others = moved
    key, texts = f"{MOVE}{workout.pk}:{workout.revision}", [*map(sentence_of, findings)]
    outcome = {
        "trigger": "move",
        "moved": workout.pk,
        **({"moved_with": [each.pk for each in others]} if others else {}),
        **({"moved_from": was_on.isoformat()} if was_on else {}),
        "findings": [{"kind": each.kind, "text": each.text} for each in findings],
    }
    if not (repair := repair_of(findings)):
        summary = f"{workout.current} does not fit {day_name(workout.date)}, but stays there."
        if others:
            summary = "The moved workouts do not all fit their days, but stay there."
        content = statement(summary, *texts, outcome=outcome)
        return tx.log(Kind.PLAN_EDIT, content, about=workout.date, key=key)

    edits = [(each, repair[each.pk]) for each in plan.workouts(tx.athlete).filter(pk__in=repair)]
    for each, _ in edits:
        if pending := changes.pending_item(each):
            changes.release(tx, pending, "A workout was moved beside it.")
    content = content_of(edits, *texts, outcome=outcome)
    offers.offer(tx, edits, content, key=key, is_cap=False, ask_first=True, is_quiet=True)
    entry = tx.chain.find(key)
    assert entry
    return entry


def _waiting(athlete: Athlete) -> list[Change]:
    return list(athlete.changes.filter(state=Change.State.PENDING, entry__key__startswith=MOVE))


def _withdraw_unfounded(tx: AthleteTransaction) -> None:
    for change in _waiting(tx.athlete):
        outcome = read(change.entry, OWNER).outcome
        moved = _ahead(tx, [outcome.get("moved", 0), *outcome.get("moved_with", ())])
        wanted = repair_of(_findings(tx, moved))
        items, why = list(change.items.all()), "What it was to put right has gone."
        unfounded = [item for item in items if item.workout_id not in wanted]
        if unfounded == items:
            changes.supersede(tx, change, why)
        else:
            for item in unfounded:
                changes.release(tx, item, why)
