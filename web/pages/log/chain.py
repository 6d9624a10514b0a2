"""The log as a whole: checking it, and taking a copy."""

from django.contrib import messages
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from agentlog import export, verify
from web.access import AthleteRequest, athlete_page

CONTENT_TYPES = {"jsonl": "application/jsonl", "csv": "text/csv; charset=utf-8"}


@require_POST
@athlete_page
def check(request: AthleteRequest) -> HttpResponse:
    result = verify.check_and_record(request.user.chain, timezone.now())
    if not result.problem:
        messages.success(request, "Checked just now. Every entry is as it was written.")
    return redirect("log")


@require_safe
@athlete_page
def download(request: AthleteRequest, extension: str) -> StreamingHttpResponse:
    if extension not in CONTENT_TYPES:
        raise Http404
    chain, zone = request.user.chain, request.user.zone
    lines = export.as_csv(chain, zone) if extension == "csv" else export.as_json_lines(chain)
    name = f"agent-log-{timezone.localdate()}.{extension}"
    return StreamingHttpResponse(
        lines,
        content_type=CONTENT_TYPES[extension],
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
