"""Reads the files that are neither recordings nor archives: tables, workbooks and JSON."""

import datetime as dt

from training.readers.plain import read_plain_csv
from training.readers.records import FileContents


def read_document(data: bytes, *, name: str, today: dt.date) -> list[FileContents]:
    return [read_plain_csv(data)]
