"""Consent is dated, revocable and logged, and checked at each place that relies on it."""

from agentlog.content import Origin, statement
from agentlog.kinds import Kind
from athletes.jobs import JobKind
from athletes.models import Athlete, Purpose
from athletes.transactions import atomic_for


def has_consent(athlete: Athlete, purpose: Purpose) -> bool:
    return athlete.consents.filter(purpose=purpose, revoked_at=None).exists()


def set_consent(athlete: Athlete, purpose: Purpose, granted: bool, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if has_consent(athlete, purpose) == granted:
            return
        if granted:
            athlete.consents.create(purpose=purpose, granted_at=tx.now)
        else:
            athlete.consents.filter(purpose=purpose, revoked_at=None).update(revoked_at=tx.now)

        summary = f"Consent {'given' if granted else 'withdrawn'} for {purpose.label}."
        outcome = {"purpose": purpose.value, "granted": granted}
        entry = tx.log(Kind.CONSENT, statement(summary, outcome=outcome))
        if athlete.onboarded_at:
            tx.queue(JobKind.INPUTS_CHANGED, entry)
            athlete.connections.exclude(next_sync_at=None).update(next_sync_at=tx.now)
