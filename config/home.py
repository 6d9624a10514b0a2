"""The data folder, and the keys that are made in it on first use."""

import os
import tempfile
from collections.abc import Callable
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
            _create(path, generate())
        return path.read_text().strip()
    except (OSError, UnicodeError) as problem:
        raise ImproperlyConfigured(f"Cannot use the key file {path}: {problem}") from None


def _create(path: Path, text: str) -> None:
    # Linking never overwrites, so processes that start together all end up with one whole key.
    handle, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "w") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(handle)
        os.link(draft, path)
    except FileExistsError:
        pass
    finally:
        Path(draft).unlink()
