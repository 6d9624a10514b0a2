"""From bytes to text, whichever program saved them."""

import re

import chardet

from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.tables.report import Report

MAX_MEGABYTES = 32
SAMPLE = 4096
# Enough to hold any header, so that a large file can be told apart without being decoded.
OPENING_BYTES = 128 * 1024

USUAL_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("windows-1252", "macroman"),
)
# A few names are little to tell these apart by, so the athlete is told which was used.
OTHER_ENCODINGS = ("cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030")

BINARY_FORMATS = {
    rb"PK\x03\x04|PK\x05\x06": "a workbook or a ZIP archive",
    rb"\xd0\xcf\x11\xe0": "an old or protected Excel workbook",
    rb"\x1f\x8b": "a gzip archive",
    rb"%PDF-": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp": "an image or a video",
    rb"[\x0c\x0e].{7}\.FIT": "a FIT file",
}
JSON_START = r'\{\s*["}]|\[\s*[\[{"\]]'
TEXT_FORMATS = {
    r"<[?!a-zA-Z]": "XML or HTML",
    r"\{\\rtf": "a rich text document",
    JSON_START: "JSON",
}


def decode(data: bytes, report: Report) -> str:
    """The file's text. Refuses one that is too large, or in a format known not to be text."""
    if len(data) > MAX_MEGABYTES * 1024 * 1024:
        raise UnreadableFile(f"The file is larger than {MAX_MEGABYTES} MB. Split it by year.")
    for signature, name in BINARY_FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            raise _not_a_table(name)
    encodings = USUAL_ENCODINGS + OTHER_ENCODINGS
    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1)
    encoding = found["encoding"] or "utf-8"
    if encoding.lower() not in USUAL_ENCODINGS:
        report.warn(f"The file was read as {encoding}. If names look wrong, save it as UTF-8.")
    # Old programs end a file with Ctrl-Z, and an interrupted write leaves NULs.
    return data.decode(encoding, "replace").lstrip("\ufeff").rstrip("\x00\x1a")


def opening(data: bytes) -> str:
    """The text with which a file of any size begins."""
    return decode(data[:OPENING_BYTES], Report())


def check_is_table(text: str) -> None:
    start = text.lstrip()[:SAMPLE]
    if not start:
        raise UnreadableFile("The file is empty.")
    for signature, name in TEXT_FORMATS.items():
        if re.match(signature, start):
            raise _not_a_table(name)
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", start)) > max(len(start) / 20, 4):
        raise _not_a_table("binary data")


def _not_a_table(name: str) -> UnrecognisedFile:
    return UnrecognisedFile(f"This is {name}, not a table. Save a table as CSV or xlsx.")
