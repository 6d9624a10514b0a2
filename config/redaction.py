"""Keeps health values, and the tokens of links, feeds and sign-ins, out of the server's log."""

import logging
import re
import traceback

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import InterfaceError, OperationalError

LINK_TOKEN = re.compile(r"(/(?:answer|feed|join|question|reschedule|password/reset/key)/)[^/\s]+")
# Also when it is percent-encoded, as in the login page's `next`.
PARAMETER = re.compile(
    r"((?:[?&]|%3F|%26)(?:code|code_verifier|state|client_secret|\w*token)(?:=|%3D))[^&\s'\"]+",
    re.IGNORECASE,
)
# These speak of the machine or the code. Any other exception may quote what it was working on.
SAFE_TO_QUOTE = (
    *(OSError, OperationalError, InterfaceError),
    *(ImproperlyConfigured, ImportError, NameError, AttributeError),
)
MOST_CAUSES = 5


class HideTokens(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _hidden(record.getMessage()), None
        if record.exc_info and record.exc_info[1]:
            # A library's exception can quote the address that it was calling.
            record.exc_text = _hidden(_traceback(record.exc_info[1]))
        return True


def _traceback(problem: BaseException, causes: int = MOST_CAUSES) -> str:
    is_safe = settings.DEBUG or isinstance(problem, SAFE_TO_QUOTE)
    frames = "".join(traceback.format_tb(problem.__traceback__))
    said = str(problem) if is_safe else "(its message is left out)"
    text = f"Traceback (most recent call last):\n{frames}{type(problem).__name__}: {said}"
    cause = problem.__cause__ if problem.__suppress_context__ else problem.__context__
    return (
        f"{_traceback(cause, causes - 1)}\n\nWhich led to:\n\n{text}" if cause and causes else text
    )


def _hidden(text: str) -> str:
    return PARAMETER.sub(r"\1…", LINK_TOKEN.sub(r"\1…", text))
