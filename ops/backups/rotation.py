"""Changing the encryption key. A rotation is under way while more than one key is in use."""

from dataclasses import dataclass, field

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from athletes import startup
from athletes.transactions import Refused
from config import keyring, presence
from ops.backups import reencrypting


@dataclass
class Rotation:
    new: str
    old: keyring.Keys
    rewritten: int = 0
    unreadable: list[str] = field(default_factory=list)
    # They started with an old key, and might yet commit a value that they encrypted with it.
    waiting_for: list[presence.Process] = field(default_factory=list)


def needs_key_from_operator() -> bool:
    """No program can change another's environment."""
    return not settings.ENCRYPTION_KEY_FILE and len(set(keyring.in_use())) == 1


def rotate() -> Rotation:
    try:
        with FileLock(settings.HOME / "rotation.lock", blocking=False):
            return _rotate()
    except Timeout:
        raise Refused("Another rotate_key is running.") from None
    except OSError as problem:
        raise Refused(f"Cannot write in {settings.HOME}: {problem.strerror}.") from None


def _rotate() -> Rotation:
    if len(set(keyring.in_use())) == 1:
        keyring.store([keyring.generate(), *keyring.in_use()])
    startup.require_newest_key()
    new, *old = dict.fromkeys(keyring.in_use())
    # Asked first: a process that ends during the sweep may have written behind it.
    earlier = [each for each in presence.others() if each.key != keyring.fingerprint(new)]
    if earlier and not settings.ENCRYPTION_KEY_FILE:
        raise Refused(
            f"Soigneur is still running with the old key ({presence.describe(earlier)}). "
            "Restart it with the new SOIGNEUR_ENCRYPTION_KEYS first."
        )

    rotation = Rotation(new, tuple(old), waiting_for=earlier)
    while True:
        done = reencrypting.sweep()
        rotation.rewritten += done.rewritten
        rotation.unreadable = done.unreadable
        if earlier:
            return rotation
        if not done.found:
            _retire_all_but(new)
            return rotation


def _retire_all_but(new: str) -> None:
    startup.require_only_newest_key()
    if connection.vendor == "sqlite":
        # In WAL mode, the old values stay in the main file until this is done.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    if settings.ENCRYPTION_KEY_FILE:
        keyring.store([new])
