"""Every error has one shape, whatever raised it."""

import logging
from collections.abc import Mapping, Sequence

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel

from athletes.limits import TooMany
from athletes.transactions import Refused

logger = logging.getLogger(__name__)

CODES = {
    400: "malformed",
    401: "unauthorized",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "refused",
    422: "invalid",
    429: "too_many_requests",
    500: "server_error",
    503: "unavailable",
}
UNREADABLE = (BadRequest, SuspiciousOperation, MultiPartParserError)


class FieldError(BaseModel):
    field: str
    message: str


class Problem(BaseModel):
    code: str
    message: str
    fields: list[FieldError]


class Error(BaseModel):
    error: Problem


ERRORS = {frozenset(CODES) - {405, 500, 503}: Error}


def respond(
    status: int,
    message: str,
    *,
    fields: Sequence[FieldError] = (),
    headers: Mapping[str, str] | None = None,
) -> JsonResponse:
    problem = Problem(code=CODES[status], message=message, fields=list(fields))
    return JsonResponse(Error(error=problem).model_dump(), status=status, headers=headers)


def explain(request: HttpRequest, problem: Exception | type[Exception]) -> JsonResponse:
    if isinstance(problem, ValidationError):
        fields = [FieldError(field=_name(e["loc"]), message=e["msg"]) for e in problem.errors]
        return respond(422, f"{fields[0].field}: {fields[0].message}", fields=fields)
    if isinstance(problem, HttpError):
        challenge = {"WWW-Authenticate": "Bearer"} if problem.status_code == 401 else None
        return respond(problem.status_code, problem.message, headers=challenge)
    if isinstance(problem, TooMany):
        return respond(429, str(problem), headers=problem.headers)
    if isinstance(problem, Refused):
        return respond(409, str(problem))
    if isinstance(problem, Http404):
        return respond(404, "There is no such thing here.")
    if isinstance(problem, UNREADABLE):
        return respond(400, f"The request could not be read. {problem}")
    logger.exception("The API failed at %s", request.path)
    if isinstance(problem, OperationalError | InterfaceError):
        message = "The site’s database is down or full. Try again later."
        return respond(503, message, headers={"Retry-After": "60"})
    return respond(500, "Something went wrong on the server.")


def _name(location: Sequence[str | int]) -> str:
    """ninja begins with where the value came from, and for a body, the view's name for it."""
    inner = location[2:] if location[0] == "body" else location[1:]
    return ".".join(map(str, inner or location[:1]))
