"""Answering from a notification's own button, which has no page to say what became of it."""

from agentlog.content import Origin, suppressed
from agentlog.kinds import Kind
from agents.changes import changes
from agents.models import Change
from agents.notify.links import Link
from athletes import jobs
from athletes.jobs import JobKind
from athletes.transactions import Refused, atomic_for


def answer(link: Link, origin: Origin) -> None:
    """A second tap is as good as the first. Raises Refused for one that can have no effect."""
    try:
        if link.expired:
            raise Refused("That message is too old to answer from. Log in to answer.")
        changes.answer(link.change.athlete, link.change.pk, link.action, origin)
    except Refused as refusal:
        link.change.refresh_from_db()
        if not _is_already_so(link):
            _tell(link, str(refusal), origin)
            raise


def _is_already_so(link: Link) -> bool:
    change = link.change
    if link.action == "undo":
        return change.is_undone
    wanted = Change.State.APPROVED if link.action == "approve" else Change.State.REJECTED
    return change.state == wanted and not change.is_undone


def _tell(link: Link, why: str, origin: Origin) -> None:
    """Once, and on the same channel. A phone may show nothing of a button that failed."""
    athlete, key = link.change.athlete, f"tap:{link.change.pk}:{link.action}"
    summary = f"Your tap on {link.action.capitalize()} changed nothing."
    with atomic_for(athlete, origin) as tx:
        entry = tx.log(Kind.NOTIFICATION, suppressed("stale_tap", summary, why), key=key)
        payload = {"service": link.surface, "seqs": [entry.seq]}
        jobs.enqueue(athlete, JobKind.DELIVER, key=key, cause="tap", due_at=tx.now, **payload)
