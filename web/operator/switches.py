from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from athletes import switches
from athletes.models import SwitchChange
from athletes.transactions import Refused
from web.access import operator_origin
from web.staff_site import StaffRequest, page

MOST_CHANGES = 50


@require_http_methods(["GET", "HEAD", "POST"])
def switchboard(request: StaffRequest) -> HttpResponse:
    if request.method == "POST":
        return _move(request)
    changes = SwitchChange.objects.select_related("by").order_by("-pk")[:MOST_CHANGES]
    history = [(switches.SWITCHES[change.name], change) for change in changes]
    return page(
        request, "switches", "Switches", switches=switches.current_states(), history=history
    )


def _move(request: StaffRequest) -> HttpResponse:
    name, state = request.POST.get("name", ""), request.POST.get("state", "")
    try:
        switches.move(name, state, operator_origin(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{switches.SWITCHES[name].label}: {state}.")
    return redirect("operator:switches")
