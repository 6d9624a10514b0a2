"""The minute tick: turning each athlete's own clock into job rows."""

import datetime as dt
import logging
from collections import defaultdict
from collections.abc import Callable, Iterable

from django.db.models import Min, Q

from agentlog.content import AGENT, Origin, suppressed
from agentlog.kinds import Kind
from agents.changes import changes
from agents.jobs import health, housekeeping
from agents.operations import agent_actions
from agents.phrases import day_name
from agents.review import sundays
from athletes import coaches, connections, dispatch, jobs
from athletes.jobs import JobKind
from athletes.models import Athlete, Connection, Job
from athletes.transactions import AthleteTransaction, atomic_for
from training import plan
from training.dates import DAY
from training.models import Workout

logger = logging.getLogger(__name__)

BATCH = 100
ALWAYS_WOKEN = 10
# Far longer than any move between time zones could bring a date round again.
KEEP_ENDED_JOBS = dt.timedelta(days=30)
SYNC_LEAD = dt.timedelta(minutes=5)
# After downtime the sync and the call fall due together. The call waits this long, and no longer.
SYNC_GRACE = dt.timedelta(seconds=45)
# Around a morning call: long enough before its sync for a quota to fill up again.
QUIET_BEFORE, QUIET_AFTER = dt.timedelta(minutes=20), dt.timedelta(minutes=2)


def tick(now: dt.datetime, hand_out: Callable[[list[int]], object] | None = None) -> None:
    """With `hand_out`, the athletes who are due are shared among workers, which call `attend`."""
    athletes = Athlete.objects.filter(next_tick_at__lte=now).values_list("pk", flat=True)
    polled = Connection.objects.filter(next_sync_at__lte=now).values_list("athlete", flat=True)
    due = sorted({*athletes.filter(is_active=True), *polled.filter(athlete__is_active=True)})
    _wake_again(now)
    for batch in (due[start : start + BATCH] for start in range(0, len(due), BATCH)):
        if hand_out:
            hand_out(batch)
        else:
            attend(batch, now)
    health.beat(now)
    housekeeping.make_if_due(now)


def attend(athlete_ids: list[int], now: dt.datetime) -> None:
    for athlete in Athlete.objects.filter(
        pk__in=athlete_ids, next_tick_at__lte=now, is_active=True
    ):
        try:
            queue_due_calls(athlete, now)
        except Exception:
            logger.exception("Could not schedule athlete %s", athlete.pk)
    for connection in Connection.objects.filter(athlete__in=athlete_ids, next_sync_at__lte=now):
        try:
            _poll(connection, now)
        except Exception:
            logger.exception("Could not schedule connection %s", connection.pk)


def waiting(now: dt.datetime) -> list[tuple[int, str]]:
    """Each athlete and lane with work due, those who have waited longest first."""
    due = Job.objects.filter(state=Job.State.OPEN, due_at__lte=now)
    return list(due.values_list("athlete_id", "lane").alias(since=Min("due_at")).order_by("since"))


def _wake_again(now: dt.datetime) -> None:
    """A wake-up can be lost, and a worker can die. The rows remain.

    Waking all who wait would add a long queue to itself each minute. Those that Redis has lost
    soon become the longest waiting.
    """
    athletes = defaultdict(list)
    for athlete_id, lane in waiting(now):
        athletes[lane].append(athlete_id)
    for lane, ids in athletes.items():
        for athlete_id in ids[: max(len(ids) - dispatch.unheard(lane), ALWAYS_WOKEN)]:
            dispatch.wake(athlete_id, lane, is_routine=True)


