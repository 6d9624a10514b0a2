"""The OAuth side of a fake service."""

import base64
import hashlib
import secrets
from html import escape
from urllib.parse import urlencode

from athletes import connections
from athletes.clients import tokens
from athletes.clients.oauth import Grant
from tests.fakes.server import Fake, Response

CLIENT_ID, CLIENT_SECRET = "site-id", "site-secret"


class OAuthFake(Fake):
    """A subclass routes its own addresses to `consent_page` and `token_endpoint`."""

    service = None
    usual_scopes = ()
    user_id = "user-1"
    lifetime = 3600
    refresh_tokens_are_single_use = True

    def __init__(self):
        super().__init__()
        name = self.service.upper()
        self.keys = {f"{name}_CLIENT_ID": CLIENT_ID, f"{name}_CLIENT_SECRET": CLIENT_SECRET}
        # Each maps a token to the scopes that it carries.
        self.access_tokens, self.refresh_tokens = {}, {}
        self.codes, self.unticked, self.refreshes = {}, set(), 0
        # One that comes again voids the tokens that it got.
        self.spent_codes = set()

    def connect(self, rider, **options):
        """As if the rider had been through the consent page."""
        scopes = [scope for scope in self.usual_scopes if scope not in self.unticked]
        issued = self.issue(scopes)
        grant = Grant(issued["access_token"], self.lifetime, issued["refresh_token"])
        return connections.connect(
            rider.athlete,
            self.service,
            rider.origin,
            secrets=tokens.as_secrets(grant),
            scopes=scopes,
            remote_id=str(self.user_id),
            options=options,
        )

    def expire(self):
        self.access_tokens.clear()

    def revoke(self):
        self.access_tokens.clear()
        self.refresh_tokens.clear()

    def issue(self, scopes, *, with_refresh_token=True):
        issued = {"access_token": secrets.token_hex(8), "token_type": "Bearer"}
        self.access_tokens[issued["access_token"]] = scopes
        if with_refresh_token:
            issued["refresh_token"] = secrets.token_hex(8)
            self.refresh_tokens[issued["refresh_token"]] = scopes
        return {**issued, "expires_in": self.lifetime, "scope": " ".join(scopes)}

    def consent_page(self, request):
        query, code = request.query, secrets.token_hex(8)
        assert (query["client_id"], query["response_type"]) == (CLIENT_ID, "code")
        self.codes[code] = query
        allow, deny = (
            escape(f"{query['redirect_uri']}?{urlencode({**answer, 'state': query['state']})}")
            for answer in ({"code": code}, {"error": "access_denied"})
        )
        return f'<a href="{allow}">Allow</a> <a href="{deny}">Deny</a>'

    def knows_client(self, request):
        form = request.form
        basic = base64.b64decode(request.headers.get("Authorization", "").removeprefix("Basic "))
        client = basic.decode() or f"{form.get('client_id')}:{form.get('client_secret')}"
        return client == f"{CLIENT_ID}:{CLIENT_SECRET}"

    def token_endpoint(self, request):
        form = request.form
        if not self.knows_client(request):
            return Response({"error": "invalid_client"}, 401)
        if form["grant_type"] == "refresh_token":
            self.refreshes += 1
            rotate, spent = self.refresh_tokens_are_single_use, form["refresh_token"]
            if spent in self.refresh_tokens:
                scopes = self.refresh_tokens.pop(spent) if rotate else self.refresh_tokens[spent]
                return self.issue(scopes, with_refresh_token=rotate)
        elif form["code"] in self.spent_codes:
            self.revoke()
        elif (asked := self.codes.pop(form["code"], None)) and _matches(asked, form):
            self.spent_codes.add(form["code"])
            return self.issue([s for s in asked["scope"].split() if s not in self.unticked])
        return Response({"error": "invalid_grant"}, 400)


def _matches(asked, form):
    digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
    challenge = base64.urlsafe_b64encode(digest).rstrip(b"=").decode()
    same_address = asked["redirect_uri"] == form["redirect_uri"]
    return same_address and asked.get("code_challenge", challenge) == challenge
