from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from django.core.management.base import CommandError

from config import keyring
from ops.backups import restoring
from ops.management import base


class Command(base.Command):
    help = (
        "Put a backup into an empty data folder or database, and verify every Agent Log in it. "
        "A backup of SQLite also goes into PostgreSQL."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument("path", type=Path)
        parser.add_argument(
            "--key", metavar="FILE", type=Path, help="holds the backup's encryption key"
        )
        parser.add_argument(
            "--overwrite", action="store_true", help="replace everything in the database"
        )

    def prepare(self) -> None:
        """The database may be empty, damaged or under another key."""

    def run(self, options: Namespace) -> None:
        offered = _keys_in(options.key) if options.key else ()
        try:
            restored = restoring.restore(options.path, offered, overwrite=options.overwrite)
        except OSError as problem:
            raise CommandError(f"Cannot restore {options.path}: {problem.strerror}.") from None
        manifest = restored.manifest
        self.emit(
            {
                "ok": not restored.problems,
                "problems": restored.problems,
                "made_at": manifest.made_at.isoformat(),
                "chains": len(manifest.chains),
                "migrated": restored.migrated,
            },
            _lines(restored),
        )
        self.fail_on(restored.problems)


def _keys_in(path: Path) -> keyring.Keys:
    try:
        return keyring.parse(path.read_bytes())
    except OSError as problem:
        raise CommandError(f"Cannot read {path}: {problem.strerror}.") from None
    except ValueError:
        raise CommandError(f"{path} does not hold an encryption key.") from None


def _lines(restored: restoring.Restored) -> Iterator[str]:
    yield f"Restored the site as it was at {restored.manifest.made_at:%Y-%m-%d %H:%M} UTC."
    if restored.migrated:
        yield "It was an older release's, and has been migrated."
    if not restored.problems:
        yield f"Every Agent Log holds ({len(restored.manifest.chains)} checked)."
    if len(keyring.in_use()) > 1:
        yield "More than one encryption key is in use. Run rotate_key to leave only the newest."
