"""The optional daily reminder to check in."""

import datetime as dt

from agentlog.content import Origin, statement, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from athletes.consent import has_consent
from athletes.models import Athlete, Purpose
from athletes.transactions import AthleteTransaction, atomic_for
from training.metrics.symptoms import CHECK_IN

LATEST = dt.timedelta(hours=2)
GATES = {
    "checked_in": "you had already checked in",
    "already_asked": "Soigneur had already asked for a check-in",
    "biometrics_consent": "a check-in needs your consent to wellness data",
    "too_late": "its time had long passed",
}


def remind(athlete: Athlete, day: dt.date, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        key = f"reminder:{day}"
        if athlete.reminder_time is None or tx.chain.find(key):
            return
        if gate := _gate(tx, day, athlete.instant(day, athlete.reminder_time)):
            content = suppressed(gate, f"No reminder was sent, because {GATES[gate]}.")
            tx.log(Kind.NOTIFICATION, content, about=day, key=key)
        else:
            content = statement("Reminded you to check in.", outcome={"reminder": "check_in"})
            entry = tx.log(Kind.NOTIFICATION, content, about=day, key=key)
            tx.notify(entry)


def has_checked_in(athlete: Athlete, day: dt.date) -> bool:
    return athlete.wellness.filter(date=day, source=CHECK_IN).exists()


def _gate(tx: AthleteTransaction, day: dt.date, due: dt.datetime) -> str | None:
    athlete = tx.athlete
    if has_checked_in(athlete, day):
        return "checked_in"
    if not has_consent(athlete, Purpose.BIOMETRICS):
        return "biometrics_consent"
    that_day = AgentLogEntry.objects.filter(chain_id=athlete.chain_id, about=day)
    if that_day.filter(kind=Kind.CHECK_IN).exists():
        return "already_asked"
    return "too_late" if tx.now > due + LATEST else None
