import re
from collections.abc import Mapping
from dataclasses import dataclass

from django.conf import settings

from athletes.clients import http
from athletes.clients.oauth import Grant, Provider
from config import address

API = "https://api.ouraring.com"
ISSUER = "https://moi.ouraring.com/oauth/v2/ext"
# An app from Oura's older portal may be known only at the second.
TOKEN_URLS = (f"{ISSUER}/oauth-token", f"{API}/oauth/token")


@dataclass(frozen=True)
class Person:
    id: str


class SignIn(Provider):
    service = "oura"
    authorize_url = "https://cloud.ouraring.com/oauth/authorize"
    hosts = ("https://*.ouraring.com",)
    returns_to = "a name over HTTPS"
    scopes = {"daily": "Read your readiness, sleep, HRV, heart rate, temperature and rest mode"}
    essential = ("daily",)

    @property
    def redirect_uri(self) -> str:
        """Oura takes plain HTTP only for this name. The callback passes the browser on."""
        return re.sub(
            r"^http://(127\.0\.0\.1|\[::1\])(?=[:/])", "http://localhost", super().redirect_uri
        )

    def will_return_to(self, url: str) -> bool:
        return url.startswith("https:") or address.is_loopback(url)

    def grant(self, form: Mapping[str, str]) -> Grant:
        refusals, chosen = [], settings.SERVICE_KEYS.get("OURA_TOKEN_URL")
        for url in dict.fromkeys(filter(None, [chosen, *TOKEN_URLS])):
            reply = self.post(url, form)
            # A refusal spends a code, unless the app is unknown there. It spares a refresh token.
            if reply.ok or ("code" in form and reply.field("error") != "invalid_client"):
                return self.read_grant(reply)
            refusals.append(reply)
        # Only the address that knows this app gets as far as judging the grant.
        telling = ("invalid_grant", "invalid_client")
        found = (reply for error in telling for reply in refusals if reply.field("error") == error)
        return self.read_grant(next(found, refusals[-1]))

    def identify(self, access_token: str) -> str:
        url = f"{API}/v2/usercollection/personal_info"
        reply = http.call(self.service, "GET", url, headers=http.bearer(access_token))
        # Only webhooks need the id. The first sync explains a refusal better than this could.
        return "" if reply.status in (401, 403) else reply.read(Person).id

    def revoke(self, access_token: str, refresh_token: str | None) -> None:
        # Revoking only the access token could leave the refresh token working.
        reply = self.post(f"{ISSUER}/oauth-revoke", {"token": refresh_token or access_token})
        if reply.field("error") == "invalid_client":
            query = {"access_token": access_token}
            reply = http.call(self.service, "GET", f"{API}/oauth/revoke", params=query)
        reply.check()


PROVIDER = SignIn()
