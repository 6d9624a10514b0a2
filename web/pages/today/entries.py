"""One query for the entries of the log that Today shows."""

import datetime as dt
from typing import NamedTuple

from django.db.models import Q

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Reading, read
from agents.llm import rewording
from agents.planning.inputs.levels import levels_in
from agents.readiness.current import CALL_KINDS, Call, call_among
from athletes.models import Athlete
from training.dates import DAY
from web.pages.today.overview import Overview


class Entries(NamedTuple):
    call: Call | None
    next_call: Call | None
    # About tomorrow, or else last night's.
    audit: Call | None
    # To proposals.
    answers: list[Reading]
    levels: dict[str, dict[str, float]]
    debrief: Reading | None
    debrief_wording: Reading | None


def entries_of(athlete: Athlete, today: dt.date, overview: Overview) -> Entries:
    chain, days = athlete.chain_id, (today, today + DAY)
    wanted = Q(chain=chain, seq__in=(overview.level_seq, overview.debrief_seq))
    # Each day by itself, or SQLite would go through every call that there has been.
    for day in days:
        wanted |= Q(chain=chain, about=day, kind__in=(*CALL_KINDS, Kind.ADAPTATION_DECISION))
    if overview.debrief_seq:
        wanted |= Q(chain=chain, key=rewording.key_of(overview.debrief_seq))
    found = list(AgentLogEntry.objects.filter(wanted).select_related("stored"))

    by_seq, calls = {each.seq: each for each in found}, [e for e in found if e.kind in CALL_KINDS]
    call, next_call = (call_among(each for each in calls if each.about == day) for day in days)
    debrief = by_seq.get(overview.debrief_seq or 0)
    return Entries(
        call=call,
        next_call=next_call,
        audit=next_call or call_among(each for each in calls if each.kind == Kind.LOAD_AUDIT),
        answers=[read(each, OWNER) for each in found if each.kind == Kind.ADAPTATION_DECISION],
        levels=levels_in(by_seq.get(overview.level_seq or 0)),
        debrief=read(debrief, OWNER) if debrief else None,
        debrief_wording=next((read(e, OWNER) for e in found if e.kind == Kind.WORDING), None),
    )
