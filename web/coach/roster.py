"""Who needs attention, and answering their proposals."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.utils import timezone

from agents.changes import changes
from agents.coaches.roster import key_of, record_accesses, rows_for, waiting
from agents.models import Action, AgentAction, Change
from agents.operations import agent_actions
from agents.phrases import counted
from athletes import coaches
from athletes.models import CoachLink
from athletes.transactions import Refused
from web.access import go_back
from web.staff_site import StaffRequest, page

DONE: dict[Action, str] = {"approve": "Approved", "reject": "Rejected"}


def roster(request: StaffRequest) -> HttpResponse:
    now = timezone.now()
    rows = rows_for(request.user, now)
    record_accesses(request.user, rows, "your summary on their roster", now)
    return page(
        request,
        "roster",
        "Roster",
        rows=rows,
        in_bulk=sum(len(row.proposals) for row in rows) > 1,
        digest_time=coaches.DIGEST_TIME,
    )


def answer(request: StaffRequest) -> HttpResponse:
    """One proposal by its own button, or all that are ticked. Each stands or falls alone."""
    reply = next((each for each in DONE if each in request.POST), None)
    if reply is None:
        raise BadRequest
    pressed = request.POST[reply]
    keys = set(request.POST.getlist("ticked")) if pressed == "ticked" else {pressed}
    found = [
        (link, proposal)
        for link in coaches.roster_of(request.user).select_related("athlete")
        for proposal in waiting(link.athlete, link.athlete.day_at(timezone.now()))
        if key_of(proposal) in keys
    ]
    if answered := sum(_answer(request, link, proposal, reply) for link, proposal in found):
        messages.success(request, f"{DONE[reply]} {counted(answered, 'proposal')}.")
    if gone := len(keys) - len(found):
        messages.warning(
            request, f"Left out {counted(gone, 'proposal')} no longer waiting for you."
        )
    if not keys:
        messages.warning(request, "Tick the proposals first.")
    return go_back(request, "coach:index")


def _answer(
    request: StaffRequest, link: CoachLink, proposal: Change | AgentAction, reply: Action
) -> bool:
    give = changes.answer if isinstance(proposal, Change) else agent_actions.answer
    try:
        with coaches.atomic_for_coach(link, timezone.now()) as tx:
            give(tx.athlete, proposal.pk, reply, tx.origin)
    except Refused as refusal:
        messages.warning(request, f"{link.athlete.username}: {refusal}")
        return False
    return True
