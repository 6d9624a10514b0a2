from dataclasses import dataclass

from athletes.clients import http
from athletes.clients.oauth import Grant, Provider

API = "https://api.prod.whoop.com/developer/v2"


@dataclass(frozen=True)
class Profile:
    user_id: int


class SignIn(Provider):
    service = "whoop"
    authorize_url = "https://api.prod.whoop.com/oauth/oauth2/auth"
    token_url = "https://api.prod.whoop.com/oauth/oauth2/token"
    hosts = ("https://*.whoop.com",)
    scopes = {
        "read:recovery": "Read your recovery score, HRV and resting heart rate",
        "read:sleep": "Read how long you slept",
        "read:cycles": "Tell which day a recovery belongs to, when its sleep cannot be read",
        "read:profile": "Read your member number, by which WHOOP announces new data",
        "offline": "Stay connected for more than an hour",
    }
    essential = ("read:recovery", "offline")
    # WHOOP documents exactly this many characters.
    state_length = 8

    def refresh(self, refresh_token: str) -> Grant:
        form = {"grant_type": "refresh_token", "refresh_token": refresh_token}
        # Without the scope, the reply may lack the next refresh token.
        return self.grant({**form, "scope": "offline"})

    def identify(self, access_token: str) -> str:
        reply = self._call("GET", "user/profile/basic", access_token)
        # Only webhooks need the id, and polling works without them.
        return "" if reply.status in (401, 403) else str(reply.read(Profile).user_id)

    def revoke(self, access_token: str, refresh_token: str | None) -> None:
        reply = self._call("DELETE", "user/access", access_token)
        # Only the refresh token can tell whether access has ended, or just this token.
        if reply.status == 401 and refresh_token:
            reply = self._call("DELETE", "user/access", self.refresh(refresh_token).access_token)
        reply.check()

    def _call(self, method: str, path: str, access_token: str) -> http.Reply:
        return http.call(self.service, method, f"{API}/{path}", headers=http.bearer(access_token))


PROVIDER = SignIn()
