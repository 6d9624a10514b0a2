from typing import Any

from django.contrib import messages
from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from agentlog.content import Actor, Origin
from agents.feedback import experiments
from agents.feedback.experiment_results import MEASURES, results_of
from agents.feedback.experiments import DESIGNS
from agents.feedback.rules.estimates import SMALLEST_GROUP
from agents.models import Experiment
from athletes.transactions import Refused
from web.operator.pages import page

MOST_SHOWN = 5


def overview(request: HttpRequest, site: AdminSite) -> HttpResponse:
    if request.method == "POST":
        return _start_or_end(request)
    shown = [_results(each) for each in Experiment.objects.order_by("-pk")[:MOST_SHOWN]]
    context = {"shown": shown, "designs": DESIGNS, "fewest": SMALLEST_GROUP}
    return page(request, site, "experiments", "Experiments", **context)


def _start_or_end(request: HttpRequest) -> HttpResponse:
    origin = Origin(Actor("operator", request.user.pk), "web", timezone.now())
    try:
        if "end" in request.POST:
            experiments.end(origin)
        else:
            experiments.start(request.POST.get("start", ""), origin)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("operator:experiments")


def _results(experiment: Experiment) -> dict[str, Any]:
    design, members = DESIGNS[experiment.design], experiment.assignments.select_related("athlete")
    arms = [results_of(members.filter(arm=arm), timezone.now()) for arm in design.arms]
    rows = [(name, [arm.estimates[n] for arm in arms]) for n, name in enumerate(MEASURES)]
    return {"experiment": experiment, "design": design, "arms": arms, "rows": rows}
