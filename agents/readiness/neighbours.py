"""The calls beside an entry: the one that it follows from, and the one of the day before."""

import datetime as dt
from collections.abc import Iterable, Sequence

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


def verdicts_left_behind(
    athlete: Athlete, entries: Sequence[Reading], *, are_consecutive: bool
) -> dict[int, str]:
    """The day before's verdict, by the id of each morning call that differs from it.

    `entries` are newest first. If they have no gaps, only the days that they lack are read.
    """
    calls = [each for each in entries if each.kind in CALL_KINDS and is_call(each)]
    mornings = [call for call in calls if call.kind != Kind.LOAD_AUDIT]
    at_hand = calls if are_consecutive else []
    lacking = {call.about - DAY for call in mornings} - {call.about for call in at_hand}
    earlier = reversed([*at_hand, *filter(is_call, _about(athlete, lacking))])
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
