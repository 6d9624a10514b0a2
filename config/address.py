"""The address that people use."""

import ipaddress
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

DEFAULT_URL = "http://127.0.0.1:8000"
LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
PRIVATE_ENDINGS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", ".test")


def ip_of(url: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(urlsplit(url).hostname or "")
    except ValueError:
        return None


def is_loopback(url: str) -> bool:
    return ip.is_loopback if (ip := ip_of(url)) else urlsplit(url).hostname == "localhost"


def is_public(url: str) -> bool:
    """Whether an outside service could call this address, going by its looks."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    if parts.scheme != "https":
        return False
    return (
        ip.is_global if (ip := ip_of(url)) else "." in host and not host.endswith(PRIVATE_ENDINGS)
    )


def remember(home: Path, url: str) -> None:
    """Note where `up` serves, so that links made by other commands point there too."""
    (home / "address").write_text(url)


def remembered(home: Path) -> str:
    path = home / "address"
    return (path.read_text() if path.exists() else "") or DEFAULT_URL


def host_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        plain = parts.port != 0 and not (parts.path or parts.query or parts.fragment)
        if parts.scheme in ("http", "https") and parts.hostname and plain:
            return f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"SOIGNEUR_URL is {url!r}. It must look like https://coach.example.org or "
        "http://192.168.1.20:8000, with no path."
    )
