"""What must hold before any process touches stored data."""

import logging
import re
import time
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from agentlog import triggers
from athletes.models import KeyCheck
from config import keyring, presence
from config.encryption import encrypt, key_of

logger = logging.getLogger(__name__)

WAIT_SECONDS = 1
KNOWN_TEXT = b"soigneur"
OWN_APPS = ("agentlog", "agents", "athletes", "training")


class NotReady(ImproperlyConfigured):
    """Another process may be about to mend it, as when everything starts at once."""


def wait_until(ready: Callable[[], None]) -> None:
    """For a process that nobody is watching, and nothing may restart."""
    said = ""
    while True:
        try:
            return ready()
        except NotReady as problem:
            if said != str(problem):
                logger.warning("Waiting for the database. %s", said := str(problem))
            connection.close()
            time.sleep(WAIT_SECONDS)


def check() -> None:
    """For a process that will write."""
    presence.announce("work")
    check_readable()
    require_newest_key()
    if missing := triggers.missing():
        logger.warning("Restoring the Agent Log's triggers (%s). Run verify_log.", missing[0])
        triggers.install()


def check_readable() -> None:
    check_reachable()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise NotReady("The database is not ready. Run the migrate command first.")
    unknown = set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations)
    if any(app in OWN_APPS for app, _ in unknown):
        raise ImproperlyConfigured(
            "A newer release has upgraded this database. Install that release again, or restore a "
            "backup from before the upgrade."
        )
    check_keys()


def check_reachable() -> None:
    if presence.others("restore"):
        raise ImproperlyConfigured("A backup is being restored. Try again when that has finished.")
    try:
        connection.ensure_connection()
    except DatabaseError as problem:
        cause = str(problem).strip().splitlines()[0]
        # A server that answers, and refuses the login or the name, will go on refusing.
        is_refusal = "FATAL" in cause and not re.search("database system|too many", cause)
        will_pass = connection.vendor == "postgresql" and not is_refusal
        error = NotReady if will_pass else ImproperlyConfigured
        raise error(f"Cannot open the database: {cause}") from None


def check_keys() -> set[str]:
    """Returns the keys that stored data may be under. During a rotation there are two."""
    KeyCheck.objects.get_or_create(pk=1, defaults={"ciphertext": encrypt(KNOWN_TEXT)})
    keys = [key_of(known.ciphertext) for known in KeyCheck.objects.all()]
    if None in keys:
        fault = (
            "This database was written with more than one encryption key, and one is missing."
            if any(keys)
            else "The encryption key is not the one that this database was written with."
        )
        raise ImproperlyConfigured(
            f"{fault} Restore {settings.HOME / 'keys' / 'encryption.key'} from your copy, or set "
            "SOIGNEUR_ENCRYPTION_KEYS."
        )
    return set(filter(None, keys))


def require_newest_key() -> None:
    """From now on, no process starts without the key that this one encrypts with."""
    newest = keyring.in_use()[0]
    if newest not in check_keys():
        number = int(keyring.fingerprint(newest), 16)
        KeyCheck.objects.get_or_create(pk=number, defaults={"ciphertext": encrypt(KNOWN_TEXT)})


def require_only_newest_key() -> None:
    with transaction.atomic():
        KeyCheck.objects.filter(pk=1).update(ciphertext=encrypt(KNOWN_TEXT))
        KeyCheck.objects.exclude(pk=1).delete()
