"""A workout's file, as a download."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from training.library import Session, files
from training.metrics.thresholds import Thresholds

LONGEST_FILE_NAME = 60


def download(
    fmt: str, name: str, session: Session, thresholds: Thresholds, *, prefix: str = ""
) -> HttpResponse:
    content = files.workout_file(fmt, name, session, thresholds)
    file_name = f"{prefix}{slugify(name)[:LONGEST_FILE_NAME] or 'workout'}.{fmt}"
    response = HttpResponse(content, content_type="application/octet-stream")
    response["Content-Disposition"] = str(content_disposition_header(True, file_name))
    return response
