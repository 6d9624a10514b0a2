"""Finding a workout's event, and taking in what has become of it.

Three versions are compared: the one last agreed, the one last sent, and the one now there. What
matches neither of the first two is the athlete's edit, and that always stands.
"""

from dataclasses import asdict, replace

from agentlog.content import Actor, Origin, quoting, statement, suppressed
from agentlog.kinds import Kind
from agents.changes.following import followers, line_up
from agents.models import CalendarEvent
from agents.phrases import listed
from agents.planning import moves, workouts
from agents.planning.workouts import Details
from agents.services.google import blocks, event_fields, log_entries, survey
from agents.services.google.event_fields import EventFields
from agents.services.google.events import Event
from agents.services.google.sync_run import SyncRun
from athletes.jobs import JobKind
from athletes.transactions import AthleteTransaction, atomic_for

PART_NAMES = {"title": "title", "notes": "description", "minutes": "length", "busy": "availability"}


def read_event(sync: SyncRun, workout_id: int, *, afresh: bool) -> None:
    if event_id := sync.link(workout_id).event_id:
        event = (None if afresh else sync.events.get(event_id)) or sync.fetch(event_id)
        with atomic_for(sync.athlete, sync.origin) as tx:
            link = sync.link(workout_id)
            if event and not event.is_deleted:
                _take_in(tx, link, event_fields.of_event(event))
            else:
                _take_in_loss(tx, sync, link, was_deleted=event is not None)
            link.save()


def _take_in(tx: AthleteTransaction, link: CalendarEvent, now_there: EventFields) -> None:
    agreed, intended = event_fields.stored(link.agreed), event_fields.stored(link.intended)
    changed = now_there.differences(agreed) if agreed else set(event_fields.PARTS)
    edits = changed & now_there.differences(intended) if intended else changed
    zone = tx.athlete.zone
    if not agreed:
        link.note(f"Added {now_there.described(zone)}.")
    elif changed - edits:
        link.note(f"Changed {agreed.described(zone)} to {now_there.described(zone)}.")
    if changed:
        link.intended = None

    # The athlete's own block stays at its instant when they travel, so the plan has to give.
    if "start" in edits or (link.adopted_from and link.zone != zone.key):
        _follow_move(tx, link, now_there)
    # Dragging an all-day event onto an hour gives it Google's own length, not the athlete's.
    if agreed and agreed.is_all_day != now_there.is_all_day:
        edits -= {"minutes", "busy"}
    _keep(tx, link, edits)
    link.agreed, link.agreed_at, link.zone = asdict(now_there), tx.now, zone.key


def _follow_move(tx: AthleteTransaction, link: CalendarEvent, now_there: EventFields) -> None:
    workout, (day, time) = link.workout, now_there.slot(tx.athlete.zone)
    link.placed_by_athlete = True
    if workout.by_planner and workout.kind == "race" and day != workout.date:
        link.kept = sorted({*link.kept, "start"})
        content = suppressed(
            "goal_race",
            f"You moved the event for {Details.of(workout)}, but your plan still has it there.",
            "A race follows its goal. Change the goal’s date to move it.",
        )
        tx.notify(tx.log(Kind.CALENDAR, content, about=workout.date))
    elif not workout.cancelled:
        moved = replace(Details.of(workout), date=day, time=time)
        origin = _by_athlete(tx)
        moves.edit(tx.athlete, workout.pk, moved, origin, revision=workout.revision, is_quiet=False)


def _keep(tx: AthleteTransaction, link: CalendarEvent, edits: set[str]) -> None:
    if not (parts := [part for part in PART_NAMES if part in edits and part not in link.kept]):
        return
    link.kept = sorted({*link.kept, *parts})
    content = suppressed(
        "athlete_edit",
        f"You changed the {listed([PART_NAMES[part] for part in parts])} of the event for "
        f"{Details.of(link.workout)}.",
        "Soigneur will not overwrite that. The workout itself is unchanged.",
        workout=link.workout.pk,
    )
    tx.log(Kind.CALENDAR, content, about=link.workout.date)


def _take_in_loss(
    tx: AthleteTransaction, sync: SyncRun, link: CalendarEvent, *, was_deleted: bool
) -> None:
    workout, agreed = link.workout, event_fields.stored(link.agreed)
    if agreed and link.intended == {}:
        link.note(f"Removed {agreed.described(tx.athlete.zone)}.")
    elif agreed and was_deleted and survey.was_watched(sync, link):
        # Editing a series replaces its occurrences, which looks like deleting them.
        replaced = link.adopted_from and blocks.best_for(workout, sync.free_blocks(), tx.now)
        if event_fields.wanted(link) and not (
            replaced or workout.skipped or workout.date < tx.today
        ):
            workouts.cancel_workout(tx.athlete, workout.pk, _by_athlete(tx))
    # An id that Google has not seen is used again, or a slow insert could land beside a second.
    link.let_go(id_is_spent=was_deleted)


def adopt_a_block(sync: SyncRun, workout_id: int) -> None:
    if sync.link(workout_id).event_id or not sync.may_write:
        return
    with atomic_for(sync.athlete, sync.origin) as tx:
        link = sync.link(workout_id)
        workout = link.workout
        block = event_fields.wanted(link) and blocks.best_for(workout, sync.free_blocks(), tx.now)
        if block and not workout.advice_only:
            _adopt(tx, link, block)


def _adopt(tx: AthleteTransaction, link: CalendarEvent, block: Event) -> None:
    workout, fields, zone = link.workout, event_fields.of_event(block), tx.athlete.zone
    link.event_id, link.agreed_at, link.zone = block.id, tx.now, zone.key
    link.agreed = link.adopted_from = asdict(fields)
    link.save()
    content = statement(
        f"Took a block in your calendar for {workout.current}.",
        "Only this one occurrence changes, and it is put back if the workout is cancelled.",
        outcome={"workout": workout.pk},
    )
    titled = quoting(
        log_entries.SOURCE, f"Took your block {fields.described(zone)} for {workout.current}."
    )
    entry = tx.log(Kind.CALENDAR, replace(content, summary=titled), about=workout.date)
    if (time := fields.slot(zone)[1]) != workout.time:
        workout.entry = entry
        retimed = replace(Details.of(workout), time=time)
        after = followers(workout)
        workouts.write(tx, workout, retimed, workout.original, by_planner=workout.by_planner)
        line_up(tx, workout, after)
        tx.reset_next_tick()
        tx.queue(JobKind.INPUTS_CHANGED, entry)


def _by_athlete(tx: AthleteTransaction) -> Origin:
    return Origin(Actor("athlete", tx.athlete.pk), "calendar", tx.now)
