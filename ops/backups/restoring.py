"""Putting a backup in place. Whatever can be checked is checked before anything is changed."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from agentlog.models import Chain
from agentlog.verify import first_fault
from athletes import startup
from athletes.models import Athlete, Lease
from athletes.transactions import Refused
from config import home, keyring, presence
from ops.backups import archive, converting, postgresql, sqlite
from ops.backups.archive import Head, Manifest


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    migrated: int
    problems: list[str]


def restore(path: Path, offered: keyring.Keys, *, overwrite: bool) -> Restored:
    manifest, enclosed = archive.read(path)
    if (manifest.engine, connection.vendor) == ("postgresql", "sqlite"):
        raise Refused(f"{path} is a backup of PostgreSQL. Set DATABASE_URL to restore it.")
    known = set(MigrationLoader(None).disk_migrations)
    if not known.issuperset(manifest.migrations):
        raise archive.from_newer_release(path)
    keys = _find_keys(manifest, (*offered, *enclosed))

    presence.announce("restore")
    if running := presence.others():
        raise Refused(f"Soigneur is running ({presence.describe(running)}). Stop it, then restore.")
    _replace_database(path, keys, overwrite, converts=manifest.engine != connection.vendor)

    call_command("migrate", verbosity=0)
    startup.check()
    Lease.objects.all().delete()
    return Restored(manifest, len(known - set(manifest.migrations)), list(_problems(manifest)))


def _find_keys(manifest: Manifest, others: keyring.Keys) -> keyring.Keys:
    at_hand = keyring.in_use()
    advice = "Add it to SOIGNEUR_ENCRYPTION_KEYS."
    if settings.ENCRYPTION_KEY_FILE:
        at_hand += (*others, *keyring.retired())
        advice = "Name the file that holds it with --key."
    by_fingerprint = {keyring.fingerprint(key): key for key in at_hand}
    for name in manifest.keys:
        if name not in by_fingerprint:
            raise Refused(f"This backup needs the encryption key {name}. {advice}")
    return tuple(by_fingerprint[name] for name in manifest.keys)


def _replace_database(path: Path, keys: keyring.Keys, overwrite: bool, *, converts: bool) -> None:
    engine = sqlite if connection.vendor == "sqlite" else postgresql
    if not engine.is_empty() and not overwrite:
        raise Refused("The database is not empty. Add --overwrite to replace everything in it.")
    for left_by_a_crash in settings.HOME.glob(".partial-restore-*"):
        shutil.rmtree(left_by_a_crash)
    with TemporaryDirectory(prefix=".partial-restore-", dir=settings.HOME) as folder:
        copy = Path(folder, "database")
        archive.unpack_database(path, copy)
        if converts:
            converting.check_can_load(copy, keys)
        else:
            engine.check_can_load(copy)
        own = keyring.in_use()
        lacking = set(keys) - set(own)
        # Both sets until it is known which database is there.
        if lacking:
            keyring.store([*own, *keys])
        try:
            (converting if converts else engine).load(copy)
        except (Refused, OSError):
            if lacking:
                keyring.store(own)
            raise
    _drop_work_in_progress()
    # A key that was retired here may have leaked, so it only reads. Others take over.
    if lacking and lacking.isdisjoint(keyring.retired()):
        keyring.store(keys)


def _drop_work_in_progress() -> None:
    """These are filed under the numbers of runs and imports, which will now be used again."""
    for checkpoints in settings.HOME.glob("checkpoints.sqlite3*"):
        checkpoints.unlink()
    shutil.rmtree(settings.HOME / "uploads", ignore_errors=True)
    home.sync_folder(settings.HOME)


def _problems(manifest: Manifest) -> Iterator[str]:
    names = dict(Athlete.objects.values_list("chain_id", "username"))
    chains = Chain.objects.in_bulk()
    for chain_id in sorted({*manifest.chains, *chains}):
        name = names.get(chain_id, chain_id)
        if not (chain := chains.get(chain_id)):
            yield f"{name}: the whole chain is missing"
        elif fault := first_fault(chain):
            yield f"{name}: {fault}"
        elif Head(entries=chain.length, hash=chain.head) != manifest.chains.get(chain_id):
            yield f"{name}: the log does not end where the backup's manifest says"
