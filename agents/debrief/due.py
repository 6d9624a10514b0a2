"""Which sessions are owed a debrief, and which debriefs no longer hold."""

import datetime as dt
import hashlib

from django.db.models import Q

from agentlog.kinds import Kind
from agentlog.reading import OWNER, read
from agents.models import Debrief
from agents.readiness.inputs.records import Records
from agents.readiness.inputs.recoveries import Recoveries
from agents.readiness.rules.snapshot import Recovery
from athletes import jobs
from athletes.jobs import JobKind
from athletes.models import Job
from athletes.transactions import AthleteTransaction
from training import plan
from training.models import Activity
from training.pairing.sessions import RecordedSession

RECENT = dt.timedelta(2)
# An import that reaches further back than this is a history, and none of it is debriefed.
LONGEST_CATCH_UP = dt.timedelta(14)


def queue_debriefs(tx: AthleteTransaction, span: plan.Span, again: set[int]) -> None:
    """For recent sessions, and for those with an activity whose debrief was taken back."""
    athlete, since = tx.athlete, tx.today - RECENT
    sessions = [s for s in span.sessions if since <= s.date <= tx.today or s.ids & again]
    sessions = [s for s in sessions if s.moving_s or s.load]
    if not sessions:
        return
    recoveries = Records(athlete, since, tx.today).recoveries
    debriefs = athlete.debriefs.filter(activity__in=[session.pk for session in sessions])
    said = {each.activity_id: each for each in debriefs.select_related("entry__stored")}
    for session in sessions:
        if debrief := said.get(session.pk):
            recovery, outcome = (
                recovery_after(session, span, recoveries),
                read(debrief.entry, OWNER).outcome,
            )
            hours = recovery and recovery.hours
            if not debrief.pairing or outcome.get("recovery_hours", hours) == hours:
                continue
        elif not session.ids & again and all(map(_came_with_a_history, session.parts)):
            continue
        # One that is still waiting will read the present, so it needs no second.
        earlier = athlete.jobs.filter(kind=JobKind.DEBRIEF, key__startswith=f"{session.pk}:")
        key = f"{session.pk}:{pairing_of(session, span)[:16]}:{digest_of(session.parts[0])[:16]}"
        key += f":{earlier.exclude(state=Job.State.OPEN).count()}"
        jobs.enqueue(
            athlete,
            JobKind.DEBRIEF,
            key=key,
            cause=Kind.ACTIVITY,
            due_at=tx.now,
            activity=session.pk,
        )


def holds(debrief: Debrief, span: plan.Span) -> bool:
    session = span.session_of(debrief.activity)
    if session.pk != debrief.activity_id or debrief.digest != digest_of(debrief.activity):
        return False
    # One from before pairings were kept holds until the athlete says what the activity was.
    return not debrief.pairing or debrief.pairing == pairing_of(session, span)


def recovery_after(session: RecordedSession, span: plan.Span, found: Recoveries) -> Recovery | None:
    """From the day's training up to and including this session."""
    later = span.reconciled.sessions[span.reconciled.sessions.index(session) + 1 :]
    if session.ids.isdisjoint(found.done.get(session.date, ())):
        return None
    return found.after(session.date, without={pk for each in later for pk in each.ids})


def pairing_of(session: RecordedSession, span: plan.Span) -> str:
    workout = span.workout_of(session)
    was = workout and (workout.pk, workout.date, workout.as_done.as_json())
    parts = [(part.pk, part.moving_s) for part in session.parts]
    digested = (parts, was, session.is_race, session.parts[0].is_pinned)
    return hashlib.sha256(repr(digested).encode()).hexdigest()


def digest_of(activity: Activity) -> str:
    """Not of its load, or taking a debrief's new FTP would bring another debrief."""
    scored = activity.recordings.values_list("pk", flat=True).first()
    told = (activity.sport, activity.date, activity.moving_s, activity.rpe)
    left_out = [part["stretches"] for part in activity.left_out if not part["counted"]]
    struck = [each["stretch"] for each in activity.struck]
    digested = (scored, told, activity.edits.get("load"), *left_out, *struck)
    return hashlib.sha256(repr(digested).encode()).hexdigest()


def _came_with_a_history(activity: Activity) -> bool:
    """Or with an import that has yet to finish, and so to show what it is."""
    athlete, long_ago = activity.athlete, activity.date - LONGEST_CATCH_UP
    histories = athlete.imports.filter(Q(finished_at=None) | Q(recordings__date__lt=long_ago))
    backfilled = [
        connection.source
        for connection in athlete.connections.all()
        if activity.date < athlete.day_at(connection.connected_at)
    ]
    news = activity.recordings.exclude(Q(batch__in=histories) | Q(source__in=backfilled))
    return not news.exists()
