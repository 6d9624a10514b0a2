"""What each kind of job does."""

import datetime as dt
from collections.abc import Callable

from django.utils import timezone

from agentlog import verify
from agentlog.content import Actor, Origin
from agentlog.kinds import Kind
from agents.account import retention, service_data
from agents.account.erasures import Attempt
from agents.changes import changes
from agents.chat import conversation
from agents.debrief.due import queue_debriefs
from agents.debrief.withdrawing import withdraw_unfounded
from agents.feedback import experiments, lessons
from agents.imports import lifecycle, undoing
from agents.jobs import closing, disconnecting, leases, messages, schedule, services
from agents.llm import rewording
from agents.models import Turn
from agents.notify.channels import CHANNELS
from agents.planning import seasons
from agents.readiness import calls
from agents.readiness.current import current_call, has_morning_call
from athletes import incidents, jobs
from athletes.jobs import JobKind
from athletes.models import Job, Service
from training import check_in, rescoring


def morning(job: Job, origin: Origin) -> None:
    day = dt.date.fromisoformat(job.payload["day"])
    if day < job.athlete.day_at(origin.now):
        calls.record_too_late(job.athlete, Kind.READINESS, day, origin)
    else:
        _run(job, job.payload.get("graph", "morning"), day, origin)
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
        _run(job, "audit", day, origin)


def weekly(job: Job, origin: Origin) -> None:
    _run(job, "weekly", dt.date.fromisoformat(job.payload["day"]), origin)


def inputs_changed(job: Job, origin: Origin) -> None:
    """Look again at whichever calls have been made. A check-in brings today's forward."""
    athlete, today = job.athlete, job.athlete.day_at(origin.now)
    check_in.bring_back_from_tomorrow(athlete, origin)
    changes.expire_proposals(athlete, origin)
    if job.cause in (Kind.ACTIVITY, Kind.IMPORT):
        withdraw_unfounded(athlete, origin)
    queue_debriefs(athlete, origin)
    if job.cause == Kind.CONSENT:
        experiments.follow(athlete, origin)
    if job.cause == Kind.SETTINGS:
        seasons.follow_settings(athlete, origin)
    due = schedule.morning_call_at(athlete, today) <= origin.now
    due = due and not schedule.is_relived(athlete, today)
    if due or job.cause == Kind.CHECK_IN or has_morning_call(athlete, today):
        _run(job, "recheck", today, origin)

    tomorrow = today + dt.timedelta(1)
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


def thresholds_changed(job: Job, origin: Origin) -> None:
    rescoring.rescore(job, origin, _attempt(job).on_slice)


def debrief(job: Job, origin: Origin) -> None:
    _run(job, "debrief", job.athlete.day_at(origin.now), origin)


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


def import_uploads(job: Job, origin: Origin) -> None:
    batch = job.athlete.imports.get(pk=job.key)
    by_athlete = Origin(
        Actor("athlete", job.athlete_id), "api" if batch.token else "web", origin.now
    )
    lifecycle.import_uploads(batch, by_athlete, lambda _: leases.extend(job, timezone.now()))


def close_import(job: Job, origin: Origin) -> None:
    lifecycle.close_import(job.athlete, int(job.key), origin, interrupted=True)


def undo_import(job: Job, origin: Origin) -> None:
    batch, asked = job.athlete.imports.get(pk=job.payload["batch"]), undoing.origin_of(job, origin)
    undoing.go_on(batch, asked, on_slice=_attempt(job).on_slice)


def check_log(job: Job, origin: Origin) -> None:
    if verify.check_and_record(job.athlete.chain, origin.now).problem:
        summary = "An athlete’s Agent Log is not as it was written. Run verify_log."
        incidents.report(incidents.Kind.CHAIN, "", summary, origin.now)


def delete_what_is_old(job: Job, origin: Origin) -> None:
    retention.delete_what_is_old(job.athlete, origin, _attempt(job))


def delete_wellness(job: Job, origin: Origin) -> None:
    retention.delete_wellness(job.athlete, origin, _attempt(job))


