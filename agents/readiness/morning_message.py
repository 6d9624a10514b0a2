"""Whether the day's call goes out as a message. `agents.notify.call_notes` words it."""

from agentlog.content import Origin
from agentlog.kinds import Kind
from agents.models import Run
from agents.readiness.inputs.lately import Lately


def is_wanted(lately: Lately) -> bool:
    if not lately.athlete.morning_message:
        return False
    return not (lately.comebacks.is_time_off(lately.today) or lately.away_since)


def send(run: Run, lately: Lately, origin: Origin) -> None:
    """Only from the run that made the day's first call, which a check-in can bring forward."""
    first = next((entry for entry in lately.entries if entry.kind == Kind.READINESS), None)
    if first and run.wrote(first.key) and is_wanted(lately):
        with lately.locked(origin) as tx:
            tx.notify(first)
