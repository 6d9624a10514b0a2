"""The calls beside an entry: the one that it follows from, and the one of the day before."""

import datetime as dt
from collections.abc import Iterable

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.readiness.current import CALL_KINDS
from athletes.models import Athlete
from training.dates import DAY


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
    earlier = (each for each in _about(athlete, [entry.about]) if each.seq < entry.seq)
    return next((each for each in earlier if not each.content.mark), None)


def verdicts_left_behind(athlete: Athlete, entries: Iterable[Reading]) -> dict[int, str]:
    """The day before's verdict, by the id of each morning call that differs from it. One query."""
    mornings = [e for e in entries if e.kind in (Kind.READINESS, Kind.RECHECK) and is_call(e)]
    earlier = filter(is_call, reversed(_about(athlete, {e.about - DAY for e in mornings})))
    last_word = {call.about + DAY: call.outcome["verdict"] for call in earlier}
    return {
        call.id: last_word[call.about]
        for call in mornings
        if last_word.get(call.about) not in (None, call.outcome["verdict"])
    }


def _about(athlete: Athlete, days: Iterable[dt.date]) -> list[Reading]:
    """Newest first."""
    entries = AgentLogEntry.objects.filter(
        chain_id=athlete.chain_id, about__in=days, kind__in=CALL_KINDS
    )
    readings = [read(entry, OWNER) for entry in entries.select_related("stored")]
    return sorted(readings, key=lambda reading: -reading.seq)
