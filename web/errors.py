"""What a page says when it has failed. Nothing here may need the database."""

import sqlite3
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults


def server_error(request: HttpRequest) -> HttpResponse:
    problem = sys.exception()
    if not isinstance(problem, OperationalError | InterfaceError):
        return defaults.server_error(request)
    page = render_to_string("503.html", {"disk_is_full": _is_for_want_of_space(problem.__cause__)})
    return HttpResponse(page, status=503, headers={"Retry-After": "60"})


def _is_for_want_of_space(cause: BaseException | None) -> bool:
    # 53100 is PostgreSQL's disk_full.
    on_sqlite = getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    return on_sqlite or getattr(cause, "sqlstate", None) == "53100"
