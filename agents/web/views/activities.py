from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agents.web.access import AthleteRequest, athlete_page, origin_of
from agents.web.forms.activities import ActivityForm
from agents.web.forms.rendering import refusals_shown_on, submitted
from athletes.access import own
from training import manual
from training.models import Activity

PAGE_SIZE = 30


@require_safe
@athlete_page
def activities(request: AthleteRequest) -> HttpResponse:
    newest = request.user.activities.order_by("-date", F("start").desc(nulls_last=True), "-pk")
    page = Paginator(newest, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "activities.html", {"page": page})


@require_safe
@athlete_page
def activity(request: AthleteRequest, pk: int) -> HttpResponse:
    return render(request, "activity.html", {"activity": own(request.user, Activity, pk=pk)})


@athlete_page
def add_activity(request: AthleteRequest) -> HttpResponse:
    form = ActivityForm(submitted(request), initial={"date": timezone.localdate()})
    form.use_units(request.user.units)
    if form.is_valid():
        with refusals_shown_on(form):
            added = manual.add_activity(request.user, form.record(), origin_of(request.user))
            messages.success(request, "Activity saved.")
            return redirect("activity", added.pk)
    return render(request, "add_activity.html", {"form": form})


@require_POST
@athlete_page
def delete_activity(request: AthleteRequest, pk: int) -> HttpResponse:
    manual.delete_activity(
        request.user, own(request.user, Activity, pk=pk).pk, origin_of(request.user)
    )
    messages.success(request, "Activity deleted.")
    return redirect("activities")
