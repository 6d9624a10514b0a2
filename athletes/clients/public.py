"""One HTTP call to an address that an athlete gave, which must not lead into the host's network.

Not through `requests`, which looks a name up again as it connects, heeds proxies, logs addresses,
and cannot limit a whole exchange. No breaker either: one athlete's server says nothing of others'.
"""

import base64
import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

import certifi
import urllib3
from django.conf import settings

from athletes.clients import http
from athletes.clients.errors import Failed, Unavailable
from config import address

PORTS = {"http": 80, "https": 443}
REDIRECTS = (301, 302, 303, 307, 308)
MOST_REDIRECTS = 5
# The whole call, with its redirects, gets this many time-outs.
PATIENCE = 2
NAT64 = ipaddress.ip_network("64:ff9b::/96")
GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
# Python takes these for global: the IETF's own block, two kinds of tunnel, and Azure's host agent.
NOT_PUBLIC = tuple(
    map(ipaddress.ip_network, ("192.0.0.0/24", "2001::/32", "2002::/16", "168.63.129.16/32"))
)
NOT_AN_ADDRESS = "That is not a web address. Copy the whole of it, from https:// on."


@dataclass(frozen=True)
class Target:
    scheme: str
    host: str
    port: int
    path: str = field(repr=False)
    # As user:password, if the address has them.
    login: str = field(repr=False)

    @classmethod
    def of(cls, url: str) -> "Target":
        try:
            parts = urlsplit(url)
            host = (parts.hostname or "").encode("idna").decode()
            port = PORTS[parts.scheme] if parts.port is None else parts.port
            path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
            path = quote(path, safe="%/?:@!$&'()*+,;=[]")
        except (ValueError, KeyError):
            raise Failed(NOT_AN_ADDRESS) from None
        if parts.scheme not in PORTS or not (host and port and host.isprintable()) or " " in host:
            raise Failed(NOT_AN_ADDRESS)
        login = unquote(f"{parts.username}:{parts.password or ''}") if parts.username else ""
        return cls(parts.scheme, host, port, path, login)

    @property
    def name(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    @property
    def authority(self) -> str:
        return self.name if self.port == PORTS[self.scheme] else f"{self.name}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.authority}"

    def is_in(self, setting: str) -> bool:
        """Whether the operator lists it there, with any port or with its own."""
        listed = {each.lower() for each in getattr(settings, setting)}
        return bool(listed & {self.host, self.name, f"{self.name}:{self.port}"})


def call(
    service: str,
    method: str,
    url: str,
    *,
    hosts_setting: str,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    max_bytes: int = http.MAX_BYTES,
) -> http.Reply:
    """As `http.call`, but only a GET is redirected. No error quotes any part of the address.

    `hosts_setting` names the operator's list of the private hosts that are allowed.
    """
    deadline = time.monotonic() + PATIENCE * settings.SERVICE_TIMEOUT
    first = target = Target.of(url)
    with http.traced(service) as annotate:
        annotate("http.request.method", method)
        for _ in range(MOST_REDIRECTS + 1):
            sent = {"User-Agent": http.USER_AGENT, "Accept-Encoding": "gzip", "Connection": "close"}
            if target.origin == first.origin:
                sent |= {**_basic(first.login), **(headers or {})}
            with _connected(target, hosts_setting, deadline) as (connection, path):
                connection.request(method, path, body, {"Host": target.authority, **sent})
                reply = _read(service, connection, max_bytes)
            if method != "GET" or reply.status not in REDIRECTS:
                annotate("http.response.status_code", reply.status)
                return _unless_troubled(reply)
            target = _redirected(target, reply.headers.get("Location", ""))
    raise Failed(f"The address redirects more than {MOST_REDIRECTS} times.")


def is_public(text: str) -> bool:
    ip = ipaddress.ip_address(text)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.ipv4_mapped or ip in NAT64:
            return is_public(str(ipaddress.IPv4Address(ip.packed[-4:])))
        if ip not in GLOBAL_UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in each for each in NOT_PUBLIC)


