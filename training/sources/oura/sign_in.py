from collections.abc import Mapping
from dataclasses import dataclass

from django.conf import settings

from athletes.models import Service
from athletes.outside import http
from athletes.outside.oauth import Grant, Provider

API = "https://api.ouraring.com"
# Each app works at one of these, depending on when it was registered. Nothing says which.
TOKEN_URLS = (f"{API}/oauth/token", "https://moi.ouraring.com/oauth/v2/ext/oauth-token")


@dataclass(frozen=True)
class Person:
    id: str


class SignIn(Provider):
    service = Service.OURA
    authorize_url = "https://cloud.ouraring.com/oauth/authorize"
    scopes = {"daily": "Read your readiness, sleep, HRV, heart rate, temperature and rest mode"}
    essential = ("daily",)

    def grant(self, form: Mapping[str, str]) -> Grant:
        refusals = []
        for url in dict.fromkeys(filter(None, [settings.OURA_TOKEN_URL, *TOKEN_URLS])):
            reply = self.ask_for_grant(url, form)
            if reply.ok:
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

    def revoke(self, access_token: str) -> None:
        query = {"access_token": access_token}
        reply = http.call(self.service, "GET", f"{API}/oauth/revoke", params=query)
        if reply.status != 401:
            reply.check()


PROVIDER = SignIn()
