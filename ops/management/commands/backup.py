from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from athletes import startup
from ops.backups import making
from ops.management import base


class Command(base.Command):
    help = "Write the whole database to one new file. The site can go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument(
            "--with-key",
            action="store_true",
            help="enclose the encryption key, so that whoever has the file can read all of it",
        )

    def prepare(self) -> None:
        """A database that is waiting to be migrated is the one most worth backing up."""
        startup.check_reachable()

    def run(self, options: Namespace) -> None:
        path = options.path
        manifest = making.back_up(path, timezone.now(), with_key=options.with_key)
        size = path.stat().st_size
        self.emit(
            {
                "file": str(path),
                "bytes": size,
                "engine": manifest.engine,
                "made_at": manifest.made_at.isoformat(),
                "chains": len(manifest.chains),
                "keys": manifest.keys,
                "with_key": options.with_key,
            },
            [f"Wrote {size:,} bytes to {path}", _about_keys(manifest.keys, options.with_key)],
        )


def _about_keys(fingerprints: list[str], enclosed: bool) -> str:
    if enclosed:
        return "It holds the encryption key: whoever has the file can read everyone's health data."
    source = settings.ENCRYPTION_KEY_FILE or "SOIGNEUR_ENCRYPTION_KEYS"
    return (
        f"It cannot be restored without the encryption key {' and '.join(fingerprints)}, "
        f"from {source}. Keep a copy of that, apart from the backup."
    )
