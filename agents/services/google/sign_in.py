"""Signing in to Google, with the fewest scopes that the athlete's choices need."""

from collections.abc import Mapping, Sequence
from typing import Any

import requests
from django.conf import settings

from athletes.clients import http
from athletes.clients.oauth import Grant, Provider
from config import address

EVENTS = "https://www.googleapis.com/auth/calendar.events.owned"
BUSY_TIMES = "https://www.googleapis.com/auth/calendar.events.freebusy"
REVOKE_URL = "https://oauth2.googleapis.com/revoke"


class SignIn(Provider):
    """Refreshing is left to the base class, because Google's library would retry by itself."""

    service = "google"
    authorize_url = "https://accounts.google.com/o/oauth2/v2/auth"
    token_url = "https://oauth2.googleapis.com/token"
    hosts = ("https://accounts.google.com",)
    returns_to = "a public name over HTTPS"
    scopes = {
        EVENTS: "See and change events on calendars that you own",
        BUSY_TIMES: "See when you are busy on other calendars, without titles",
    }
    essential = (EVENTS,)

    def will_return_to(self, url: str) -> bool:
        return address.is_loopback(url) or (address.is_public(url) and not address.ip_of(url))

    def scopes_for(self, options: Mapping[str, Any]) -> list[str]:
        return [EVENTS, BUSY_TIMES] if options.get("other_calendars") else [EVENTS]

    def consent_page(self, scopes: Sequence[str], state: str, verifier: str) -> str:
        flow = self._flow(list(scopes), verifier)
        # Without the prompt, a second connection would come with no refresh token.
        url, _ = flow.authorization_url(state=state, access_type="offline", prompt="consent")
        return str(url)

    def exchange(self, code: str, verifier: str) -> Grant:
        from oauthlib.oauth2 import InvalidClientError, OAuth2Error

        # Told which scopes were asked for, the library would fail if one had been unticked.
        flow = self._flow(None, verifier)
        flow.oauth2session.register_compliance_hook("access_token_response", self._check_status)
        with http.guarded(self.service):
            try:
                token = flow.fetch_token(code=code, timeout=settings.SERVICE_TIMEOUT)
            except requests.RequestException:
                raise http.silent(self.service) from None
            except InvalidClientError:
                raise self.misconfigured() from None
            except OAuth2Error as problem:
                is_junk = problem.error == "missing_token"
                raise (http.unreadable(self.service) if is_junk else self.rejected()) from None
            except (ValueError, TypeError, AttributeError):
                raise http.unreadable(self.service) from None
        scope = " ".join(token["scope"]) if "scope" in token else None
        lifetime = token.get("expires_in", Grant.expires_in)
        return Grant(token["access_token"], lifetime, token.get("refresh_token"), scope)

    def revoke(self, access_token: str, refresh_token: str | None) -> None:
        form = {"token": refresh_token or access_token}
        reply = http.call(self.service, "POST", REVOKE_URL, data=form)
        if reply.field("error") == "invalid_token":
            raise self.rejected()
        reply.check()

    def _flow(self, scopes: list[str] | None, verifier: str) -> Any:
        # It is slow to import, which other pages and commands need not pay.
        from google_auth_oauthlib.flow import Flow

        client = {
            "client_id": self.client_id,
            "client_secret": self.client_secret,
            "auth_uri": http.route(self.authorize_url),
            "token_uri": http.route(self.token_url),
        }
        return Flow.from_client_config(
            {"web": client}, scopes, redirect_uri=self.redirect_uri, code_verifier=verifier
        )

    def _check_status(self, response: requests.Response) -> requests.Response:
        if response.status_code == 429:
            raise http.throttled(self.service, response.headers)
        if response.status_code >= 500:
            raise http.broken(self.service, response.status_code, response.headers)
        return response


PROVIDER = SignIn()
