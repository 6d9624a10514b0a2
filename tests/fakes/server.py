"""One loopback server that stands in for every outside service.

The product sends https://host/path to <relay>/host/path, and the fake for that host answers.
"""

import json
import re
import threading
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

LONGEST_HANG = 30


@dataclass
class Request:
    method: str
    host: str
    path: str
    query: dict
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode()))

    @property
    def bearer(self):
        return self.headers.get("Authorization", "").removeprefix("Bearer ")


@dataclass
class Response:
    """A body that is neither text nor bytes is sent as JSON."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    seconds_per_byte: float = 0


HANG = object()
MALFORMED = Response("<html>Just a moment…</html>")
# As Cloudflare, Amazon's gateway and others turn a request away before the service sees it.
BLOCKED = {
    "page": Response("<html>Access denied</html>", 403),
    "text": Response("error code: 1010", 403),
    "json": Response({"message": "Forbidden"}, 403),
}


@dataclass
class Fault:
    answer: object
    on: str
    times: float
    # The request takes effect, and only its reply is lost.
    after_acting: bool


def route(method, pattern):
    """The pattern's groups are passed to the method, after the request."""

    def mark(handler):
        handler.route = (method, re.compile(pattern))
        return handler

    return mark


class Fake:
    hosts = ()
    # The site's own keys for this service, as environment variables.
    keys = {}

    def __init__(self):
        self.requests, self.faults, self.lock = [], [], threading.RLock()

    def fail(self, answer, *, on="", times=1, after_acting=False):
        """Answer requests whose "METHOD /path" matches `on` with a Response, or HANG.

        A function is called with the request instead. If it returns None, the fake goes on.
        """
        self.faults.append(Fault(answer, on, times, after_acting))

    def seen(self, pattern=""):
        return [r for r in self.requests if re.search(pattern, f"{r.method} {r.path}")]

    def handle(self, request):
        with self.lock:
            self.requests.append(request)
            line = f"{request.method} {request.path}"
            fault = next((f for f in self.faults if f.times and re.search(f.on, line)), None)
            if fault is None:
                return self.answer(request)
            fault.times -= 1
            acted = self.answer(request) if fault.after_acting else None
        instead = fault.answer(request) if callable(fault.answer) else fault.answer
        with self.lock:
            return instead or acted or self.answer(request)

    def answer(self, request):
        for name in dir(type(self)):
            method, pattern = getattr(getattr(type(self), name), "route", (None, None))
            if method == request.method and (match := pattern.fullmatch(request.path)):
                answer = getattr(self, name)(request, *match.groups())
                return answer if isinstance(answer, Response) else Response(answer)
        raise LookupError(f"{type(self).__name__} has no {request.method} {request.path}")


class Outside:
    def __init__(self):
        self.fakes, self.errors, self.closing = {}, [], threading.Event()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.outside = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        # The settings that point a process at the fakes.
        self.env = {"SOIGNEUR_SERVICE_RELAY": self.url, "OAUTHLIB_INSECURE_TRANSPORT": "1"}
        self.keys = {}
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def add(self, fake):
        self.fakes |= dict.fromkeys(fake.hosts, fake)
        self.keys.update(fake.keys)
        self.env.update(fake.keys)
        return fake

    def close(self):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()


class Handler(BaseHTTPRequestHandler):
    def handle(self):
        # The client gave up or was killed, which some tests intend.
        with suppress(ConnectionError):
            super().handle()

    def respond(self):
        outside = self.server.outside
        target, _, query = self.path.partition("?")
        host, _, path = target.removeprefix("/").partition("/")
        body = self.rfile.read(length := int(self.headers.get("Content-Length", 0)))
        if len(body) < length:
            return  # The client was killed halfway through its request.
        query = dict(parse_qsl(query, keep_blank_values=True))
        request = Request(self.command, host, f"/{unquote(path)}", query, self.headers, body)
        try:
            # Browsers ask for it unbidden.
            is_icon = host == "favicon.ico"
            answer = Response(status=404) if is_icon else outside.fakes[host].handle(request)
        except Exception:
            outside.errors.append(traceback.format_exc())
            answer = Response(status=501)
        if answer is HANG:
            outside.closing.wait(LONGEST_HANG)
        else:
            self.send(answer)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = respond

    def send(self, answer):
        body, kind = answer.body, "text/html; charset=utf-8"
        if not isinstance(body, str | bytes):
            body, kind = json.dumps(body), "application/json"
        body = body.encode() if isinstance(body, str) else body
        headers = {"Content-Type": kind, "Content-Length": len(body), **answer.headers}
        self.send_response(answer.status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        while answer.seconds_per_byte and body:
            self.wfile.write(body[:1])
            self.server.outside.closing.wait(answer.seconds_per_byte)
            body = body[1:]
        self.wfile.write(body)

    def log_message(self, *_):
        pass
