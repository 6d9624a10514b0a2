"""Consent is dated, revocable and logged, and checked at each place that relies on it."""

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from athletes.jobs import JobKind
from athletes.models import Athlete, Purpose
from athletes.transactions import open_door
from config.once import read_once


@read_once
def has_consent(athlete: Athlete, purpose: Purpose) -> bool:
    return athlete.consents.filter(purpose=purpose, revoked_at=None).exists()


def set_consent(athlete: Athlete, purpose: Purpose, granted: bool, origin: Origin) -> None:
    with open_door(athlete, origin) as door:
        if has_consent(athlete, purpose) == granted:
            return
        if granted:
            athlete.consents.create(purpose=purpose, granted_at=door.now)
        else:
            athlete.consents.filter(purpose=purpose, revoked_at=None).update(revoked_at=door.now)

        summary = f"Consent {'given' if granted else 'withdrawn'} for {purpose.label}."
        outcome = {"purpose": purpose.value, "granted": granted}
        entry = door.log(Kind.CONSENT, statement(summary, outcome=outcome))
        if athlete.onboarded_at:
            door.queue(JobKind.INPUTS_CHANGED, entry)
            athlete.connections.exclude(next_sync_at=None).update(next_sync_at=door.now)
