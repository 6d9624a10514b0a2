"""The backups that a single process makes by itself: daily, and before migrating."""

import datetime as dt
import logging
import shutil
import threading
import time
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from athletes import incidents
from athletes.models import Athlete
from athletes.transactions import Refused
from ops.backups import making

logger = logging.getLogger(__name__)

DAILY, BEFORE_MIGRATING = "daily", "before-migrating"
# A laptop may be asleep at any fixed time, so the day's backup is made when it is first missed.
LOOK_SECONDS = 600
# What was erased lives on in a backup, so none is kept for ever.
KEEP_BEFORE_MIGRATING = dt.timedelta(30)
ABANDONED_AFTER = dt.timedelta(hours=6)


def is_on() -> bool:
    return settings.BACKUPS_KEPT > 0 and not (settings.REDIS_URL or settings.DEMO)


def folder() -> Path:
    return settings.HOME / "backups"


def start() -> None:
    threading.Thread(target=_forever, name="backups", daemon=True).start()


def make_daily(now: dt.datetime) -> None:
    path = folder() / f"{DAILY}-{now:%Y-%m-%d}.zip"
    if path.exists() or not Athlete.objects.exists():
        return
    try:
        _make(path, now)
    except Refused as refusal:
        incidents.report(incidents.Kind.BACKUP, DAILY, f"No backup today. {refusal}"[:300], now)
        return
    incidents.end(incidents.Kind.BACKUP, DAILY, now)
    # Only now, so that a run of failures never uses up the good ones.
    for old in sorted(folder().glob(f"{DAILY}-????-??-??.zip"))[: -settings.BACKUPS_KEPT]:
        if old != path:
            old.unlink()
    for old in _older(f"{BEFORE_MIGRATING}-*.zip", now - KEEP_BEFORE_MIGRATING):
        old.unlink()


def make_before_migrating(now: dt.datetime) -> Path:
    """One for each day and state, or a start that keeps failing would fill the disk."""
    applied = MigrationRecorder(connection).migration_qs.count()
    path = folder() / f"{BEFORE_MIGRATING}-{now:%Y-%m-%d}-{applied}.zip"
    _make(draft := path.with_name(f"{path.stem}-{now:%H%M%S%f}.zip"), now)
    return draft.replace(path)
    return path


def _make(path: Path, now: dt.datetime) -> None:
    try:
        folder().mkdir(mode=0o700, exist_ok=True)
    except OSError as problem:
        raise Refused(f"Cannot make {folder()}: {problem.strerror}.") from None
    for left_by_a_kill in _older(".partial-backup-*", now - ABANDONED_AFTER):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    making.back_up(path, now, with_key=False)


def _older(pattern: str, than: dt.datetime) -> list[Path]:
    return [each for each in folder().glob(pattern) if each.stat().st_mtime < than.timestamp()]


def _forever() -> None:
    while True:
        try:
            make_daily(timezone.now())
        except Exception:
            logger.exception("The daily backup failed")
        connection.close()
        time.sleep(LOOK_SECONDS)
