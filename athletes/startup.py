"""What must hold before any process touches stored data."""

import logging

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from agentlog import triggers
from athletes.models import KeyCheck
from config.encryption import decrypt, encrypt

logger = logging.getLogger(__name__)


def check() -> None:
    """For a process that will write."""
    check_readable()
    if missing := triggers.missing():
        logger.warning("Restoring the Agent Log's triggers (%s). Run verify_log.", missing[0])
        triggers.install()


def check_readable() -> None:
    check_reachable()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise ImproperlyConfigured("The database is not ready. Run the migrate command first.")
    _check_key()


def check_reachable() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as problem:
        cause = str(problem).strip().splitlines()[0]
        raise ImproperlyConfigured(f"Cannot open the database: {cause}") from None


def _check_key() -> None:
    known, _ = KeyCheck.objects.get_or_create(pk=1, defaults={"ciphertext": encrypt(b"soigneur")})
    try:
        decrypt(known.ciphertext)
    except InvalidToken:
        raise ImproperlyConfigured(
            "The encryption key is not the one that this database was written with. Restore "
            f"{settings.HOME / 'keys' / 'encryption.key'} from your backup, or set "
            "SOIGNEUR_ENCRYPTION_KEYS."
        ) from None
