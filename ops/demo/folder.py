"""The demo's data folder. Its story ends today, so it is rebuilt on the first start of each day."""

import datetime as dt
import shutil

from django.conf import settings
from django.db import connection

MARKER = "built-on"


def clear_if_stale(today: dt.date) -> bool:
    assert settings.DEMO
    marker = settings.HOME / MARKER
    if marker.exists() and marker.read_text() == today.isoformat():
        return False
    connection.close()
    marker.unlink(missing_ok=True)
    for database in settings.HOME.glob("*.sqlite3*"):
        database.unlink()
    shutil.rmtree(settings.HOME / "mail", ignore_errors=True)
    return True


def mark_built(today: dt.date) -> None:
    (settings.HOME / MARKER).write_text(today.isoformat())
