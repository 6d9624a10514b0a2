from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from agents.feedback import experiments
from agents.feedback.experiment_results import MEASURES, results_of
from agents.feedback.experiments import DESIGNS
from agents.feedback.rules.estimates import SMALLEST_GROUP
from agents.models import Experiment
from athletes.transactions import Refused
from web.access import operator_origin
from web.staff_site import StaffRequest, page

MOST_SHOWN = 5


def overview(request: StaffRequest) -> HttpResponse:
    if request.method == "POST":
        return _start_or_end(request)
    shown = [_results(each) for each in Experiment.objects.order_by("-pk")[:MOST_SHOWN]]
    context = {"shown": shown, "designs": DESIGNS, "fewest": SMALLEST_GROUP}
    return page(request, "experiments", "Experiments", **context)


def _start_or_end(request: StaffRequest) -> HttpResponse:
    try:
        if "end" in request.POST:
            experiments.end(operator_origin(request))
        else:
            experiments.start(request.POST.get("start", ""), operator_origin(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("operator:experiments")


def _results(experiment: Experiment) -> dict[str, Any]:
    design, members = DESIGNS[experiment.design], experiment.assignments.select_related("athlete")
    arms = [results_of(members.filter(arm=arm), timezone.now()) for arm in design.arms]
    rows = [(name, [arm.estimates[n] for arm in arms]) for n, name in enumerate(MEASURES)]
    return {"experiment": experiment, "design": design, "arms": arms, "rows": rows}
