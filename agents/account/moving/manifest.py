"""An export's last file: what wrote it, and what it holds. Up to 0.3.0 there was none."""

from collections.abc import Iterator

from django.db.migrations.loader import MigrationLoader
from pydantic import BaseModel

from athletes.ownership import File
from athletes.startup import OWN_APPS

NAME = "records/manifest.json"


class Manifest(BaseModel):
    migrations: list[tuple[str, str]]
    files: list[str]


def after(files: Iterator[File]) -> Iterator[File]:
    names = []
    for name, chunks in files:
        names.append(name)
        yield name, chunks
    manifest = Manifest(migrations=sorted(known_migrations()), files=names)
    yield NAME, [manifest.model_dump_json().encode()]


def known_migrations() -> set[tuple[str, str]]:
    return {(app, name) for app, name in MigrationLoader(None).disk_migrations if app in OWN_APPS}
