"""Making a backup while the site runs."""

import datetime as dt
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection

from athletes import startup
from athletes.models import KeyCheck
from athletes.transactions import Refused
from config import home, keyring
from ops.backups import archive, postgresql, sqlite


def back_up(path: Path, now: dt.datetime, *, with_key: bool) -> archive.Manifest:
    if KeyCheck._meta.db_table not in connection.introspection.table_names():
        raise Refused("There is nothing to back up. Check SOIGNEUR_HOME and DATABASE_URL.")
    try:
        _check_free(path)
        # Beside the target, so that the finished file takes its name in one step.
        with TemporaryDirectory(prefix=".partial-backup-", dir=path.parent) as folder:
            draft = Path(folder, "backup")
            manifest = _write(draft, now, with_key)
            _check_free(path)
            draft.rename(path)
    except OSError as problem:
        raise Refused(f"Cannot write {path}: {problem.strerror}.") from None
    home.sync_folder(path.parent)
    return manifest


def _write(draft: Path, now: dt.datetime, with_key: bool) -> archive.Manifest:
    engine = sqlite if connection.vendor == "sqlite" else postgresql
    copy = draft.with_name("database")
    # Asked before and after, because a rotation may begin or end meanwhile.
    before = startup.check_keys()
    contents = engine.dump(copy)
    keys = tuple(dict.fromkeys([keyring.in_use()[0], *startup.check_keys(), *before]))
    manifest = archive.Manifest(
        format=archive.FORMAT,
        engine="sqlite" if engine is sqlite else "postgresql",
        made_at=now,
        keys=[keyring.fingerprint(key) for key in keys],
        **dict(contents),
    )
    archive.write(draft, manifest, copy, keys if with_key else ())
    return manifest


def _check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refused(f"{path} already exists. Name a new file.")
