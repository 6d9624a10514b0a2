"""A daily limit on the messages that an athlete can ask for, since texts cost the host money."""

import datetime as dt
import uuid

from agentlog.content import Origin, statement, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from athletes.models import Athlete
from athletes.transactions import Refused, atomic_for

MOST_IN_A_DAY = 5


def spend(athlete: Athlete, purpose: str, what: str, origin: Origin) -> None:
    """Counted in the log, so that neither a restart nor a second process resets it."""
    with atomic_for(athlete, origin) as tx:
        asked = AgentLogEntry.objects.filter(
            chain_id=athlete.chain_id,
            kind=Kind.NOTIFICATION,
            key__startswith=f"asked:{purpose}:",
            at__gt=tx.now - dt.timedelta(days=1),
        )
        if asked.count() < MOST_IN_A_DAY:
            key = f"asked:{purpose}:{uuid.uuid4().hex}"
            tx.log(Kind.NOTIFICATION, statement(f"You asked for {what}."), key=key)
            return
        refusal = f"You have asked for {what} {MOST_IN_A_DAY} times in 24 hours, which is the most."
        key = f"daily-limit:{purpose}:{tx.today}"
        tx.log(Kind.NOTIFICATION, suppressed("daily_limit", refusal), key=key)
    raise Refused(f"{refusal} Try again tomorrow.")
