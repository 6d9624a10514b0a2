"""waitress, which holds a whole request on disk before Django learns who sent it."""

import copy
import gc
import socket
from typing import Any
from urllib.parse import urlsplit

import waitress
from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse, parse_cookie
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

MB = 1024 * 1024
UPLOAD_PAGE, UPLOAD_API = "/import/", "/api/v1/imports"
PHONE_POSTS = "/webhooks/apple_health/"
USUAL_BYTES, SMALL_UPLOAD_BYTES = 3 * MB, 64 * MB
PASS_COOKIE = "upload_pass"


def create(listener: socket.socket) -> Any:
    server = waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        url_scheme=urlsplit(settings.SOIGNEUR_URL).scheme,
        # Django reads them, so that they mean the same under any server.
        clear_untrusted_proxy_headers=False,
        ident="Soigneur",
    )
    server.channel_class = Channel
    # Collecting takes as long as there is to look through, and one request pays for all of it.
    gc.freeze()
    gc.set_threshold(5_000)
    return server


def allow_large_uploads(response: HttpResponse) -> HttpResponse:
    """The pass is signed, because the one thread that reads requests cannot wait for a database."""
    response.set_cookie(
        PASS_COOKIE,
        TimestampSigner(salt=PASS_COOKIE).sign("yes"),
        path=UPLOAD_PAGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def most_bytes(path: str, cookies: str) -> int:
    if path == UPLOAD_PAGE and _is_pass(parse_cookie(cookies).get(PASS_COOKIE, "")):
        return settings.MAX_UPLOAD_BYTES
    return SMALL_UPLOAD_BYTES if path in (UPLOAD_PAGE, UPLOAD_API, PHONE_POSTS) else USUAL_BYTES


def _is_pass(text: str) -> bool:
    try:
        TimestampSigner(salt=PASS_COOKIE).unsign(text, max_age=settings.SESSION_COOKIE_AGE)
    except BadSignature:
        return False
    return True


class Parser(HTTPRequestParser):  # type: ignore[misc]
    adj: Any

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        self.adj = copy.copy(self.adj)
        self.adj.max_request_body_size = most_bytes(self.path, self.headers.get("COOKIE", ""))


class Channel(HTTPChannel):  # type: ignore[misc]
    parser_class = Parser
