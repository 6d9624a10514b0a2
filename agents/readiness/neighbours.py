"""The call that an entry follows from."""

from agentlog import timeline
from agentlog.kinds import Kind
from agentlog.reading import Reading
from agents.readiness.current import CALL_KINDS
from athletes.models import Athlete


def is_call(entry: Reading) -> bool:
    """A shadow call is one too. A suppressed re-check, or an erased call, is not."""
    return "rules_version" in entry.content.receipt


def call_behind(athlete: Athlete, entry: Reading) -> Reading | None:
    """The call that stood when a cap, a change to fit one, or a held-back re-check was written."""
    # Of all changes to a workout, only those made for a call note the symptoms behind them.
    follows = entry.kind in (Kind.LOAD_ADJUSTMENT, Kind.RECHECK) or (
        "symptoms" in entry.content.receipt
    )
    if not follows or is_call(entry):
        return None
    calls = timeline.about_days(athlete.chain_id, [entry.about], CALL_KINDS)
    return next((each for each in calls if each.seq < entry.seq and not each.content.mark), None)
