"""Paths from the command line, as files to read."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from agents.actions.imports import File
from agents.management.base import printable
from training.readers.files import MAX_FILE_BYTES
from training.readers.records import UnreadableFile


def load(name: str) -> bytes:
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except IsADirectoryError:
        raise UnreadableFile("This is a folder, with no file to read.") from None
    except OSError as problem:
        raise UnreadableFile(f"Cannot open the file: {problem.strerror}.") from None


def expand(names: Iterable[str]) -> Iterator[File]:
    """A folder stands for the files in and below it, hidden ones aside."""
    for name in names:
        for path in _inside(Path(name)) or [name]:
            yield printable(path), partial(load, path)


def _inside(folder: Path) -> list[str]:
    try:
        files = sorted(path for path in folder.rglob("*") if path.is_file())
    except OSError:
        return []
    return [
        str(path)
        for path in files
        if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