def queue_due_calls(athlete: Athlete, now: dt.datetime) -> None:
    """Jobs are keyed by local date, so no clock change or journey can bring a second call."""
    with atomic_for(athlete, Origin(AGENT, "scheduler", now)) as tx:
        today = tx.today
        changes.expire_stale(tx)
        agent_actions.expire_stale(tx)
        coaches.end_unattended_supervision(tx)
        _note_missed_days(tx)
        if athlete.retention_days:
            _queue(tx, JobKind.RETENTION, today)

        morning, audit = morning_call_at(athlete, today), athlete.instant(today, athlete.audit_time)
        syncing = morning - SYNC_LEAD <= now and _sync_before_the_call(tx, morning)
        if morning <= now and not is_relived(athlete, today):
            _queue(tx, JobKind.MORNING, today, SYNC_GRACE if syncing else dt.timedelta())
            athlete.last_morning = today
        _queue_weekly(tx)
        if audit <= now and not is_relived(athlete, today):
            _queue(tx, JobKind.AUDIT, today + DAY)
            _queue(tx, JobKind.PLAN_CHANGED, today + DAY)
        times = [morning - SYNC_LEAD, morning, audit]
        if athlete.reminder_time is not None:
            times.append(athlete.instant(today, athlete.reminder_time))
            if times[-1] <= now:
                _queue(tx, JobKind.REMIND, today)

        midnight = athlete.instant(today + DAY, dt.time())
        athlete.next_tick_at = min((at for at in (*times, midnight) if at > now), default=now)
        athlete.save(update_fields=["next_tick_at", "last_morning"])
        athlete.jobs.filter(_outlived(now)).delete()


def _outlived(now: dt.datetime) -> Q:
    # Polls come by the hundred each day, and their keys are never asked for again.
    polls = Q(kind=JobKind.SYNC, due_at__lt=now - DAY) & ~Q(state=Job.State.OPEN)
    return polls | (Q(due_at__lt=now - KEEP_ENDED_JOBS) & ~Q(state=Job.State.OPEN))


def is_relived(athlete: Athlete, day: dt.date) -> bool:
    """Travelling west can bring back a day whose morrow has already had its call."""
    return athlete.last_morning is not None and day < athlete.last_morning


def morning_call_at(athlete: Athlete, day: dt.date) -> dt.datetime:
    return call_before(athlete, day, plan.workouts(athlete).filter(date=day))


def call_before(athlete: Athlete, day: dt.date, workouts: Iterable[Workout]) -> dt.datetime:
    """The time of the morning call on a day with these workouts."""
    lead = dt.timedelta(minutes=athlete.lead_minutes)
    times = [
        athlete.instant(day, workout.time) - lead
        for workout in workouts
        if workout.time is not None and workout.original.kind != "rest"
    ]
    earliest = min([athlete.instant(day, athlete.morning_time), *times])
    return max(earliest, athlete.instant(day, dt.time()))


def quiet_until(athlete: Athlete, now: dt.datetime) -> dt.datetime | None:
    """When background work may go on, if a morning call is near."""
    call = morning_call_at(athlete, athlete.day_at(now + QUIET_BEFORE))
    return call + QUIET_AFTER if call - QUIET_BEFORE <= now < call + QUIET_AFTER else None


def _queue(
    tx: AthleteTransaction, kind: JobKind, day: dt.date, wait: dt.timedelta = dt.timedelta()
) -> None:
    key = day.isoformat()
    jobs.enqueue(tx.athlete, kind, key=key, cause="schedule", due_at=tx.now + wait, day=key)


def _queue_weekly(tx: AthleteTransaction) -> None:
    """A Sunday that was missed is made up, once the syncs have had time to bring its training."""
    athlete, sunday = tx.athlete, sundays.latest(tx.athlete, tx.now)
    if athlete.onboarded_at and athlete.day_at(athlete.onboarded_at) <= sunday:
        _queue(tx, JobKind.WEEKLY, sunday, SYNC_LEAD if sunday < tx.today else dt.timedelta())


def _sync_before_the_call(tx: AthleteTransaction, morning: dt.datetime) -> bool:
    """Returns whether it started any sync."""
    if tx.athlete.last_morning == tx.today:
        return False
    polled = tx.athlete.connections.exclude(next_sync_at=None)
    stale = polled.exclude(synced_at__gte=morning - SYNC_LEAD)
    return any([_poll(connection, tx.now) for connection in stale])  # noqa: C419


def _poll(connection: Connection, now: dt.datetime) -> bool:
    """A sync that is still waiting to be tried again keeps its turn, and so its back-off."""
    if connections.open_jobs(connection.athlete, JobKind.SYNC, connection.service).exists():
        return False
    connections.sync_soon(connection, "schedule", now)
    return True


def _note_missed_days(tx: AthleteTransaction) -> None:
    athlete = tx.athlete
    assert athlete.onboarded_at
    last_made = athlete.last_morning or athlete.day_at(athlete.onboarded_at)
    first, last = last_made + DAY, tx.today - DAY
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
    tx.log(Kind.JOB, content, about=last, key=f"missed:{last}")
    athlete.last_morning = last
