"""The server's log as JSON, each line with the ids of the request, job and run that wrote it."""

import datetime as dt
import json
import logging
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

IDS: ContextVar[Mapping[str, int | str]] = ContextVar("ids", default=MappingProxyType({}))
REQUEST_ID = "soigneur.request_id"


@contextmanager
def within(**ids: int | str) -> Iterator[None]:
    outer = IDS.set({**IDS.get(), **ids})
    try:
        yield
    finally:
        IDS.reset(outer)


def request_id(get_response: Handler) -> Handler:
    """Always our own: one that the client sent could put anything in the log."""

    def middleware(request: HttpRequest) -> HttpResponse:
        name = request.META[REQUEST_ID] = uuid.uuid4().hex
        with within(request_id=name):
            response = get_response(request)
        response["X-Request-Id"] = name
        return response

    return middleware


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": dt.datetime.fromtimestamp(record.created, dt.UTC).isoformat(),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            **IDS.get(),
        }
        # Django reports a response's status after the last middleware has returned.
        if name := getattr(getattr(record, "request", None), "META", {}).get(REQUEST_ID):
            line["request_id"] = name
        if record.exc_text:
            line["exception"] = record.exc_text
        return json.dumps(line)


def configuration(style: str) -> dict[str, Any]:
    if style not in ("plain", "json"):
        raise ImproperlyConfigured(f"SOIGNEUR_LOG_FORMAT is {style!r}. It must be plain or json.")
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "filters": {"hide_tokens": {"()": "config.redaction.HideTokens"}},
        "formatters": {
            "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
            "json": {"()": "config.logs.JsonFormatter"},
        },
        "handlers": {
            "stderr": {
                "class": "logging.StreamHandler",
                "filters": ["hide_tokens"],
                "formatter": style,
            }
        },
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            # A line for each run is of use to a log store, and only noise in a terminal.
            "agents": {"level": "INFO" if style == "json" else "NOTSET"},
            "django": {"handlers": [], "level": "WARNING"},
            "waitress.queue": {"level": "ERROR"},
        },
    }
