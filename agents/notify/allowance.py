"""A daily limit on the messages that an athlete can ask for, since texts cost the host money."""

import datetime as dt
import uuid

from agentlog.content import Origin, statement, suppressed
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from athletes.models import Athlete
from athletes.transactions import Refused, open_door

MOST_IN_A_DAY = 5


def spend(athlete: Athlete, purpose: str, what: str, origin: Origin) -> None:
    """Counted in the log, so that neither a restart nor a second process resets it."""
    with open_door(athlete, origin) as door:
        asked = AgentLogEntry.objects.filter(
            chain_id=athlete.chain_id,
            kind=Kind.NOTIFICATION,
            key__startswith=f"asked:{purpose}:",
            at__gt=door.now - dt.timedelta(days=1),
        )
        if asked.count() < MOST_IN_A_DAY:
            key = f"asked:{purpose}:{uuid.uuid4().hex}"
            door.log(Kind.NOTIFICATION, statement(f"You asked for {what}."), key=key)
            return
        refusal = f"You have asked for {what} {MOST_IN_A_DAY} times in 24 hours, which is the most."
        key = f"daily-limit:{purpose}:{door.today}"
        door.log(Kind.NOTIFICATION, suppressed("daily_limit", refusal), key=key)
    raise Refused(f"{refusal} Try again tomorrow.")
