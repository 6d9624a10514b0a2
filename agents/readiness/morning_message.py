"""Whether the day's call goes out as a message. `agents.notify.call_notes` words it."""

from agentlog.content import Origin
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.models import Run
from agents.readiness.inputs.lately import Lately
from athletes.transactions import atomic_for


def is_wanted(lately: Lately) -> bool:
    if not lately.athlete.morning_message:
        return False
    return not (lately.comebacks.is_time_off(lately.today) or lately.away_since)


def send(run: Run, lately: Lately, origin: Origin) -> None:
    """Only from the run that made the day's first call, which a check-in can bring forward."""
    calls = AgentLogEntry.objects.filter(
        chain_id=lately.athlete.chain_id, about=run.day, kind=Kind.READINESS
    )
    first = min(calls, key=lambda entry: entry.seq, default=None)
    if first and run.wrote(first.key) and is_wanted(lately):
        with atomic_for(lately.athlete, origin) as tx:
            tx.notify(first)
