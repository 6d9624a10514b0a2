"""Each kind of job, described once."""

import datetime as dt
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from agentlog.content import Origin
from agents.jobs import closing, coaching, data, disconnecting, messages, services
from agents.notify.channels import CHANNELS
from agents.services.catalogue import INTEGRATIONS
from athletes.jobs import JobKind
from athletes.models import Job


@dataclass(frozen=True)
class Handler:
    run: Callable[[Job, Origin], None]
    _: KW_ONLY
    # For the log, as it reads after "Gave up on".
    doing: str
    # It reads the present state, so one run does for all of its kind that have not begun.
    coalesces: bool = False
    # It comes round all through an outage, so giving up is logged only once a day.
    is_poll: bool = False
    # Nothing would make up for its loss, so it outlasts an outage of this length.
    of_use_for: dt.timedelta | None = None
    # Winds up its work once it has failed for good, and why an operator cannot retry it then.
    abandon: Callable[[Job, Origin], None] | None = None
    why_no_retry: str = ""


# As long as a message's links last. Each attempt leaves out what has been settled since.
MESSAGE_LIFE = dt.timedelta(hours=48)

HANDLERS: dict[str, Handler] = {
    JobKind.MORNING: Handler(coaching.morning, doing="making the morning call"),
    JobKind.AUDIT: Handler(coaching.audit, doing="making the evening audit"),
    JobKind.WEEKLY: Handler(coaching.weekly, doing="setting out the coming weeks"),
    JobKind.INPUTS_CHANGED: Handler(coaching.inputs_changed, doing="re-checking the day’s call"),
    JobKind.DEBRIEF: Handler(coaching.debrief, doing="debriefing an activity"),
    JobKind.LEARN: Handler(coaching.learn, doing="looking for a pattern in what you turned down"),
    JobKind.EXPERIMENT: Handler(coaching.experiment, doing="joining or leaving an experiment"),
    JobKind.WORD: Handler(coaching.word, doing="having an entry worded"),
    JobKind.CHAT: Handler(
        coaching.chat,
        doing="answering you in chat",
        abandon=coaching.abandon_chat,
        why_no_retry="The turn is closed, so the athlete must ask again.",
    ),
    JobKind.PLAN_CHANGED: Handler(
        services.plan_changed, doing="passing on a change to your plan", coalesces=True
    ),
    JobKind.SYNC: Handler(
        services.sync, doing="syncing with {service}", coalesces=True, is_poll=True
    ),
    JobKind.BACKFILL: Handler(
        services.backfill, doing="fetching past activities from {service}", is_poll=True
    ),
    JobKind.SEND_WORKOUTS: Handler(
        services.send_workouts,
        doing="sending workouts to intervals.icu",
        coalesces=True,
        is_poll=True,
    ),
    JobKind.FIND_ROUTINES: Handler(
        services.find_routines, doing="searching for a routine", coalesces=True, is_poll=True
    ),
    JobKind.DISCONNECT: Handler(
        disconnecting.disconnect,
        doing="telling {service} that you disconnected",
        abandon=disconnecting.abandon,
        why_no_retry="The token is gone, so the athlete must revoke it at the service.",
    ),
    JobKind.NOTIFY: Handler(
        messages.notify, doing="writing you a message", of_use_for=MESSAGE_LIFE
    ),
    JobKind.DELIVER: Handler(
        messages.deliver, doing="sending you a message by {service}", of_use_for=MESSAGE_LIFE
    ),
    JobKind.REMIND: Handler(messages.remind, doing="reminding you to check in"),
    JobKind.TELL_COACH: Handler(
        messages.notify_coach, doing="sending your coach a message", of_use_for=MESSAGE_LIFE
    ),
    JobKind.DIGEST: Handler(
        messages.digest, doing="sending you the digest of your athletes", of_use_for=MESSAGE_LIFE
    ),
    JobKind.IMPORT: Handler(
        data.import_uploads,
        doing="importing your files",
        abandon=data.close_import,
        why_no_retry="The uploaded files are gone, so the athlete must import them again.",
    ),
    JobKind.CLOSE_IMPORT: Handler(data.close_import, doing="closing an interrupted import"),
    JobKind.UNDO_IMPORT: Handler(data.undo_import, doing="undoing an import"),
    JobKind.THRESHOLDS_CHANGED: Handler(data.rescore, doing="scoring your activities again"),
    JobKind.CHECK_LOG: Handler(data.check_log, doing="checking your log"),
    JobKind.RETENTION: Handler(data.delete_what_is_old, doing="deleting your old health data"),
    JobKind.DELETE_WELLNESS: Handler(data.delete_wellness, doing="deleting your wellness data"),
    JobKind.DELETE_DATA: Handler(data.delete_data, doing="deleting what came from {service}"),
    JobKind.CLOSE_ACCOUNT: Handler(closing.close_account, doing="closing your account"),
}


def describe(job: Job) -> str:
    if service := job.payload.get("service"):
        service = CHANNELS[service].name if service in CHANNELS else INTEGRATIONS[service].label
    return HANDLERS[job.kind].doing.format(service=service)
