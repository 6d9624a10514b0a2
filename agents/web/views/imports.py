from functools import partial

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from agents.actions import import_report
from agents.actions.imports import import_files
from agents.web.access import AthleteRequest, athlete_page, origin_of
from athletes.access import own
from training.metrics.workouts import KINDS
from training.models import Import
from training.readers.files import MAX_FILE_BYTES


@athlete_page
def upload(request: AthleteRequest) -> HttpResponse:
    if uploads := request.FILES.getlist("files"):
        # Django deletes its temporary copies when the request ends.
        files = [(str(file.name), partial(file.read, MAX_FILE_BYTES + 1)) for file in uploads]
        batch = import_files(request.user, files, origin_of(request.user))
        return redirect("import_report", batch.pk)
    if request.method == "POST":
        messages.warning(request, "Choose at least one file.")
    limits = {"files": settings.DATA_UPLOAD_MAX_NUMBER_FILES, "bytes": MAX_FILE_BYTES}
    return render(request, "upload.html", {"limits": limits, "kinds": list(KINDS)})


@require_safe
@athlete_page
def report(request: AthleteRequest, pk: int) -> HttpResponse:
    reports = import_report.reports_of(own(request.user, Import, pk=pk))
    context = {"reports": reports, "headline": import_report.headline(reports)}
    return render(request, "import_report.html", context)
