"""Reading an export's ZIP. Anybody can have made it, so nothing in it is taken on trust."""

import errno
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pydantic import ValidationError
from pydantic_core import from_json

from agentlog import verify_export
from agentlog.export_format import Entry
from agentlog.personal_data import LOG_FILE
from agents.account.moving import data_folder, earlier, manifest, tables
from agents.account.moving.errors import Damaged, FromLaterRelease
from agents.account.moving.tables import Row, Tables
from athletes.transactions import Refused
from training.files import limits

# The records and the log are held in memory.
MOST_HELD_BYTES = 1024 * limits.MB


@dataclass(frozen=True)
class Export:
    tables: Tables
    entries: list[Entry]
    head: str
    has_manifest: bool
    warnings: list[str]


def read(path: Path) -> Export:
    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(archive, path.stat().st_size)
            if name := archive.testzip():
                raise Damaged(f"{name} fails its checksum")
            return _read(archive)
    # zipfile raises RuntimeError for a header that claims a password or an unknown compression.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as problem:
        raise Damaged(f"it is not a whole ZIP ({problem})") from None
    except OSError as problem:
        # From seeking to where a damaged directory says that a file is.
        if problem.errno == errno.EINVAL:
            raise Damaged("it is not a whole ZIP") from None
        raise Refused(f"Cannot read {path}: {problem.strerror or problem}.") from None


def _check_size(archive: zipfile.ZipFile, size: int) -> None:
    """By the sizes that it declares, past which zipfile does not read."""
    members, allowance = archive.infolist(), limits.Allowance(size)
    try:
        allowance.spend_members(len(members))
        allowance.check_bytes(sum(each.file_size for each in members))
    except limits.PastLimit as problem:
        raise Refused(f"The export is too large. {problem}") from None
    held = [each for each in members if each.filename.startswith(("records/", LOG_FILE))]
    if sum(each.file_size for each in held) > MOST_HELD_BYTES:
        raise Refused("The export is too large. Its records and log are over the limit of 1 GB.")
    for each in members:
        if each.filename.endswith(".json") and each.file_size > limits.MAX_FILE_BYTES:
            raise Refused(f"The export is too large. {each.filename} is over the limit of 64 MB.")


def _read(archive: zipfile.ZipFile) -> Export:
    names = set(archive.namelist())
    if not {LOG_FILE, "records/athlete.jsonl"} <= names:
        raise Refused("This is not the ZIP of export_account. For other files, use import_files.")
    if has_manifest := manifest.NAME in names:
        _check_manifest(archive.read(manifest.NAME), names)
    entries, head = _log(archive)
    paths = map(PurePosixPath, sorted(names))
    found = {p.stem: _rows(archive, str(p)) for p in paths if p.match("records/*.jsonl")}
    warnings = data_folder.add_to(found, archive)
    earlier.upgrade(found, has_manifest=has_manifest)
    if unknown := found.keys() - tables.owned().keys() - {"agentlogentry"}:
        raise FromLaterRelease(f"it has records of a kind that is unknown here, {min(unknown)}")
    return Export(found, entries, head, has_manifest, warnings)


def _check_manifest(text: bytes, names: set[str]) -> None:
    try:
        said = manifest.Manifest.model_validate_json(text)
    except ValidationError:
        raise Damaged(f"{manifest.NAME} cannot be read") from None
    if unknown := set(said.migrations) - manifest.known_migrations():
        raise FromLaterRelease(f"its database had the migration {'.'.join(min(unknown))}")
    if lost := set(said.files) - names:
        raise Damaged(f"{min(lost)} is missing")


def _log(archive: zipfile.ZipFile) -> tuple[list[Entry], str]:
    entries: list[Entry] = []
    try:
        result = verify_export.check(zipfile.Path(archive, LOG_FILE), entries.append)
    except verify_export.Unreadable as problem:
        raise Refused(f"The export’s log cannot be checked: {problem}.") from None
    if result.fault:
        raise Refused(f"The export’s log does not verify: {result.fault}.")
    if len({entry.chain_id for entry in entries}) != 1:
        raise Damaged("its log is empty, or is made of several")
    return entries, result.head


def _rows(archive: zipfile.ZipFile, name: str) -> list[Row]:
    rows: dict[int, Row] = {}
    for number, line in enumerate(archive.read(name).splitlines(), 1):
        try:
            row = from_json(line, allow_inf_nan=False)
        except ValueError:
            row = None
        if not isinstance(row, dict) or type(row.get("id")) is not int or row["id"] in rows:
            raise Damaged(f"line {number} of {name} is not a record with an id of its own")
        rows[row["id"]] = row
    return list(rows.values())
