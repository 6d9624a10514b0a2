from django.contrib import messages
from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from agentlog.content import Actor, Origin
from athletes import switches
from athletes.models import SwitchChange
from athletes.transactions import Refused
from web.operator.pages import page

MOST_CHANGES = 50


@require_http_methods(["GET", "HEAD", "POST"])
def switchboard(request: HttpRequest, site: AdminSite) -> HttpResponse:
    if request.method == "POST":
        return _move(request)
    changes = SwitchChange.objects.select_related("by").order_by("-pk")[:MOST_CHANGES]
    history = [(switches.SWITCHES[change.name], change) for change in changes]
    return page(
        request, site, "switches", "Switches", switches=switches.current_states(), history=history
    )


def _move(request: HttpRequest) -> HttpResponse:
    name, state = request.POST.get("name", ""), request.POST.get("state", "")
    try:
        switches.move(
            name, state, Origin(Actor("operator", request.user.pk), "web", timezone.now())
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{switches.SWITCHES[name].label}: {state}.")
    return redirect("operator:switches")
