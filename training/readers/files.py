"""Choosing a reader by what a file holds, never by its name."""

from training.readers.fit import is_fit, read_fit
from training.readers.plain import read_plain_csv
from training.readers.records import FileContents, UnreadableFile

MAX_FILE_BYTES = 64 * 1024 * 1024


def read_file(data: bytes) -> FileContents:
    """Callers pass at most one byte more than the limit, so a huge file is never loaded."""
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableFile(f"The file is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
    return read_fit(data) if is_fit(data) else read_plain_csv(data)
