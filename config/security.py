"""What browsers are told to allow. docs/hosting.md gives the reasons."""

from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

# Connect is a form that redirects to the vendor, and browsers hold every hop to `form-action`.
# Oura and WHOOP pass people on from one host of theirs to another.
SIGN_IN_HOSTS = ("https://*.ouraring.com", "https://*.whoop.com", "https://accounts.google.com")


def content_policy(relay: str, url: str) -> dict[str, Any]:
    parts = urlsplit(relay)
    sign_in_hosts = [f"{parts.scheme}://{parts.netloc}"] if relay else SIGN_IN_HOSTS
    # Oura comes back to a site on 127.0.0.1 by way of this name.
    way_back = [] if url.startswith("https:") else ["http://localhost:*"]
    own = ("script-src", "style-src", "font-src", "connect-src", "manifest-src", "worker-src")
    return {
        "DIRECTIVES": {
            "default-src": [NONE],
            **{directive: [SELF] for directive in own},
            # The QR code for two-factor login.
            "img-src": [SELF, "data:"],
            "form-action": [SELF, *sign_in_hosts, *way_back],
            "base-uri": [NONE],
            "frame-ancestors": [NONE],
        }
    }


def proxy_count(text: str) -> int:
    if text and not text.isdecimal():
        raise ImproperlyConfigured(
            f"SOIGNEUR_PROXIES is {text!r}. It must be the number of proxies in front, such as 1."
        )
    return int(text or 0)
