"""The authorisation-code flow. A service that departs from it overrides a method."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.conf import settings

from athletes import services
from athletes.clients import http
from athletes.clients.errors import Failed, Rejected


@dataclass(frozen=True)
class Grant:
    access_token: str
    expires_in: float = 3600
    refresh_token: str | None = None
    # People can untick scopes. None means that the service did not say.
    scope: str | None = None

    def among(self, asked: Sequence[str]) -> list[str]:
        """The scopes that were granted. Oura's newer apps get "daily" back as "extapi:daily"."""
        if not self.scope:
            return list(asked)
        granted = {name.removeprefix("extapi:") for name in self.scope.replace(",", " ").split()}
        return [name for name in asked if name in granted]


class Provider:
    # The key of a service whose `site_keys` are a client id and its secret.
    service: str
    authorize_url: str
    # Every host that its sign-in may pass through, for the content security policy.
    hosts: tuple[str, ...]
    # The addresses that it sends people back to, beside their own computer.
    returns_to = "any address"
    token_url: str
    # What each scope is for, in words for the athlete.
    scopes: Mapping[str, str]
    # The scopes without which a connection would be of no use.
    essential: Sequence[str]
    state_length = 32

    @property
    def label(self) -> str:
        return services.label(self.service)

    @property
    def client_id(self) -> str:
        return services.get(self.service).credentials[0]

    @property
    def client_secret(self) -> str:
        return services.get(self.service).credentials[1]

    @property
    def redirect_uri(self) -> str:
        return f"{settings.SOIGNEUR_URL}/connections/{self.service}/callback/"

    def hops(self) -> list[str]:
        """The origins that a browser visits while signing in, and on its way back."""
        hosts = [settings.SERVICE_RELAY] if settings.SERVICE_RELAY else self.hosts
        return ["://".join(urlsplit(url)[:2]) for url in (*hosts, self.redirect_uri)]

    def will_return_to(self, url: str) -> bool:
        return True

    def scopes_for(self, options: Mapping[str, Any]) -> list[str]:
        return list(self.scopes)

    def consent_page(self, scopes: Sequence[str], state: str, verifier: str) -> str:
        digest = hashlib.sha256(verifier.encode()).digest()
        query = {
            "response_type": "code",
            "client_id": self.client_id,
            "redirect_uri": self.redirect_uri,
            "scope": " ".join(scopes),
            "state": state,
            "code_challenge": base64.urlsafe_b64encode(digest).rstrip(b"=").decode(),
            "code_challenge_method": "S256",
        }
        return f"{http.route(self.authorize_url)}?{urlencode(query)}"

    def exchange(self, code: str, verifier: str) -> Grant:
        form = {"code": code, "code_verifier": verifier, "redirect_uri": self.redirect_uri}
        return self.grant({"grant_type": "authorization_code", **form})

    def refresh(self, refresh_token: str) -> Grant:
        return self.grant({"grant_type": "refresh_token", "refresh_token": refresh_token})

    def grant(self, form: Mapping[str, str]) -> Grant:
        return self.read_grant(self.post(self.token_url, form))

    def post(self, url: str, form: Mapping[str, str]) -> http.Reply:
        """With the site's own credentials."""
        client = {"client_id": self.client_id, "client_secret": self.client_secret}
        reply = http.call(self.service, "POST", url, data={**form, **client})
        # OAuth refuses with 400 or 401, so this is from something in front of the service.
        if reply.status == 403 and reply.field("error") not in ("invalid_grant", "invalid_client"):
            raise http.blocked(self.service)
        return reply

    def read_grant(self, reply: http.Reply) -> Grant:
        # The athlete's token may be sound, so they should not have to connect again.
        if reply.field("error") == "invalid_client":
            raise self.misconfigured()
        if reply.status in (400, 401, 403):
            raise self.rejected()
        return reply.read(Grant)

    def check(self) -> str:
        """A service judges the site's keys before a token, so a made-up token tries them."""
        with suppress(Rejected):
            self.refresh("only-to-try-the-keys")
        if not self.will_return_to(settings.SOIGNEUR_URL):
            raise Failed(
                f"{self.label} will not send people back to {settings.SOIGNEUR_URL}. "
                f"It takes only {self.returns_to}, or localhost."
            )
        return (
            f"It did not refuse the site’s keys. Its redirect address must be {self.redirect_uri}"
        )

    def rejected(self) -> Rejected:
        return Rejected(f"{self.label} no longer accepts this connection.")

    def misconfigured(self) -> Failed:
        return Failed(f"{self.label} does not accept this site’s client id and secret.")

    def identify(self, access_token: str) -> str:
        """The service's id for the account, where its webhooks need one."""
        return ""

    def revoke(self, access_token: str, refresh_token: str | None) -> None:
        """Returns only if the service says that it has. Raises Rejected if access had ended."""
        raise NotImplementedError
