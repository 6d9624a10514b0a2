from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from django.conf import settings

from config import keyring, presence
from ops.backups import rotation
from ops.management import base

VARIABLE = "SOIGNEUR_ENCRYPTION_KEYS"


class Command(base.Command):
    help = "Encrypt everything again under a new key, or finish a rotation that has begun."

    def run(self, options: Namespace) -> None:
        if rotation.needs_key_from_operator():
            self._offer(keyring.generate())
            return
        done = rotation.rotate()
        self.emit(_document("restart" if done.waiting_for else "finished", done), _lines(done))
        self.fail_on([f"No key opens {at}, which was left as it is." for at in done.unreadable])

    def _offer(self, key: str) -> None:
        self.emit(
            _document("set_key", rotation.Rotation(key, keyring.in_use())) | {"new_key": key},
            [
                f"Nothing has changed yet, because the key comes from {VARIABLE}. A new one:",
                key,
                "Stop Soigneur, put it at the front of that variable with a space before the old "
                "one, start Soigneur, and run rotate_key again.",
            ],
        )


def _document(state: str, done: rotation.Rotation) -> dict[str, Any]:
    return {
        "state": state,
        "key": keyring.fingerprint(done.new),
        "old_keys": [keyring.fingerprint(key) for key in done.old],
        "rewritten": done.rewritten,
        "unreadable": done.unreadable,
        "new_key": None,
    }


def _lines(done: rotation.Rotation) -> Iterator[str]:
    yield f"Encrypted {done.rewritten:,} values under the key {keyring.fingerprint(done.new)}."
    if settings.ENCRYPTION_KEY_FILE:
        yield f"Keep a copy of {settings.ENCRYPTION_KEY_FILE}: new backups need it."
    if done.waiting_for:
        running = presence.describe(done.waiting_for)
        yield (
            f"Not finished: Soigneur started with the old key ({running}). "
            "It works as usual. Restart it, then run rotate_key again to retire that key."
        )
    elif settings.ENCRYPTION_KEY_FILE:
        kept = ", ".join(str(keyring.retired_file(key)) for key in done.old)
        yield f"The old key is retired. Earlier backups still need it, so it is kept in {kept}"
    else:
        yield f"Leave only the first key in {VARIABLE}. Keep the old one: earlier backups need it."
