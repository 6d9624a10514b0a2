"""Checking an exported log, with no database and no key."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from agentlog import export_format, hashing
from agentlog.export_format import Ending, Entry, Line, Opening
from agentlog.links import Fault, Inspection

Shape = TypeVar("Shape", bound=Line)


class Unreadable(Exception):
    """The file is not a whole export. The message says where it stops being one."""


@dataclass(frozen=True)
class Result:
    entries: int
    head: str
    fault: Fault | None
    hashes: set[str]


def check(path: Path | zipfile.Path, keep: Callable[[Entry], None] = lambda _: None) -> Result:
    lines = _lines(path)
    _check_opening(next(lines, None))
    inspection = Inspection()
    hashes: set[str] = set()
    line_of: dict[int, int] = {}
    for number, text in lines:
        fields = _fields(number, text)
        if "head" in fields:
            ending = _parse(Ending, number, text)
            break
        entry = _parse(Entry, number, text)
        if entry.seq in line_of:
            raise Unreadable(f"lines {line_of[entry.seq]} and {number} both hold entry {entry.seq}")
        _follow(inspection, entry)
        keep(entry)
        hashes.add(entry.hash)
        line_of[entry.seq] = number
    else:
        raise Unreadable(f"it was cut short: it has {len(line_of)} entries, and no closing line")
    if extra := next(lines, None):
        raise Unreadable(f"line {extra[0]} comes after the closing line: it was moved or added")

    fault = inspection.first_fault(ending.entries, ending.head)
    if fault and fault.problem == "is missing" and fault.seq in line_of:
        fault = Fault(fault.seq, f"is out of order, on line {line_of[fault.seq]}")
    return Result(ending.entries, ending.head, fault, hashes)


def _lines(path: Path | zipfile.Path) -> Iterator[tuple[int, str]]:
    try:
        with path.open("rb") as raw:
            encoding = json.detect_encoding(cast(io.BufferedReader, raw).peek(4))
            for number, text in enumerate(io.TextIOWrapper(raw, encoding, "replace"), 1):
                if text.strip():
                    yield number, text
    except OSError as problem:
        raise Unreadable(f"it cannot be read ({problem.strerror})") from None


def _check_opening(first: tuple[int, str] | None) -> None:
    if first is None:
        raise Unreadable("it is empty")
    if export_format.NAME not in first[1]:
        raise Unreadable(
            "it does not open as a JSON Lines export does. A CSV export cannot be checked, nor "
            "can a file that was packed, sorted or reformatted: use the .jsonl as it was saved"
        )
    version = _fields(*first).get("version")
    if version != export_format.VERSION:
        raise Unreadable(f"its format version is {version!r}, which this Soigneur does not know")
    if _parse(Opening, *first).format != export_format.NAME:
        raise Unreadable(f"line {first[0]} was edited: it names another format")


def _fields(number: int, text: str) -> dict[str, Any]:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        cause = "edited or reformatted" if text.endswith("\n") else "cut short or reformatted"
        raise Unreadable(f"line {number} is not one whole JSON object: the file was {cause}")
    return fields


def _parse(shape: type[Shape], number: int, text: str) -> Shape:
    try:
        return shape.model_validate_json(text)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        detail = ": ".join(map(str, [*error["loc"], error["msg"].lower()]))
        raise Unreadable(f"line {number} was edited ({detail})") from None


def _follow(inspection: Inspection, entry: Entry) -> None:
    if entry.content is None:
        inspection.follow(entry, None, altered=False)
    else:
        plaintext = entry.content.encode()
        altered = hashing.content_digest(entry.salt or "", plaintext) != entry.digest
        inspection.follow(entry, None if altered else plaintext, altered=altered)
