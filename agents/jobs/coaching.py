"""The jobs that make a call, plan, debrief, learn or answer."""

import datetime as dt
from typing import Any

from agentlog.content import Origin
from agentlog.kinds import Kind
from agents.ability import estimates, estimates_testing, levels, predictions_log
from agents.changes import changes
from agents.chat import conversation
from agents.debrief.withdrawing import follow_activities
from agents.feedback import experiments, lessons
from agents.jobs import schedule
from agents.llm import rewording
from agents.models import Turn
from agents.operations import travel
from agents.planning import moves, seasons
from agents.readiness import calls
from agents.readiness.current import current_call, has_morning_call
from athletes import jobs
from athletes.jobs import JobKind
from athletes.models import Job
from training import check_in


def morning(job: Job, origin: Origin) -> None:
    day = dt.date.fromisoformat(job.payload["day"])
    if day < job.athlete.day_at(origin.now):
        calls.record_too_late(job.athlete, Kind.READINESS, day, origin)
    else:
        context = _run(job, job.payload.get("graph", "morning"), day, origin)
        predictions_log.log_races(context.lately, origin)
        estimates_testing.slip_in_an_effort(context.lately, origin)
    # By the week's first morning, so that a site which is off on some days is still checked.
    if job.cause == "schedule":
        week = f"{day:%G-W%V}"
        jobs.enqueue(job.athlete, JobKind.CHECK_LOG, key=week, cause=job.cause, due_at=origin.now)


def audit(job: Job, origin: Origin) -> None:
    day = dt.date.fromisoformat(job.payload["day"])
    # Once the day has begun, the morning call knows more than the audit could.
    if day <= job.athlete.day_at(origin.now) or has_morning_call(job.athlete, day):
        calls.record_too_late(job.athlete, Kind.LOAD_AUDIT, day, origin)
    else:
        predictions_log.log_races(_run(job, "audit", day, origin).lately, origin)


def weekly(job: Job, origin: Origin) -> None:
    levels.follow(job.athlete, origin)
    _run(job, "weekly", dt.date.fromisoformat(job.payload["day"]), origin)


def inputs_changed(job: Job, origin: Origin) -> None:
    """Look again at whichever calls have been made. A check-in brings today's forward."""
    athlete, today = job.athlete, job.athlete.day_at(origin.now)
    check_in.bring_back_from_tomorrow(athlete, origin)
    changes.expire_proposals(athlete, origin)
    moves.withdraw_unfounded(athlete, origin)
    changed_on = job.payload.get("activity_day")
    follow_activities(athlete, changed_on and dt.date.fromisoformat(changed_on), origin)
    if job.cause not in (Kind.CHECK_IN, Kind.CONSENT):
        estimates.follow(athlete, origin)
    travel.offer_local_time(athlete, origin)
    if job.cause == Kind.CONSENT:
        experiments.follow(athlete, origin)
    if job.cause == Kind.SETTINGS:
        seasons.follow_settings(athlete, origin)
    # A debrief that is still to come has a say in them, and follows them itself.
    if job.cause != Kind.CHECK_IN and not _open_debriefs(job):
        levels.follow(athlete, origin)
    due = schedule.morning_call_at(athlete, today) <= origin.now
    due = due and not schedule.is_relived(athlete, today)
    if due or job.cause == Kind.CHECK_IN or has_morning_call(athlete, today):
        _run(job, "recheck", today, origin)

    tomorrow = today + dt.timedelta(1)
    # What was done east of the account's clock is debriefed once its day has come here.
    if athlete.activities.filter(date=tomorrow).exists():
        key, midnight = f"begins:{tomorrow}", athlete.instant(tomorrow, dt.time.min)
        jobs.enqueue(athlete, JobKind.INPUTS_CHANGED, key=key, cause=Kind.ACTIVITY, due_at=midnight)
    if (call := current_call(athlete, tomorrow)) and call.is_audit:
        jobs.enqueue(
            athlete,
            JobKind.AUDIT,
            key=f"after:{job.key}",
            cause=job.cause,
            due_at=origin.now,
            day=tomorrow.isoformat(),
            **job.payload,
        )


def debrief(job: Job, origin: Origin) -> None:
    _run(job, "debrief", job.athlete.day_at(origin.now), origin)
    if not _open_debriefs(job):
        levels.follow(job.athlete, origin)


def learn(job: Job, origin: Origin) -> None:
    lessons.learn_from_vetoes(job.athlete, origin)


def experiment(job: Job, origin: Origin) -> None:
    experiments.follow(job.athlete, origin)


def word(job: Job, origin: Origin) -> None:
    rewording.reword(job.athlete, job.payload["seq"], origin)


def chat(job: Job, origin: Origin) -> None:
    if turn := job.athlete.turns.filter(pk=job.key, state=Turn.State.THINKING).first():
        if origin.now - turn.at > conversation.PATIENCE:
            conversation.break_off(turn, conversation.TOO_LATE, origin)
        else:
            _run(job, "chat", job.athlete.day_at(turn.at), origin)


def abandon_chat(job: Job, origin: Origin) -> None:
    for turn in job.athlete.turns.filter(pk=job.key, state=Turn.State.THINKING):
        conversation.break_off(turn, "something went wrong on this site", origin)


def _open_debriefs(besides: Job) -> bool:
    waiting = besides.athlete.jobs.filter(kind=JobKind.DEBRIEF, state=Job.State.OPEN)
    return waiting.exclude(pk=besides.pk).exists()


def _run(job: Job, graph: str, day: dt.date, origin: Origin) -> Any:
    # LangGraph takes over a second to import, which pages and most commands need not pay.
    from agents.graphs.runner import run_graph
    from agents.jobs.graphs import GRAPHS

    return run_graph(job, graph, GRAPHS[graph], day, origin)
