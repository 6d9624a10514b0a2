"""From entries to one message on each of the athlete's channels, or to the gate that stopped it."""

import datetime as dt
from collections.abc import Sequence

from agentlog.content import Origin, suppressed
from agentlog.kinds import Kind
from agents.notify import advice, notes, quiet, subjects
from agents.notify.channels import CHANNELS, Channel
from agents.notify.message import Message, Note, address_of
from agents.notify.subjects import Subject
from athletes import jobs
from athletes.jobs import JobKind
from athletes.models import Athlete, Job
from athletes.transactions import AthleteTransaction, atomic_for

# While a message is held, its workout can move and the quiet hours can change.
LOOK_AGAIN = dt.timedelta(minutes=10)
GATES = {
    "no_address": "No email was sent, because your account has no address.",
    "no_channel": "No message was sent, because no channel is on and working.",
    "channel_off": "A message was not sent by {channel}, which is no longer on.",
    "overtaken": "A message was not sent{by}, because its subject was already settled.",
    "quiet_hours": "A message waits until {until:%H:%M}, because of your quiet hours.",
}


def dispatch(athlete: Athlete, origin: Origin) -> None:
    """Everything that is waiting to be told becomes one DELIVER job for each channel."""
    with atomic_for(athlete, origin) as tx:
        waiting = list(athlete.jobs.filter(kind=JobKind.NOTIFY, state=Job.State.OPEN))
        athlete.jobs.filter(pk__in=[job.pk for job in waiting]).update(state=Job.State.DONE)
        found = subjects.load(athlete, [job.payload["seq"] for job in waiting], tx.now)
        channels = [channel for channel in CHANNELS.values() if channel.reaches(athlete)]
        if not found:
            return
        if not channels:
            gate = "no_address" if athlete.by_email else "no_channel"
            _note_gate(tx, gate, f"{gate.replace('_', '-')}:{tx.today}")
            return

        still_true = [subject for subject, _ in _written(tx, found)]
        if not still_true and not advice.for_audience(athlete, tx.today, found[0].audience):
            return
        seqs = [subject.entry.seq for subject in still_true or found]
        if until := _hold(tx, still_true or found):
            for seq in seqs:
                due_at = min(until, tx.now + LOOK_AGAIN)
                jobs.enqueue_afresh(athlete, JobKind.NOTIFY, cause="held", due_at=due_at, seq=seq)
        else:
            for channel in channels:
                _queue(tx, channel, seqs, tx.now)


def deliver(job: Job, origin: Origin) -> None:
    """Written afresh on each attempt, so that a late message is not a stale one."""
    channel = CHANNELS[job.payload["service"]]
    with atomic_for(job.athlete, origin) as tx:
        message = _compose(tx, channel, job)
    if message:
        channel.send(job.athlete, message, origin)


def _compose(tx: AthleteTransaction, channel: Channel, job: Job) -> Message | None:
    seqs = job.payload["seqs"]
    athlete, key = tx.athlete, f"{channel.key}:{seqs[-1]}"
    if not channel.reaches(athlete):
        _note_gate(tx, "channel_off", f"channel-off:{key}", channel=channel.name)
        return None
    found = subjects.load(athlete, seqs, tx.now, channel.audience, channel.surface)
    written = _written(tx, found, by=f" by {channel.name}")
    warnings = advice.for_audience(athlete, tx.today, channel.audience)
    if not written and not warnings:
        return None
    # A retry can run into the quiet hours.
    if until := _hold(tx, [subject for subject, _ in written] or found):
        later = _queue(tx, channel, seqs, until)
        Job.objects.filter(pk=later.pk).update(outage_since=job.outage_since)
        return None
    # What can be answered goes first, since a notification has room for one note's buttons.
    told = sorted((note for _, note in written), key=lambda note: not note.signed)
    advice_alone = Note("Before you train", address_of("today"))
    return Message(key, tuple(told or [advice_alone]), warnings)


def _written(
    tx: AthleteTransaction, found: list[Subject], by: str = ""
) -> list[tuple[Subject, Note]]:
    written = []
    for subject in found:
        if note := notes.write(subject):
            written.append((subject, note))
        else:
            _note_gate(tx, "overtaken", f"overtaken:{subject.entry.seq}", subject, by=by)
    return written


def _hold(tx: AthleteTransaction, held: list[Subject]) -> dt.datetime | None:
    if until := quiet.held_until(tx.athlete, held, tx.now):
        local = until.astimezone(tx.athlete.zone)
        _note_gate(tx, "quiet_hours", f"quiet:{held[-1].entry.seq}", held[-1], until=local)
    return until


def _queue(
    tx: AthleteTransaction, channel: Channel, seqs: Sequence[int], due_at: dt.datetime
) -> Job:
    payload = {"service": channel.key, "seqs": list(seqs)}
    return jobs.enqueue_afresh(
        tx.athlete, JobKind.DELIVER, cause="notify", due_at=due_at, **payload
    )


def _note_gate(
    tx: AthleteTransaction, gate: str, key: str, subject: Subject | None = None, **words: object
) -> None:
    about = []
    if subject and subject.entry.is_intact:
        about = [f"It was about: {subject.entry.content.summary_without_values}"]
    tx.log(Kind.NOTIFICATION, suppressed(gate, GATES[gate].format(**words), *about), key=key)
