"""What browsers are told to allow. docs/hosting.md gives the reasons."""

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

OWN = ("script-src", "style-src", "font-src", "connect-src", "manifest-src", "worker-src")
CONTENT_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        **{directive: [SELF] for directive in OWN},
        # The QR code for two-factor login.
        "img-src": [SELF, "data:"],
        # A service's page adds the hosts of its sign-in.
        "form-action": [SELF],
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