def delete_data(job: Job, origin: Origin) -> None:
    service_data.erase(job.athlete, Service(job.payload["service"]), origin, _attempt(job))


def abandon(job: Job, origin: Origin) -> None:
    """Tidy up after a job that has failed for good."""
    drop_unfinished_run(job)
    if job.kind == JobKind.IMPORT:
        close_import(job, origin)
    elif job.kind == JobKind.CHAT:
        for turn in job.athlete.turns.filter(pk=job.key, state=Turn.State.THINKING):
            conversation.break_off(turn, "something went wrong on this site", origin)
    elif job.kind == JobKind.DISCONNECT:
        disconnecting.abandon(job, origin)


def describe(job: Job) -> str:
    if service := job.payload.get("service"):
        service = CHANNELS[service].name if service in CHANNELS else Service(service).label
    return HANDLERS[job.kind][1].format(service=service)


def drop_unfinished_run(job: Job) -> None:
    if (run := getattr(job, "run", None)) and not run.finished:
        from agents.graphs.runner import finish

        finish(run)


def drop_checkpoints(job: Job) -> None:
    if run := getattr(job, "run", None):
        from agents.graphs.runner import forget_place

        forget_place(run)


def _attempt(job: Job) -> Attempt:
    return Attempt(job, lambda: leases.extend(job, timezone.now()))


def _run(job: Job, graph: str, day: dt.date, origin: Origin) -> None:
    # LangGraph takes over a second to import, which pages and most commands need not pay.
    from agents.graphs.runner import run_graph
    from agents.jobs.graphs import GRAPHS

    run_graph(job, graph, GRAPHS[graph], day, origin)


# With what to call each in the log, should it fail for good.
HANDLERS: dict[str, tuple[Callable[[Job, Origin], None], str]] = {
    JobKind.MORNING: (morning, "making the morning call"),
    JobKind.AUDIT: (audit, "making the evening audit"),
    JobKind.WEEKLY: (weekly, "setting out the coming weeks"),
    JobKind.INPUTS_CHANGED: (inputs_changed, "re-checking the day’s call"),
    JobKind.THRESHOLDS_CHANGED: (thresholds_changed, "scoring your activities again"),
    JobKind.PLAN_CHANGED: (services.plan_changed, "passing on a change to your plan"),
    JobKind.SYNC: (services.sync, "syncing with {service}"),
    JobKind.BACKFILL: (services.backfill, "fetching past activities from intervals.icu"),
    JobKind.SEND_WORKOUTS: (services.send_workouts, "sending workouts to intervals.icu"),
    JobKind.FIND_ROUTINES: (services.find_routines, "searching for a routine"),
    JobKind.DISCONNECT: (disconnecting.disconnect, "telling {service} that you disconnected"),
    JobKind.DELETE_DATA: (delete_data, "deleting what came from {service}"),
    JobKind.NOTIFY: (messages.notify, "writing you a message"),
    JobKind.DELIVER: (messages.deliver, "sending you a message by {service}"),
    JobKind.REMIND: (messages.remind, "reminding you to check in"),
    JobKind.TELL_COACH: (messages.notify_coach, "sending your coach a message"),
    JobKind.DIGEST: (messages.digest, "sending you the digest of your athletes"),
    JobKind.DEBRIEF: (debrief, "debriefing an activity"),
    JobKind.LEARN: (learn, "looking for a pattern in what you turned down"),
    JobKind.EXPERIMENT: (experiment, "joining or leaving an experiment"),
    JobKind.WORD: (word, "having an entry worded"),
    JobKind.CHAT: (chat, "answering you in chat"),
    JobKind.IMPORT: (import_uploads, "importing your files"),
    JobKind.CLOSE_IMPORT: (close_import, "closing an interrupted import"),
    JobKind.UNDO_IMPORT: (undo_import, "undoing an import"),
    JobKind.CHECK_LOG: (check_log, "checking your log"),
    JobKind.RETENTION: (delete_what_is_old, "deleting your old health data"),
    JobKind.DELETE_WELLNESS: (delete_wellness, "deleting your wellness data"),
    JobKind.CLOSE_ACCOUNT: (closing.close_account, "closing your account"),
}
