"""Signed, expiring links that answer one change without logging in."""

import datetime as dt
from dataclasses import dataclass
from typing import cast

from django.conf import settings
from django.core import signing
from django.urls import reverse

from agents.models import Action, Change

LIFETIME = dt.timedelta(hours=48)
SALT = "soigneur.answer"


@dataclass(frozen=True)
class Link:
    change: Change
    action: Action
    expired: bool


def path(change: Change, action: Action, now: dt.datetime) -> str:
    expires = int((now + LIFETIME).timestamp())
    token = signing.Signer(salt=SALT, sep=".").sign(f"{change.pk}.{action}.{expires}")
    return reverse("answer_link", args=[token])


def url(change: Change, action: Action, now: dt.datetime) -> str:
    return settings.SOIGNEUR_URL + path(change, action, now)


def open_link(token: str, now: dt.datetime) -> Link | None:
    try:
        change_id, action, expires = signing.Signer(salt=SALT, sep=".").unsign(token).split(".")
    except signing.BadSignature:
        return None
    change = Change.objects.filter(pk=change_id, athlete__is_active=True).first()
    return Link(change, cast(Action, action), now.timestamp() > int(expires)) if change else None
