from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from agents.imports import lifecycle, previews, undoing
from agents.imports.report import headline, reports_of
from athletes.access import own
from athletes.transactions import Refused
from config.server import allow_large_uploads
from training.models import Import
from web.access import AthleteRequest, account_page, origin_of
from web.forms.rendering import refusals_as_messages
from web.forms.submissions import once

FILES_A_PAGE = 100
IMPORTS_A_PAGE = 10


@account_page
@once
def upload(request: AthleteRequest) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            if not (uploads := request.FILES.getlist("files")):
                raise Refused("Choose at least one file.")
            if "preview" in request.POST and (key := previews.hold(request.user, uploads)):
                return redirect(reverse("import_plan", query={"file": key}))
            batch = lifecycle.queue_uploads(request.user, uploads, origin_of(request.user))
            return redirect("import_report", batch.pk)
    imports = Paginator(request.user.imports.order_by("-pk"), IMPORTS_A_PAGE)
    context = {
        "limits": {
            "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
            "bytes": settings.MAX_UPLOAD_BYTES,
        },
        "page": imports.get_page(request.GET.get("page")),
    }
    return allow_large_uploads(render(request, "import/upload.html", context))


@require_safe
@account_page
def report(request: AthleteRequest, pk: int) -> HttpResponse:
    batch = own(request.user, Import, pk=pk)
    if not batch.finished_at:
        context = {
            "batch": batch,
            "percent": int(100 * batch.progress),
            "files": batch.files.count(),
        }
        return render(request, "import/progress.html", context)
    if batch.is_being_undone and undoing.is_queued(batch):
        left = undoing.rows_left(batch) / (batch.rows_to_undo or 1)
        context = {"batch": batch, "percent": max(0, int(100 * (1 - left)))}
        return render(request, "import/progress.html", context)
    if request.htmx:
        return HttpResponseClientRefresh()

    # Among thousands of files, the few that need attention come first.
    reports = sorted(reports_of(batch), key=lambda each: (not each.error, not each.warnings))
    page = Paginator(reports, FILES_A_PAGE).get_page(request.GET.get("page"))
    stored_any = any(each.stored for each in reports)
    context = {
        "batch": batch,
        "page": page,
        "headline": headline(reports),
        "stored_any": stored_any,
        "only_library": {noun for each in reports for noun in each.stored} == {"library"},
        "is_plan": {noun for each in reports for noun in each.stored} == {"workouts"},
        "can_undo": not batch.undone_at and (stored_any or undoing.rows_left(batch)),
    }
    return render(request, "import/report.html", context)


@require_POST
@account_page
def undo(request: AthleteRequest, pk: int) -> HttpResponse:
    batch, origin = own(request.user, Import, pk=pk), origin_of(request.user)
    with refusals_as_messages(request):
        batch = undoing.begin(request.user, batch.pk, origin)
        undoing.go_on(batch, origin, undoing.SLICES_IN_A_REQUEST)
    return redirect("import_report", pk)
