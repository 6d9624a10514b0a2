"""Django's sessions in the database. Every page reads one, so that query is compiled."""

import datetime as dt
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from config.queries import compiled


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _unexpired(self.session_key or "", timezone.now())
        # Django's own also forgets a key that is no longer good.
        return self.decode(found[0].session_data) if found else super().load()


@compiled
def _unexpired(key: str, now: dt.datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)
