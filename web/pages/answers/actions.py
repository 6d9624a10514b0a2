from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from agents.models import AgentAction
from agents.operations import agent_actions
from athletes.access import own
from web.access import AthleteRequest, athlete_page, go_back, origin_of
from web.forms.rendering import refusals_as_messages
from web.pages.answers.cards import ACTIONS

DONE = {"approve": "Approved, and done.", "reject": "Rejected. Nothing changed.", "undo": "Undone."}


@require_POST
@athlete_page
def answer(request: AthleteRequest, pk: int) -> HttpResponse:
    action = own(request.user, AgentAction, pk=pk)
    reply = next((each for each in ACTIONS if each == request.POST.get("action")), None)
    if reply is None:
        raise BadRequest
    with refusals_as_messages(request):
        agent_actions.answer(request.user, action.pk, reply, origin_of(request.user))
        messages.success(request, DONE[reply])
    return go_back(request, "log")
