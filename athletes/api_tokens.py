"""Tokens for the API. Only their hashes are kept."""

import datetime as dt
import secrets
from collections.abc import Collection

from django.db.models import QuerySet

from agentlog.content import Content, Origin, Sentence, public
from agentlog.kinds import Kind
from agentlog.reading import OWNER, Audience
from athletes.accounts import hash_of
from athletes.coaches import CALLS, TRAINING
from athletes.consent import has_consent
from athletes.models import ApiToken, Athlete, Purpose, Scope
from athletes.transactions import AthleteTransaction, Refused, atomic_for

# So that people, and scanners for leaked secrets, can tell what it is.
PREFIX = "sgn_"
MOST_TOKENS = 20
# Reading should not cost a write each time.
NOTE_USE_EVERY = dt.timedelta(minutes=1)
# As for a coach who sees only the calls, and for the same reasons.
WITHOUT_BIOMETRICS = Audience(kinds=CALLS | TRAINING, workings=False)


def live(athlete: Athlete) -> QuerySet[ApiToken]:
    return athlete.api_tokens.filter(revoked_at=None).order_by("pk")


def make(athlete: Athlete, name: str, scopes: Collection[str], origin: Origin) -> str:
    secret = PREFIX + secrets.token_urlsafe(32)
    with atomic_for(athlete, origin) as tx:
        if live(athlete).count() >= MOST_TOKENS:
            raise Refused(f"You have {MOST_TOKENS} tokens, which is the most. Revoke one first.")
        token = athlete.api_tokens.create(
            name=name,
            token_hash=hash_of(secret),
            scopes=[scope for scope in Scope.values if scope in scopes],
            created_at=tx.now,
        )
        _log(tx, token, "Made")
    return secret


def revoke(athlete: Athlete, token_id: int, origin: Origin) -> None:
    with atomic_for(athlete, origin) as tx:
        if live(athlete).filter(pk=token_id).update(revoked_at=tx.now):
            _log(tx, athlete.api_tokens.get(pk=token_id), "Revoked")


def revoke_all(athlete: Athlete, origin: Origin) -> None:
    with atomic_for(athlete, origin):
        for token in live(athlete):
            revoke(athlete, token.pk, origin)


def use(secret: str, now: dt.datetime) -> ApiToken | None:
    tokens = ApiToken.objects.filter(token_hash=hash_of(secret), revoked_at=None)
    token = tokens.filter(athlete__is_active=True).select_related("athlete").first()
    if token and (not token.last_used_at or now - token.last_used_at >= NOTE_USE_EVERY):
        tokens.update(last_used_at=now)
    return token


def audience_of(token: ApiToken) -> Audience:
    allowed = Scope.BIOMETRICS in token.scopes and has_consent(token.athlete, Purpose.BIOMETRICS)
    return OWNER if allowed else WITHOUT_BIOMETRICS


def _log(tx: AthleteTransaction, token: ApiToken, verb: str) -> None:
    content = Content(
        # The name is the athlete's own text, so it is left untagged.
        Sentence(f"{verb} the API token “{token.name}”."),
        f"{verb} an API token.",
        reasoning=tuple(public(f"Permission: {each}.") for each in token.permissions),
        outcome={"token": token.pk, "scopes": token.scopes, "revoked": bool(token.revoked_at)},
    )
    tx.log(Kind.ACCOUNT, content)
