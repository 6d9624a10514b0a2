"""Fetching an athlete's address. Other hosts are only ever classified, never connected to."""

import gzip
import socket
import ssl
import threading
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from athletes.clients import public
from athletes.clients.errors import Failed, Unavailable

HOSTS = "CALENDAR_HOSTS"
OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"


def get(url, method="GET", **options):
    return public.call("calendar", method, url, hosts_setting=HOSTS, **options)


def redirect(to):
    return f"HTTP/1.1 302 Found\r\nLocation: {to}\r\nContent-Length: 0\r\n\r\n".encode()


@pytest.fixture
def names(monkeypatch, settings):
    """A resolver that knows only what it is told, and lists what it is asked."""
    settings.SERVICE_RELAY, settings.CALENDAR_HOSTS = "", ["nas.test"]
    names = SimpleNamespace(known={}, asked=[])

    def look_up(host, port, **_):
        names.asked.append(host)
        found = names.known.get(host, ["127.0.0.1"])
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (ip, port)) for ip in found]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names


@pytest.fixture
def serve(names):
    """Gives its answers in turn, and then the last again. With `drip`, that follows for ever."""
    ended = threading.Event()

    def run(listener, server, answers, drip, tls):
        while not ended.is_set():
            with suppress(OSError):
                peer = listener.accept()[0]
                server.connections += 1
                with tls.wrap_socket(peer, server_side=True) if tls else peer as client:
                    server.requests.append(client.recv(65536).decode())
                    client.sendall(answers[min(len(server.requests), len(answers)) - 1])
                    while drip and not ended.wait(0.05):
                        client.sendall(drip)

    def start(*answers, drip=b"", tls=None):
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        listener.settimeout(0.1)
        server = SimpleNamespace(port=listener.getsockname()[1], requests=[], connections=0)
        server.url = f"{'https' if tls else 'http'}://nas.test:{server.port}"
        threading.Thread(target=run, args=[listener, server, answers, drip, tls]).start()
        return server

    with ExitStack() as stack:
        yield start
        ended.set()


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A certificate for nas.test, which the host has chosen to trust."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=nas")
    dates = [datetime(year, 1, 1, tzinfo=UTC) for year in (2020, 2120)]
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("nas.test")]), False)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (path := tmp_path / "nas.pem").write_bytes(
        builder.sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    public._tls.cache_clear()
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(path)
    yield context
    public._tls.cache_clear()


PRIVATE = """
127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.9 198.18.0.1
224.0.0.1 255.255.255.255 :: ::1 fe80::1%1 fc00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1
64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1
"""


@pytest.mark.parametrize("ip", PRIVATE.split())
def test_a_name_with_any_private_address_is_refused(names, ip):
    names.known["cal.test"] = ["1.2.3.4", ip]
    with pytest.raises(Failed, match=HOSTS):
        public.resolve(public.Target.of("https://cal.test/"), HOSTS)


@pytest.mark.parametrize("ip", ["1.2.3.4", "2a00:1::1", "::ffff:1.2.3.4", "64:ff9b::1.2.3.4"])
def test_a_public_one_is_accepted(names, ip):
    names.known["cal.test"] = [ip]
    [(_, place)] = public.resolve(public.Target.of("https://cal.test/"), HOSTS)
    assert place == (ip, 443)


@pytest.mark.parametrize(
    "url", ["", "ftp://nas.test/", "http://", "http://a b/", "http://[", "http://nas.test:99999/"]
)
def test_what_is_no_web_address_is_not_looked_up(names, url):
    with pytest.raises(Failed, match="not a web address"):
        get(url)
    assert not names.asked


def test_an_allowed_host_is_looked_up_once_and_no_proxy_is_used(serve, names, monkeypatch):
    server, proxy = serve(OK), serve(OK)
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.port}")
    assert get(f"{server.url}/my café?a=%41".replace("nas", "NAS")).body == b"ok"
    assert (names.asked, proxy.connections) == (["nas.test"], 0)
    assert server.requests[0].startswith("GET /my%20caf%C3%A9?a=%41 HTTP/1.1\r\n")


def test_a_host_that_is_not_allowed_is_never_connected_to(serve, settings):
    inner = serve(OK)
    outer = serve(redirect("/again"), redirect(inner.url))
    settings.CALENDAR_HOSTS = [f"nas.test:{outer.port}"]
    for url in (inner.url, f"http://nas.test:{outer.port}@other.test:{inner.port}/", outer.url):
        with pytest.raises(Failed, match="private network"):
            get(url)
    assert (outer.connections, inner.connections) == (2, 0)


def test_a_password_goes_only_to_its_own_server(serve):
    other = serve(OK)
    own = serve(redirect("moved"), redirect(other.url))
    assert get(own.url.replace("//", "//ada:p%40ss@")).ok
    sent = ["Basic YWRhOnBAc3M=" in request for request in own.requests + other.requests]
    assert sent == [True, True, False]


def test_redirects_end_and_a_post_follows_none(serve):
    with pytest.raises(Failed, match="more than 5"):
        get(serve(redirect("/")).url)
    with pytest.raises(Failed, match="not a web address"):
        get(serve(redirect("file:///calendar.ics")).url)
    assert get(serve(redirect("/"), OK).url, "POST").status == 302


def test_tls_is_checked_against_the_name_and_never_dropped(serve, tls, settings):
    server = serve(OK, redirect(serve(OK).url), tls=tls)
    assert get(server.url).body == b"ok"
    with pytest.raises(Failed, match="not encrypted"):
        get(server.url)
    settings.CALENDAR_HOSTS = ["other.test"]
    with pytest.raises(Unavailable, match="certificate"):
        get(server.url.replace("nas", "other"))


def test_size_is_counted_after_unpacking(serve):
    packed = b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\r\n" + gzip.compress(bytes(2**25))
    with pytest.raises(Failed, match="more than 16 MB"):
        get(serve(packed).url)


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_reply_that_trickles_is_cut_off(serve, impatient, start):
    with pytest.raises(Unavailable, match="in time"):
        get(serve(start, drip=b"a").url)


def test_a_reply_that_is_cut_short_is_no_reply(serve):
    with pytest.raises(Unavailable, match="in full"):
        get(serve(OK[:-1]).url)
