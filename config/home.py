"""The data folder, and the keys that are made in it on first use."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def prepare(home: Path) -> Path:
    home = home.expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / "keys").mkdir(mode=0o700, exist_ok=True)
    except OSError as problem:
        raise ImproperlyConfigured(
            f"Cannot use {home} as the data folder ({problem.strerror}). Set SOIGNEUR_HOME."
        ) from None
    return home


def key(home: Path, name: str, generate: Callable[[], str]) -> str:
    path = home / "keys" / name
    try:
        if not path.exists():
            # Linking never overwrites, so processes that start together end up with one whole key.
            with _draft(path, generate()) as draft, suppress(FileExistsError):
                os.link(draft, path)
        return path.read_text().strip()
    except (OSError, UnicodeError) as problem:
        raise ImproperlyConfigured(f"Cannot use the key file {path}: {problem}") from None


def write_key(path: Path, text: str) -> None:
    """Even after a power cut, the file holds either the old text or the new."""
    with _draft(path, text) as draft:
        draft.replace(path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a new name in it last. Windows and some network disks have no way to ask."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def _draft(path: Path, text: str) -> Iterator[Path]:
    handle, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "w") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(handle)
        yield Path(draft)
    finally:
        Path(draft).unlink(missing_ok=True)
