"""What must hold once the dust has settled. Each check yields a line for every breach."""

from collections import Counter

from agentlog import verify
from agentlog.kinds import Kind
from agentlog.reading import OWNER, read
from agents.graphs import checkpoints
from agents.jobs.handlers import HANDLERS
from agents.models import Change, ChangeItem
from agents.services.google.events import TAG
from athletes.models import Job
from training.files.sources import upload_folder

State = Change.State
ANNOUNCING = (Kind.WORKOUT_ADAPTATION, Kind.PROPOSED_ADAPTATION)


def breaches(athletes, calendars, day, confirmed):
    for athlete in athletes:
        found = [
            *one_call(athlete, day),
            *changes_match_entries(athlete),
            *workouts_match_changes(athlete),
            *calendar_matches_plan(athlete, calendars[athlete.pk], day),
            *imports_are_closed(athlete),
            *chain_verifies(athlete),
        ]
        yield from (f"{athlete.username}: {line}" for line in found)
    yield from answers_were_kept(confirmed)
    yield from nothing_is_left()


def one_call(athlete, day):
    if (count := athlete.chain.entries.filter(kind=Kind.READINESS, about=day).count()) != 1:
        yield f"{count} morning calls"


def changes_match_entries(athlete):
    """Both sides as pairs: the position of the entry that announced a change, and an event."""
    stored, logged = Counter(), Counter()
    for change in athlete.changes.all():
        if change.undoes:
            stored[change.undoes.entry.seq, "undone"] += 1
            continue
        stored[change.entry.seq, "made"] += 1
        if change.state not in (State.PENDING, State.APPLIED):
            stored[change.entry.seq, change.state] += 1
    for row in athlete.chain.entries.filter(kind__in=[*ANNOUNCING, Kind.ADAPTATION_DECISION]):
        # A marked entry says what was not done.
        if (entry := read(row, OWNER)).content.mark:
            continue
        if row.kind in ANNOUNCING:
            logged[row.seq, "made"] += 1
        else:
            logged[entry.outcome["refers_to"], entry.outcome["decision"]] += 1
    yield from (f"a change was {what} without an entry ({seq})" for seq, what in stored - logged)
    yield from (f"an entry says {what} without a change ({seq})" for seq, what in logged - stored)


def workouts_match_changes(athlete):
    """Nobody edits a workout by hand here, so its changes must lead step by step to what it is."""
    for workout in athlete.workouts.all():
        items = ChangeItem.objects.filter(workout=workout)
        made = list(items.filter(change__state__in=Change.TOOK_EFFECT).order_by("revision"))
        first = items.order_by("pk").first()
        start = (first.old, first.revision) if first else (workout.original, workout.revision)
        left_as = [start, *((item.new, item.revision + 1) for item in made)]
        found_as = [
            *((item.old, item.revision) for item in made),
            (workout.current, workout.revision),
        ]
        if left_as != found_as:
            yield f"workout {workout.pk} is not as its changes left it"


def calendar_matches_plan(athlete, google, day):
    events = [(int(e["extendedProperties"]["private"][TAG]), e["id"]) for e in google.live()]
    for pk, count in Counter(pk for pk, _ in events).items():
        if count > 1:
            yield f"workout {pk} has {count} events"
    shown = {pk: google.shows(event_id)[:2] for pk, event_id in events}
    for workout in athlete.workouts.filter(cancelled=False, date__gte=day):
        when = f"{workout.date}" + (f" {workout.time:%H:%M}" if workout.time else "")
        event = shown.pop(workout.pk, None)
        # A workout that became rest before its event was written never gets one.
        if event != (workout.title, when) and (event or workout.minutes):
            yield f"the calendar shows {event} for {workout.title} at {when}"
    yield from (f"the calendar shows {event}, which is not planned" for event in shown.values())


def imports_are_closed(athlete):
    for batch in athlete.imports.all():
        if not batch.finished_at or batch.is_being_undone:
            yield f"import {batch.pk} was left half done"
        if upload_folder(batch.pk).exists():
            yield f"import {batch.pk} left its files behind"


def chain_verifies(athlete):
    if fault := verify.first_fault(athlete.chain):
        yield f"the chain does not hold: {fault}"


def answers_were_kept(confirmed):
    for pk, action in confirmed:
        change = Change.objects.get(pk=pk)
        kept = {
            "approve": change.state == State.APPROVED,
            "reject": change.state == State.REJECTED,
            "undo": change.is_undone,
        }
        if not kept[action]:
            yield f"a page confirmed {action} of change {pk}, which was lost"


def nothing_is_left():
    for job in Job.objects.filter(state=Job.State.OPEN):
        yield f"job {job.pk} ({job.title}) is still open"
    # The next poll makes good one that gave up. Nothing does so for other work.
    for job in Job.objects.filter(state=Job.State.FAILED):
        if not HANDLERS[job.kind].is_poll:
            yield f"job {job.pk} ({job.title}) was given up"
    threads = {each.config["configurable"]["thread_id"] for each in checkpoints.saver().list(None)}
    yield from (f"a checkpoint is left of {thread}" for thread in sorted(threads))
