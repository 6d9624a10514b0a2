"""A workout that the athlete's calendar has no room for: moving it, or saying why not."""

import datetime as dt
import hashlib
from dataclasses import replace

from agentlog.content import Content, Fact, Origin, Sentence, statement
from agentlog.kinds import Kind
from agents.changes import changes, offers
from agents.models import Change, ChangeItem
from agents.phrases import day_name, listed
from agents.planning.inputs import free_time
from agents.planning.rules import free_slots
from agents.planning.rules.free_slots import Span
from athletes import services, switches
from athletes.models import Athlete
from athletes.transactions import AthleteTransaction, atomic_for
from training import bricks, plan
from training.dates import DAY
from training.metrics.workouts import Prescription
from training.models import Workout

# Calendars further out change too much for a conflict to be worth a message.
DAYS_AHEAD = 7
SHORTEST_MINUTES = 30
GATES = {
    "protected": "Soigneur never moves a race or a protected session.",
    "proposal_pending": "A proposal for it is waiting, so answer that or pick another time.",
    "no_free_slot": "There is no free slot for it within your hours that day.",
    switches.RESCHEDULING.gate: f"{switches.RESCHEDULING.why_not} Pick another time yourself.",
}


def clashing(athlete: Athlete, workouts: list[Workout], now: dt.datetime) -> set[int]:
    """The ids of those with something in the way. `workouts` are all of their days', in order."""
    if not workouts:
        return set()
    first, last = (free_time.hours_on(athlete, workouts[n].date) for n in (0, -1))
    busy = free_time.busy_during(athlete, Span(first.start - DAY, last.end + 2 * DAY))

    def may_clash(workout: Workout) -> bool:
        if span := free_time.span_of(workout):
            # No brick is longer than its whole day's training.
            minutes = sum(each.minutes for each in workouts if each.date == workout.date)
            return any(map(Span.lasting(span.start, minutes).overlaps, busy))
        hours = free_time.hours_on(athlete, workout.date)
        return free_slots.longest_gap(hours, filter(hours.overlaps, busy)) < workout.minutes

    return {each.pk for each in workouts if may_clash(each) and in_the_way(each, now)}


def in_the_way(workout: Workout, now: dt.datetime) -> list[Span]:
    """The busy times that overlap the workout or, if it has no set time, leave it no gap."""
    athlete = workout.athlete
    is_near = 0 <= (workout.date - athlete.day_at(now)).days < DAYS_AHEAD
    if not is_near or workout.cancelled or workout.skipped or not workout.minutes:
        return []
    if span := free_time.span_of(workout):
        if span.start <= now or _goes_with_another(workout, now):
            return []
        whole = Span.lasting(span.start, workout.minutes + free_time.minutes_after(workout))
        return free_time.busy_during(athlete, whole)
    hours = free_time.hours_on(athlete, workout.date)
    busy = free_time.busy_during(athlete, hours)
    return busy if free_slots.longest_gap(hours, busy) < workout.minutes <= hours.minutes else []


def needs_attention(workout: Workout, now: dt.datetime) -> bool:
    return bool(in_the_way(workout, now) or _pending_move(workout))


def resolve(athlete: Athlete, workout_id: int, origin: Origin, *, ask_first: bool) -> bool:
    """Returns whether the workout has changed."""
    with atomic_for(athlete, origin) as tx:
        workout = athlete.workouts.get(pk=workout_id)
        revision, busy = workout.revision, in_the_way(workout, tx.now)
        if (pending := _pending_move(workout)) and (reason := _why_needless(tx, pending, busy)):
            changes.supersede(tx, pending.change, reason)
        elif pending:
            return False
        if busy:
            _make_room(tx, workout, busy, ask_first)
        return athlete.workouts.get(pk=workout_id).revision != revision


def _goes_with_another(workout: Workout, now: dt.datetime) -> bool:
    """A brick is moved whole, by its first part, for as long as that can be moved."""
    first = bricks.before(workout, plan.workouts(workout.athlete).filter(date=workout.date))
    if not first or first.advice_only or workout.advice_only or first.skipped:
        return False
    span = free_time.span_of(first)
    return span is not None and span.start > now and not plan.is_done(first)


def _pending_move(workout: Workout) -> ChangeItem | None:
    pending = changes.pending_item(workout)
    return pending if pending and pending.moves else None


def _why_needless(tx: AthleteTransaction, move: ChangeItem, busy: list[Span]) -> str | None:
    assert move.new_time is not None
    minutes = move.new.minutes + free_time.minutes_after(move.workout)
    slot = Span.lasting(tx.athlete.instant(move.workout.date, move.new_time), minutes)
    if free_time.busy_during(tx.athlete, slot):
        return "That time is no longer free."
    has_begun = (span := free_time.span_of(move.workout)) is not None and span.start <= tx.now
    return None if busy or has_begun else "The conflict has gone from your calendar."


