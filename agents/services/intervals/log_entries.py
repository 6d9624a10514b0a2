"""Recording what was sent to intervals.icu, and telling the athlete what went wrong."""

from collections.abc import Collection
from dataclasses import dataclass, field

from agentlog.content import Origin, Sentence, quoting, statement
from agentlog.kinds import Kind
from agents.phrases import counted, listed
from agents.planning.workouts import Details
from agents.services.intervals.events import Outgoing
from agents.services.intervals.replies import Event
from athletes import connections
from athletes.models import Athlete, Connection
from athletes.transactions import AthleteTransaction, atomic_for
from training.models import RemoteWorkout
from training.readers.tables.cells import clean_text

OUTCOME = {"service": "intervals"}


@dataclass(frozen=True)
class Sent:
    link: RemoteWorkout
    wanted: Outgoing
    event: Event | None
    refusal: str = ""

    def __str__(self) -> str:
        return str(Details.of(self.wanted.workout))

    @property
    def is_misread(self) -> bool:
        doc = self.event and self.event.workout_doc
        return not self.wanted.text.is_read_as(doc.steps if doc and doc.steps else [])


@dataclass
class Done:
    sent: list[Sent] = field(default_factory=list)
    removed: list[RemoteWorkout] = field(default_factory=list)
    # Events of ours that were removed although their ids had never been stored.
    strays: int = 0


def record(athlete: Athlete, done: Done, origin: Origin) -> None:
    """If the worker dies first, the next sync writes the same events again, and records that."""
    if done == Done():
        return
    with atomic_for(athlete, origin) as tx:
        for each in done.sent:
            each.link.digest = each.wanted.digest
            each.link.save()
        athlete.remote_workouts.filter(pk__in=[link.pk for link in done.removed]).delete()

        taken = [each for each in done.sent if each.event]
        _log(tx, taken, [link for link in done.removed if link.remote_id], done.strays)
        if misread := [each for each in taken if each.is_misread]:
            _warn(
                tx,
                f"intervals.icu did not keep all the steps and targets of {_named(misread)}.",
                "Check your thresholds there, or download the workout’s file from its page here.",
            )
        if refused := [each for each in done.sent if not each.event]:
            _warn(
                tx,
                f"Could not send {_named(refused)} to intervals.icu.",
                refused[0].refusal,
                "Your device may show an earlier version, or none.",
            )


def report_push_errors(connection: Connection, events: list[Event], origin: Origin) -> None:
    """A broken link to a device fails every workout alike, which is one piece of news."""
    errors = {
        (clean_text(error.service or "a device")[:40], clean_text(error.message or "")[:200])
        for event in events
        for error in event.push_errors or ()
    }
    told = {tuple(error) for error in connection.cursor.get("push_errors", [])}
    if errors == told:
        return
    with atomic_for(connection.athlete, origin) as tx:
        connections.remember(connection, push_errors=sorted(errors))
        if new := sorted(errors - told):
            services = listed(sorted({service for service, _ in new}))
            _warn(
                tx,
                f"intervals.icu could not pass your workouts on to {services}.",
                *(quoting(connection.source, f"It says: “{said}”") for _, said in new if said),
                "Check the link to your device in the settings of intervals.icu.",
            )


def note_unsent(connection: Connection, done: Done, due: Collection[int], failure: str) -> None:
    """Kept apart from the connection's own problem, which the next good read clears."""
    before = connection.cursor.get("unsent", {})
    unsent = {pk: why for pk, why in before.items() if pk in map(str, due)}
    unsent |= {str(each.link.workout_id): each.refusal for each in done.sent} | {"all": failure}
    if (unsent := {pk: why for pk, why in unsent.items() if why}) != before:
        connections.remember(connection, unsent=unsent)


def what_is_unsent(connection: Connection) -> str:
    if why := next(iter(connection.cursor.get("unsent", {}).values()), ""):
        return f"Your workouts there are out of date, so go by the plan. {why}"
    errors = connection.cursor.get("push_errors")
    if errors and connection.options.get("send_workouts"):
        return f"intervals.icu could not pass your workouts on to {errors[0][0]}."
    return ""


def _log(
    tx: AthleteTransaction, sent: list[Sent], removed: list[RemoteWorkout], strays: int
) -> None:
    lines = [f"Sent {each}." for each in sent]
    lines += [f"Removed {Details.of(link.workout)}." for link in removed]
    lines += [f"Removed {counted(strays, 'leftover copy', 'leftover copies')}."] if strays else []
    gone = len(removed) + strays
    summary = f"Removed {counted(gone, 'workout')} from intervals.icu."
    if sent:
        summary = f"Sent {_named(sent)} to intervals.icu{f', and removed {gone}' if gone else ''}."
    if lines:
        outcome = OUTCOME | {"sent": len(sent), "removed": gone}
        tx.log(Kind.SYNC, statement(summary, *lines, outcome=outcome))


def _named(sent: list[Sent]) -> str:
    return str(sent[0]) if len(sent) == 1 else f"{len(sent)} workouts"


def _warn(tx: AthleteTransaction, summary: str, *reasons: str | Sentence) -> None:
    tx.notify(tx.log(Kind.CONNECTION, statement(summary, *reasons, outcome=OUTCOME)))
