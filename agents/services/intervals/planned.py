"""Following the workouts that the athlete, or their own coach, plans at intervals.icu."""

import datetime as dt
from dataclasses import replace

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from agents.phrases import counted
from agents.planning import workouts
from agents.planning.workouts import Details
from agents.services.intervals import events
from agents.services.intervals.client import Client
from agents.services.intervals.replies import Event
from athletes import connections
from athletes.jobs import JobKind
from athletes.models import Connection
from athletes.transactions import AthleteTransaction, atomic_for
from training import plan
from training.metrics.workouts import GYM_KINDS
from training.models import RemoteWorkout, Workout

AHEAD = dt.timedelta(28)

Edit = tuple[Workout, str]


def fetch(connection: Connection, origin: Origin) -> None:
    athlete, client = connection.athlete, Client(connection, origin)
    today = athlete.day_at(origin.now)
    events.forget_other_accounts(connection)
    links, days = athlete.remote_workouts.select_related("workout"), (today, today + AHEAD)
    found: dict[str, Event | None] = {str(event.id): event for event in client.events(*days)}
    # One that is missing from the list may only have moved.
    expected = links.filter(is_ours=False, workout__cancelled=False, workout__date__range=days)
    found |= client.events_by_id(link.remote_id for link in expected.exclude(remote_id__in=found))

    with atomic_for(athlete, origin) as tx:
        if not connections.working(athlete, connection.service):
            return
        known = {link.remote_id: link for link in links.filter(remote_id__in=found)}
        edits: list[Edit] = []
        for remote_id, event in found.items():
            theirs = events.details_of(event) if event else None
            if theirs and remote_id not in known:
                edits += _add(tx, connection.remote_id, remote_id, theirs)
            elif remote_id in known and not known[remote_id].is_ours:
                edits += _follow(tx, known[remote_id], theirs)
        if edits:
            _log(tx, edits)


def _add(tx: AthleteTransaction, account: str, remote_id: str, theirs: Details) -> list[Edit]:
    unlinked = plan.workouts(tx.athlete).exclude(remote_copies__is_ours=False)
    same_day = unlinked.filter(date=theirs.date, by_planner=False)
    # It may have been read under an earlier connection.
    workout = next((each for each in same_day if each.original == theirs.prescription), None)
    edits = []
    if not workout:
        workout = Workout(athlete=tx.athlete)
        workouts.write(tx, workout, theirs)
        edits = [(workout, f"Planned {theirs}."), *_make_room(tx, workout)]
    tx.athlete.remote_workouts.create(
        workout=workout,
        is_ours=False,
        account=account,
        remote_id=remote_id,
        digest=events.digest_as_read(theirs),
    )
    return edits


def _follow(tx: AthleteTransaction, link: RemoteWorkout, theirs: Details | None) -> list[Edit]:
    workout, before = link.workout, Details.of(link.workout)
    if workout.cancelled or (theirs and events.digest_as_read(theirs) == link.digest):
        return []
    if workout.pk in plan.finished(tx.athlete, _of_day(tx, workout.date)):
        return []
    if not theirs:
        link.delete()
        # Once it differs here it has a copy of its own, and deleting the original only tidies up.
        if not events.is_as_read(workout, link):
            return []
        workouts.cancel(tx, workout)
        return [(workout, f"Cancelled {before}.")]

    is_same_session = theirs.prescription == workout.original
    # An event without a time says nothing against one that was chosen here.
    keeps_time = theirs.time is None and theirs.date == workout.date
    after = replace(theirs, time=workout.time if keeps_time else theirs.time)
    after = replace(after, protected=workout.protected)
    if is_same_session and theirs.date == workout.date:
        after = replace(after, prescription=workout.current)
    link.digest = events.digest_as_read(theirs)
    link.save(update_fields=["digest"])
    workouts.write(tx, workout, after, original=theirs.prescription)
    return [(workout, f"{before} became {after}."), *_make_room(tx, workout)]


def _make_room(tx: AthleteTransaction, workout: Workout) -> list[Edit]:
    """It takes the place of Soigneur's own session, but of nothing that a person entered."""
    workouts.clear_rest(tx, workout.date, keep=workout)
    day, is_gym = _of_day(tx, workout.date), workout.kind in GYM_KINDS
    done, edits = plan.finished(tx.athlete, day), []
    # Of a day's several, their ride takes the place of the ride and leaves the swim.
    same_sport = [w for w in day if w.by_planner and w.sport == workout.sport and not w.protected]
    for other in same_sport or day:
        alike = (other.original.kind in GYM_KINDS) == is_gym
        gives_way = not other.advice_only or other.kind == workout.kind
        if other.by_planner and alike and gives_way and other.pk not in done:
            workouts.cancel(tx, other)
            edits.append((other, f"Cancelled Soigneur’s {Details.of(other)}."))
    return edits


def _of_day(tx: AthleteTransaction, day: dt.date) -> list[Workout]:
    return list(plan.workouts(tx.athlete).filter(date=day))


def _log(tx: AthleteTransaction, edits: list[Edit]) -> None:
    ids = [workout.pk for workout, _ in edits]
    summary = f"Followed your plan at intervals.icu: {counted(len(edits), 'workout')} changed."
    outcome = {"service": "intervals", "workouts": ids}
    entry = tx.log(Kind.PLAN_EDIT, statement(summary, *(s for _, s in edits), outcome=outcome))
    tx.athlete.workouts.filter(pk__in=ids).update(entry=entry)
    tx.reset_next_tick()
    first_day = min(workout.date for workout, _ in edits)
    tx.queue(JobKind.INPUTS_CHANGED, entry, edited_day=first_day.isoformat())
