"""One query for the entries of the log that Today shows."""

import datetime as dt
import uuid
from typing import NamedTuple

from django.db.models import Q, QuerySet

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.llm import rewording
from agents.planning.inputs.levels import levels_in
from agents.readiness.current import CALL_KINDS, Call, call_among
from agents.readiness.neighbours import is_call
from athletes.models import Athlete
from config.queries import compiled
from training.dates import DAY
from web.pages.today.overview import Overview


class Entries(NamedTuple):
    call: Call | None
    next_call: Call | None
    # About tomorrow, or else last night's.
    audit: Reading | None
    # To proposals.
    answers: list[Reading]
    levels: dict[str, dict[str, float]]
    debrief: Reading | None
    debrief_wording: Reading | None


def entries_of(athlete: Athlete, today: dt.date, overview: Overview) -> Entries:
    days, seqs = (today, today + DAY), (overview.level_seq or 0, overview.debrief_seq or 0)
    wording = rewording.key_of(overview.debrief_seq) if overview.debrief_seq else None
    found = _entries(athlete.chain_id, *days, seqs, wording)

    by_seq, calls = {each.seq: each for each in found}, [e for e in found if e.kind in CALL_KINDS]
    call, next_call = (call_among(each for each in calls if each.about == day) for day in days)
    debrief = by_seq.get(overview.debrief_seq or 0)
    return Entries(
        call=call,
        next_call=next_call,
        audit=next_call.entry if next_call else _last_audit(calls),
        answers=[read(each, OWNER) for each in found if each.kind == Kind.ADAPTATION_DECISION],
        levels=levels_in(by_seq.get(overview.level_seq or 0)),
        debrief=read(debrief, OWNER) if debrief else None,
        debrief_wording=next((read(e, OWNER) for e in found if e.kind == Kind.WORDING), None),
    )


def _last_audit(calls: list[AgentLogEntry]) -> Reading | None:
    audits = sorted((each for each in calls if each.kind == Kind.LOAD_AUDIT), key=lambda e: -e.seq)
    return next(filter(is_call, (read(each, OWNER, in_brief=True) for each in audits)), None)


@compiled
def _entries(
    chain: uuid.UUID, today: dt.date, tomorrow: dt.date, seqs: tuple[int, ...], key: str | None
) -> QuerySet[AgentLogEntry]:
    wanted = Q(chain=chain, seq__in=seqs)
    # Each day by itself, or SQLite would go through every call that there has been.
    for day in (today, tomorrow):
        wanted |= Q(chain=chain, about=day, kind__in=(*CALL_KINDS, Kind.ADAPTATION_DECISION))
    if key is not None:
        wanted |= Q(chain=chain, key=key)
    return AgentLogEntry.objects.filter(wanted).select_related("stored")