def resolve(target: Target, hosts_setting: str) -> list[tuple[socket.AddressFamily, Any]]:
    """The only look-up. What it has checked is what is connected to."""
    try:
        found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Unavailable("The server’s name could not be found.") from None
    if not target.is_in(hosts_setting) and not all(is_public(str(each[4][0])) for each in found):
        raise Failed(
            "The address leads to a private network. "
            f"Whoever hosts this site can allow its host in {hosts_setting}."
        )
    return [(family, place) for family, *_, place in found]


@contextmanager
def _connected(
    target: Target, hosts_setting: str, deadline: float
) -> Iterator[tuple[HTTPConnection, str]]:
    """With the path to ask for."""
    is_relayed = settings.SERVICE_RELAY and address.is_public(f"https://{target.name}")
    if is_relayed and not target.is_in(hosts_setting):
        target = Target.of(http.route(f"https://{target.name}{target.path}"))
        places = [(socket.AF_INET, (target.host, target.port))]
    else:
        places = resolve(target, hosts_setting)
    try:
        with (
            _open(places, deadline) as plain,
            _cut_off_at(deadline, plain),
            closing(HTTPConnection(target.host, target.port)) as connection,
        ):
            connection.sock = plain
            if target.scheme == "https":
                connection.sock = _tls().wrap_socket(plain, server_hostname=target.host)
            yield connection, target.path
    # Not chained: the cause can quote the address.
    except ssl.SSLCertVerificationError:
        raise Unavailable("The server’s certificate is not one that this site trusts.") from None
    except (OSError, HTTPException, urllib3.exceptions.HTTPError):
        raise Unavailable("The server did not answer, or not in full and in time.") from None


def _open(places: list[tuple[socket.AddressFamily, Any]], deadline: float) -> socket.socket:
    for family, place in places:
        if (left := deadline - time.monotonic()) <= 0:
            break
        with suppress(OSError), socket.socket(family) as attempt:
            # A share each, so that an address that swallows packets leaves time for the next.
            attempt.settimeout(left / min(len(places) + 1, 4))
            attempt.connect(place)
            attempt.settimeout(settings.SERVICE_TIMEOUT)
            return attempt.dup()
    raise ConnectionError


@contextmanager
def _cut_off_at(deadline: float, plain: socket.socket) -> Iterator[None]:
    """A socket's own time-out starts again with each byte that trickles in."""

    def cut() -> None:
        was_cut.set()
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    was_cut, timer = threading.Event(), threading.Timer(deadline - time.monotonic(), cut)
    # TLS takes the socket over, so this keeps a handle of its own.
    with plain.dup() as handle:
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
    if was_cut.is_set():
        raise TimeoutError


def _read(service: str, connection: HTTPConnection, max_bytes: int) -> http.Reply:
    with connection.getresponse() as raw:
        headers = urllib3.HTTPHeaderDict(raw.getheaders())
        response = urllib3.HTTPResponse(raw, headers, raw.status, preload_content=False)
        body = bytearray()
        while chunk := response.read(65536, decode_content=True):
            body += chunk
            if len(body) > max_bytes:
                raise Failed(f"The server sent more than {max_bytes // 1024**2} MB.")
    return http.Reply(service, raw.status, headers, bytes(body))


def _unless_troubled(reply: http.Reply) -> http.Reply:
    wait = http.wait_of(reply.headers.get("Retry-After", ""))
    if reply.status == 429:
        raise Unavailable("The server asked for fewer requests.", wait)
    if reply.status >= 500:
        raise Unavailable(f"The server is having trouble (HTTP {reply.status}).", wait)
    return reply


def _redirected(source: Target, location: str) -> Target:
    try:
        target = Target.of(urljoin(source.origin + source.path, location))
    except (Failed, ValueError):
        raise Failed("The address redirects to something that is not a web address.") from None
    if (source.scheme, target.scheme) == ("https", "http"):
        raise Failed("The address redirects to one that is not encrypted.")
    return target


def _basic(login: str) -> dict[str, str]:
    return {"Authorization": f"Basic {base64.b64encode(login.encode()).decode()}"} if login else {}


@cache
def _tls() -> ssl.SSLContext:
    """The system's authorities, which a home server's can join, and those of `requests`."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
