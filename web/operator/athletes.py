"""The pages that say whose work it was. Each tells that athlete of the look."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_safe

from athletes import data_access
from athletes.models import Athlete, Job
from web.operator import runs
from web.staff_site import StaffRequest, page

MOST_ROWS = 50


@require_safe
def run(request: StaffRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(runs.without_health_data().select_related("job__athlete"), pk=pk)
    _record_access(request, found.job.athlete)
    title = f"{found.graph.title()} run {found.pk}"
    return page(request, "run", title, report=runs.Report(found), job=found.job)


@require_safe
def athlete(request: StaffRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Athlete, pk=pk)
    _record_access(request, found)
    latest = runs.without_health_data().filter(job__athlete=found)[:MOST_ROWS]
    # Those that went well are left out: which were needed says too much about the day.
    jobs = found.jobs.exclude(state=Job.State.DONE).exclude(attempts=0).order_by("-pk")[:MOST_ROWS]
    title, reports = f"Runs and jobs for {found.username}", [runs.Report(each) for each in latest]
    return page(request, "athlete", title, reports=reports, jobs=jobs)


@require_safe
def owner_of_job(request: StaffRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk, state=Job.State.FAILED)
    return athlete(request, job.athlete_id)


@require_safe
def find(request: StaffRequest) -> HttpResponse:
    name = request.GET.get("name", "").replace("\0", "").strip()
    if found := Athlete.objects.filter(username__iexact=name).first():
        return redirect("operator:athlete", found.pk)
    messages.warning(request, f"There is no account called “{name[:150]}”.")
    return redirect("operator:index")


def _record_access(request: StaffRequest, athlete: Athlete) -> None:
    subject = "when Soigneur’s jobs for you ran, and how long they took"
    data_access.record(request.user, [athlete], "operator", subject, timezone.now())
