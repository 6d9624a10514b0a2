"""The settings for watching a site: logs, traces, metrics, prices and whom to tell."""

import math
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ImproperlyConfigured

Text = Callable[[str], str]


def settings_from(text: Text, *, demo: bool) -> dict[str, Any]:
    collector = text("OTEL_EXPORTER_OTLP_ENDPOINT") or text("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
    return {
        "TRACING": bool(collector) and not demo,
        "METRICS_TOKEN": text("SOIGNEUR_METRICS_TOKEN"),
        "MAINTAINERS": _addresses(text, "SOIGNEUR_MAINTAINERS"),
        "UNUSUAL_ACCESSES": math.ceil(_number(text, "SOIGNEUR_UNUSUAL_LOOKS") or 20),
        "MODEL_INPUT_PRICE": _number(text, "SOIGNEUR_MODEL_INPUT_PRICE"),
        "MODEL_OUTPUT_PRICE": _number(text, "SOIGNEUR_MODEL_OUTPUT_PRICE"),
        "LOGGING": _logging(text("SOIGNEUR_LOG_FORMAT").lower() or "plain"),
    }


def _logging(style: str) -> dict[str, Any]:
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


def _addresses(text: Text, name: str) -> list[str]:
    addresses = text(name).replace(",", " ").split()
    for address in addresses:
        if address.count("@") != 1 or not all(address.split("@")) or "<" in address:
            raise ImproperlyConfigured(
                f"{name} holds {address!r}. It must be email addresses, separated by commas."
            )
    return addresses


def _number(text: Text, name: str) -> float | None:
    if not (given := text(name)):
        return None
    try:
        if 0 <= (number := float(given)) < math.inf:
            return number
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} is {given!r}. It must be a number, and not negative.")