def _make_room(tx: AthleteTransaction, workout: Workout, busy: list[Span], ask_first: bool) -> None:
    # A conflict is known by its times, so that the same one is raised once.
    times = repr((workout.date, workout.time, busy if workout.time is not None else None))
    key = f"conflict:{workout.pk}:{hashlib.sha256(times.encode()).hexdigest()[:16]}"
    earlier = Change.objects.filter(items__workout=workout, entry__key__startswith=key)
    if any(change.state == Change.State.REJECTED or change.is_undone for change in earlier):
        return

    allowed = _what_fits(workout, tx.now)
    starts = free_time.starts_on(workout.date, workout, allowed.minutes, tx.now)
    switched = switches.RESCHEDULING.state
    if workout.advice_only:
        _only_tell(tx, workout, busy, "protected", key)
    elif changes.pending_item(workout):
        _only_tell(tx, workout, busy, "proposal_pending", key)
    elif not starts:
        _only_tell(tx, workout, busy, "no_free_slot", key)
    elif switched == switches.State.OFF:
        _only_tell(tx, workout, busy, switches.RESCHEDULING.gate, key)
    else:
        wanted = tx.athlete.instant(workout.date, workout.time or tx.athlete.train_from)
        time = free_slots.nearest(starts, wanted).astimezone(tx.athlete.zone).time()
        if switched == switches.State.SHADOW:
            would = f"Would have made it {allowed} at {time:%H:%M}."
            _only_tell(tx, workout, busy, switches.RESCHEDULING.gate, key, would)
            return
        offers.offer(
            tx,
            [(workout, allowed)],
            _move(workout, busy, allowed, time),
            key=f"{key}:{earlier.count()}",
            is_cap=False,
            ask_first=ask_first,
            move_to=time,
        )


def _what_fits(workout: Workout, now: dt.datetime) -> Prescription:
    """The whole workout, or as much as the longest gap holds if that is still worth doing."""
    hours = free_time.hours_on(workout.athlete, workout.date, now)
    gap = free_slots.longest_gap(hours, free_time.taken_on(workout.date, workout))
    room = (gap - free_time.minutes_after(workout)) // 5 * 5
    # Part of a test measures nothing, and cutting an eased workout would lose its original.
    may_be_cut = workout.kind != "test" and workout.current == workout.original
    if may_be_cut and max(SHORTEST_MINUTES, workout.minutes / 2) <= room < workout.minutes:
        return replace(workout.current, minutes=room)
    return workout.current


def _move(workout: Workout, busy: list[Span], allowed: Prescription, time: dt.time) -> Content:
    before, after = workout.current.as_json(), allowed.as_json()
    item = ChangeItem(before=before, after=after, old_time=workout.time, new_time=time)
    choice = f"{time:%H:%M} is the nearest free time within your hours."
    if not item.only_moves:
        choice = f"The longest gap within your hours holds {allowed.minutes} minutes."
    return statement(
        str(item),
        _when_busy(workout, busy),
        choice,
        seen=(_hours(workout.athlete),),
        steps=("Read your calendar", "Found a conflict", "Looked for another slot that day"),
        outcome={"trigger": "conflict", "workout": workout.pk, "time": f"{time:%H:%M}"},
    )


def _only_tell(
    tx: AthleteTransaction, workout: Workout, busy: list[Span], gate: str, key: str, *would: str
) -> None:
    at = "" if workout.time is None else f" at {workout.time:%H:%M}"
    content = statement(
        f"{workout.current}{at} on {day_name(workout.date)} conflicts with your calendar.",
        GATES[gate],
        _when_busy(workout, busy),
        *would,
        seen=(_hours(tx.athlete),),
        mark="shadow" if would else "suppressed",
        outcome={"gate": gate, "workout": workout.pk, "reschedule": workout.pk},
    )
    entry = tx.log(Kind.CALENDAR, content, about=workout.date, key=f"{key}:{gate}")
    tx.notify(entry)


def _when_busy(workout: Workout, busy: list[Span]) -> Sentence:
    zone = workout.athlete.zone
    times = [f"{start.astimezone(zone):%H:%M}–{end.astimezone(zone):%H:%M}" for start, end in busy]
    when = "all day" if any(span.minutes >= 23 * 60 for span in busy) else listed(times)
    rows = workout.athlete.busy_times.filter(start__in=[span.start for span in busy])
    keys = set(rows.values_list("service", flat=True))
    sources = tuple(each.source for each in services.calendars() if each.key in keys)
    return Sentence(f"Your calendar has you busy {when}.", biometric=False, sources=sources)


def _hours(athlete: Athlete) -> Fact:
    hours = f"{athlete.train_from:%H:%M}–{athlete.train_until:%H:%M}"
    return Fact("Your hours", hours, biometric=False)
