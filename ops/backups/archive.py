"""A backup file: a ZIP of a manifest, the database and, on request, the encryption key."""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Annotated, Literal
from uuid import UUID
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel, Field

from athletes.transactions import Refused
from config import keyring

FORMAT = 1
MANIFEST, DATABASE, KEYS = "manifest.json", "database", "encryption.key"


class Head(BaseModel):
    entries: int
    hash: str


class Contents(BaseModel):
    """What the database held at the instant of the copy."""

    migrations: list[tuple[str, str]]
    chains: dict[UUID, Head]


class Versioned(BaseModel):
    format: int


class Manifest(Contents, Versioned):
    engine: Literal["sqlite", "postgresql"]
    made_at: AwareDatetime
    # The fingerprint of each key that it needs, newest first.
    keys: Annotated[list[str], Field(min_length=1)]


def write(path: Path, manifest: Manifest, database: Path, keys: keyring.Keys) -> None:
    with _created(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        archive.write(database, DATABASE)
        if keys:
            archive.writestr(KEYS, "\n".join(keys) + "\n")


def read(path: Path) -> tuple[Manifest, keyring.Keys]:
    with _opened(path) as archive:
        text = archive.read(MANIFEST)
        if Versioned.model_validate_json(text).format > FORMAT:
            raise from_newer_release(path)
        keys = keyring.parse(archive.read(KEYS)) if KEYS in archive.namelist() else ()
        return Manifest.model_validate_json(text), keys


def unpack_database(path: Path, target: Path) -> None:
    """Reading to the end checks the checksum."""
    with _opened(path) as archive, archive.open(DATABASE) as source, _created(target) as file:
        shutil.copyfileobj(source, file)


def from_newer_release(path: Path) -> Refused:
    return Refused(f"{path} was made by a newer release of Soigneur. Upgrade, then restore it.")


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    # zipfile raises RuntimeError for a header that claims a password or an unknown compression.
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
        raise Refused(f"{path} is damaged, or is not a Soigneur backup.") from None


@contextmanager
def _created(path: Path) -> Iterator[IO[bytes]]:
    """For its owner alone, and on the disk by the end."""
    with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
