"""Who is calling. Only a token says: a session cookie gives no access."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja.errors import HttpError
from ninja.security import HttpBearer

from agentlog.content import Actor, Origin
from agentlog.models import AgentLogEntry
from agentlog.reading import read
from athletes import api_tokens, limits
from athletes.models import ApiToken, Scope


class Caller:
    def __init__(self, token: ApiToken) -> None:
        self.token, self.athlete = token, token.athlete
        self.audience = api_tokens.audience_of(token)
        self.origin = Origin(Actor("athlete", self.athlete.pk), "api", timezone.now())
        self.today = self.athlete.day_at(self.origin.now)

    def read(self, entry: AgentLogEntry) -> dict[str, Any]:
        return read(entry, self.audience).as_json(self.athlete.zone)


class ApiRequest(HttpRequest):
    auth: Caller


class Token(HttpBearer):
    """Requires a token, with this scope if one is given."""

    def __init__(self, scope: Scope | None = None) -> None:
        self.scope = scope
        super().__init__()

    def __call__(self, request: HttpRequest) -> Caller:
        caller: Caller | None = super().__call__(request)
        if caller is None:
            limits.BAD_TOKENS.spend(limits.address_of(request))
            raise HttpError(401, "Send a valid token, as “Authorization: Bearer TOKEN”.")
        limits.API.spend(caller.athlete.pk)
        if caller.token.is_for_an_assistant and self.scope != Scope.ASSISTANT:
            raise HttpError(403, "An assistant’s token works only at /mcp.")
        if self.scope == Scope.ASSISTANT and not caller.token.is_for_an_assistant:
            raise HttpError(403, "This needs a token made for an assistant, under API tokens.")
        if self.scope and self.scope not in caller.token.scopes:
            raise HttpError(403, f"This needs a token with the scope {self.scope}.")
        return caller

    def authenticate(self, request: HttpRequest, token: str) -> Caller | None:
        found = api_tokens.use(token.strip(), timezone.now())
        return Caller(found) if found else None
