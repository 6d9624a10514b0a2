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
from athletes.transactions import Door, open_door
from training import plan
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

    with open_door(athlete, origin) as door:
        if not connections.working(athlete, connection.service):
            return
        known = {link.remote_id: link for link in links.filter(remote_id__in=found)}
        edits: list[Edit] = []
        for remote_id, event in found.items():
            theirs = events.details_of(event) if event else None
            if theirs and remote_id not in known:
                edits += _add(door, connection.remote_id, remote_id, theirs)
            elif remote_id in known and not known[remote_id].is_ours:
                edits += _follow(door, known[remote_id], theirs)
        if edits:
            _log(door, edits)


def _add(door: Door, account: str, remote_id: str, theirs: Details) -> list[Edit]:
    unlinked = plan.workouts(door.athlete).exclude(remote_copies__is_ours=False)
    same_day = unlinked.filter(date=theirs.date, by_coach=False)
    # It may have been read under an earlier connection.
    workout = next((each for each in same_day if each.original == theirs.prescription), None)
    edits = []
    if not workout:
        workout = Workout(athlete=door.athlete)
        workouts.write(door, workout, theirs)
        edits = [(workout, f"Planned {theirs}."), *_make_room(door, workout)]
    door.athlete.remote_workouts.create(
        workout=workout,
        is_ours=False,
        account=account,
        remote_id=remote_id,
        digest=events.digest_as_read(theirs),
    )
    return edits


def _follow(door: Door, link: RemoteWorkout, theirs: Details | None) -> list[Edit]:
    workout, before = link.workout, Details.of(link.workout)
    if workout.cancelled or (theirs and events.digest_as_read(theirs) == link.digest):
        return []
    if workout.pk in plan.finished(door.athlete, _of_day(door, workout.date)):
        return []
    if not theirs:
        link.delete()
        # Once it differs here it has a copy of its own, and deleting the original only tidies up.
        if not events.is_as_read(workout, link):
            return []
        workouts.cancel(door, workout)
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
    workouts.write(door, workout, after, original=theirs.prescription)
    return [(workout, f"{before} became {after}."), *_make_room(door, workout)]


def _make_room(door: Door, workout: Workout) -> list[Edit]:
    """It takes the place of the coach's own session, but of nothing that a person entered."""
    workouts.clear_rest(door, workout.date, keep=workout)
    day, is_gym = _of_day(door, workout.date), workout.kind in plan.GYM_KINDS
    done, edits = plan.finished(door.athlete, day), []
    for other in day:
        alike = (other.original.kind in plan.GYM_KINDS) == is_gym
        gives_way = not other.advice_only or other.kind == workout.kind
        if other.by_coach and alike and gives_way and other.pk not in done:
            workouts.cancel(door, other)
            edits.append((other, f"Cancelled the coach’s {Details.of(other)}."))
    return edits


def _of_day(door: Door, day: dt.date) -> list[Workout]:
    return list(plan.workouts(door.athlete).filter(date=day))


def _log(door: Door, edits: list[Edit]) -> None:
    ids = [workout.pk for workout, _ in edits]
    summary = f"Followed your plan at intervals.icu: {counted(len(edits), 'workout')} changed."
    outcome = {"service": "intervals", "workouts": ids}
    entry = door.log(Kind.PLAN_EDIT, statement(summary, *(s for _, s in edits), outcome=outcome))
    door.athlete.workouts.filter(pk__in=ids).update(entry=entry)
    door.reschedule()
    first_day = min(workout.date for workout, _ in edits)
    door.queue(JobKind.INPUTS_CHANGED, entry, edited_day=first_day.isoformat())
