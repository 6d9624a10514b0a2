"""The free slots that an athlete is offered for a workout, and taking one."""

import datetime as dt
from dataclasses import dataclass, replace

from agentlog.content import Origin
from agents.changes import changes
from agents.models import ChangeItem
from agents.planning import workouts
from agents.planning.inputs import free_time, races, season, wishes
from agents.planning.rules import free_slots
from agents.planning.workouts import Details
from agents.readiness.current import current_call
from agents.readiness.inputs.records import Records
from agents.readiness.rules.caps import capped
from agents.readiness.rules.race_recovery import is_too_much
from athletes import coaches
from athletes.models import Athlete
from athletes.transactions import Refused, atomic_for
from training import plan
from training.metrics.workouts import Prescription
from training.models import Workout

DAYS_EITHER_SIDE = 4
USUAL_TIMES = (dt.time(7), dt.time(12), dt.time(18))


@dataclass(frozen=True)
class Offer:
    day: dt.date
    # On its own day, a workout is as Soigneur proposes. On another, that day's call will tell.
    prescription: Prescription
    times: list[dt.time]


def why_not(workout: Workout, revision: int) -> str | None:
    if workout.cancelled or workout.original.kind == "rest":
        return "This workout is no longer on your plan."
    if workout.revision != revision:
        return f"This workout has changed since. It is now {Details.of(workout)}."
    if plan.is_done(workout):
        return "This workout is already done."
    if workout.by_planner and workout.kind == "race":
        return "A race follows its goal. Change the goal’s date to move it."
    return None


def offers_for(workout: Workout, now: dt.datetime) -> list[Offer]:
    """Its own day first."""
    athlete, found = workout.athlete, []
    for day, prescription in _days(workout, now).items():
        starts = free_time.starts_on(day, workout, prescription.minutes, now)
        if day == workout.date and workout.time is not None:
            starts = [start for start in starts if start != athlete.instant(day, workout.time)]
        liked = [time for time in (workout.time, *USUAL_TIMES) if time is not None and starts]
        chosen = sorted({free_slots.nearest(starts, athlete.instant(day, time)) for time in liked})
        if chosen:
            times = [start.astimezone(athlete.zone).time() for start in chosen]
            found.append(Offer(day, prescription, times))
    return found


def reschedule(
    athlete: Athlete, workout_id: int, day: dt.date, time: dt.time, origin: Origin, *, revision: int
) -> None:
    with atomic_for(athlete, origin) as tx:
        workout = athlete.workouts.get(pk=workout_id)
        if obstacle := why_not(workout, revision):
            raise Refused(obstacle)
        prescription = _days(workout, tx.now).get(day)
        if not prescription or not _is_free(workout, day, time, prescription.minutes, tx.now):
            raise Refused("That time is no longer free. Choose another.")

        if day == workout.date and (proposal := _proposal(workout)):
            proposal.old_time, proposal.new_time = workout.time, time
            proposal.save()
            changes.answer(athlete, proposal.change_id, "approve", origin)
        else:
            moved = replace(Details.of(workout), date=day, time=time, prescription=prescription)
            workouts.edit_workout(athlete, workout.pk, moved, origin, revision=revision)


def _is_free(workout: Workout, day: dt.date, time: dt.time, minutes: int, now: dt.datetime) -> bool:
    # The page may have stood open for a while, so no notice is asked for.
    hours = free_time.hours_on(workout.athlete, day, now - free_time.NOTICE)
    minutes += free_time.minutes_after(workout)
    slot = free_slots.Span.lasting(workout.athlete.instant(day, time), minutes)
    gaps = free_slots.gaps(hours, free_time.taken_on(day, workout))
    return any(gap.start <= slot.start and slot.end <= gap.end for gap in gaps)


def _proposal(workout: Workout) -> ChangeItem | None:
    """Only one that the athlete may approve, since choosing a time for it does so."""
    pending = None if coaches.supervisors(workout.athlete) else changes.pending_item(workout)
    return pending if pending and pending.change.items.count() == 1 else None


def _days(workout: Workout, now: dt.datetime) -> dict[dt.date, Prescription]:
    today, proposal = workout.athlete.day_at(now), _proposal(workout)
    around = range(-DAYS_EITHER_SIDE, DAYS_EITHER_SIDE + 1)
    nearby = [max(workout.date, today) + dt.timedelta(n) for n in around]
    others = [day for day in nearby if today <= day != workout.date and _has_room(day, workout)]
    days = {workout.date: proposal.new if proposal else workout.current}
    days |= {day: workout.original for day in others if _call_allows(day, workout)}
    return {day: each for day, each in days.items() if each.minutes and day >= today}


def _call_allows(day: dt.date, workout: Workout) -> bool:
    call = current_call(workout.athlete, day)
    return not call or not capped(workout.original, call.decision.caps, call.receipt.policy)[1]


def _has_room(day: dt.date, workout: Workout) -> bool:
    athlete, moving = workout.athlete, workout.original
    there = list(plan.workouts(athlete).filter(date=day, skipped=False))
    # A standing commitment leaves the rest of its day free.
    taken = [w for w in there if w.kind == "race" or (w.protected and not w.by_planner)]
    if taken or (moving.is_hard and any(w.current.is_hard for w in there)):
        return False
    if is_too_much(moving, races.recovery_between(Records(athlete, day, day), day, day).get(day)):
        return False
    availability = season.availability_of(athlete)
    needed = moving.minutes + free_time.minutes_after(workout) + sum(w.minutes for w in there)
    has_time = availability is None or availability.minutes(day) >= needed
    liked = wishes.preferences_of(athlete)
    return (
        has_time and liked.allows(moving.sport, day) and not liked.weekdays.bars(moving.kind, day)
    )
