"""The minute tick: turning each athlete's own clock into job rows."""

import datetime as dt
import logging

from agentlog.content import AGENT, Origin, suppressed
from agentlog.kinds import Kind
from agents.actions import changes
from agents.rules.phrases import day_name
from athletes import jobs
from athletes.doors import Door, open_door
from athletes.jobs import JobKind
from athletes.models import Athlete, Job
from training import plan

logger = logging.getLogger(__name__)

ONE_DAY = dt.timedelta(1)
# Far longer than any move between time zones could bring a date round again.
KEEP_DONE_JOBS = dt.timedelta(days=30)


def tick(now: dt.datetime) -> None:
    for athlete in Athlete.objects.filter(next_tick_at__lte=now, is_active=True):
        try:
            queue_due_calls(athlete, now)
        except Exception:
            logger.exception("Could not schedule athlete %s", athlete.pk)
    # A wake-up can be lost, and a worker can die. The rows remain.
    for athlete_id, lane in waiting(now):
        jobs.wake(athlete_id, lane)


def waiting(now: dt.datetime) -> list[tuple[int, str]]:
    due = Job.objects.filter(state=Job.State.OPEN, due_at__lte=now)
    return list(due.values_list("athlete_id", "lane").distinct())


def queue_due_calls(athlete: Athlete, now: dt.datetime) -> None:
    """Jobs are keyed by local date, so no clock change or journey can bring a second call."""
    with open_door(athlete, Origin(AGENT, "scheduler", now)) as door:
        today = door.today
        changes.expire_stale(door)
        _note_missed_days(door)

        morning, audit = morning_call_at(athlete, today), athlete.instant(today, athlete.audit_time)
        if morning <= now and not is_relived(athlete, today):
            _queue(door, JobKind.MORNING, today)
            athlete.last_morning = today
        if audit <= now and not is_relived(athlete, today):
            if today.isoweekday() == 7:
                _queue(door, JobKind.WEEKLY, today)
            _queue(door, JobKind.AUDIT, today + ONE_DAY)

        midnight = athlete.instant(today + ONE_DAY, dt.time())
        athlete.next_tick_at = min(
            (at for at in (morning, audit, midnight) if at > now), default=now
        )
        athlete.save(update_fields=["next_tick_at", "last_morning"])
        athlete.jobs.filter(state=Job.State.DONE, due_at__lt=now - KEEP_DONE_JOBS).delete()


def is_relived(athlete: Athlete, day: dt.date) -> bool:
    """Travelling west can bring back a day whose morrow has already had its call."""
    return athlete.last_morning is not None and day < athlete.last_morning


def morning_call_at(athlete: Athlete, day: dt.date) -> dt.datetime:
    lead = dt.timedelta(minutes=athlete.lead_minutes)
    times = [
        athlete.instant(day, workout.time) - lead
        for workout in plan.workouts(athlete).filter(date=day)
        if workout.time is not None and workout.original.kind != "rest"
    ]
    earliest = min([athlete.instant(day, athlete.morning_time), *times])
    return max(earliest, athlete.instant(day, dt.time()))


def _queue(door: Door, kind: JobKind, day: dt.date) -> None:
    key = day.isoformat()
    jobs.enqueue(door.athlete, kind, key=key, cause="schedule", due_at=door.now, day=key)


def _note_missed_days(door: Door) -> None:
    athlete = door.athlete
    assert athlete.onboarded_at
    last_made = athlete.last_morning or athlete.day_at(athlete.onboarded_at)
    first, last = last_made + ONE_DAY, door.today - ONE_DAY
    if first > last:
        return
    days = (
        f"on {day_name(first)}" if first == last else f"from {day_name(first)} to {day_name(last)}"
    )
    content = suppressed(
        "missed",
        f"No scheduled call was made {days}.",
        "Soigneur was not running, or a change of time zone skipped the day.",
        days=(last - first).days + 1,
    )
    door.log(Kind.JOB, content, about=last, key=f"missed:{last}")
    athlete.last_morning = last
