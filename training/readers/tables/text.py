"""From bytes to text, whichever program saved them."""

import codecs
import itertools
import re

import charset_normalizer

from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.tables.report import Report

MAX_MEGABYTES = 32
SAMPLE = 4096
# Enough to hold any header, so that a large file can be told apart without being decoded.
OPENING_BYTES = 128 * 1024

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
LATIN_ENCODINGS = ["cp1252", "cp1250", "mac_roman"]
OTHER_ENCODINGS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "cp950"]
PUNCTUATION = "’´–—…”“»®™°\xa0"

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
    encoding = _unicode_encoding(data) or _legacy_encoding(data, report)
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


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the NUL that goes with each digit and Latin letter.
    even, odd = data[0:SAMPLE:2], data[1:SAMPLE:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8" if data.startswith(codecs.BOM_UTF8) or _is_mostly_utf8(data) else None


def _is_mostly_utf8(data: bytes) -> bool:
    """A few damaged bytes should not garble every other accent in the file."""
    text = data.decode("utf-8", "ignore")
    damaged = len(data) - len(text.encode())
    accented = len(text) - len(text.encode("ascii", "ignore"))
    return accented >= 2 * damaged


def _legacy_encoding(data: bytes, report: Report) -> str:
    # Digits and delimiters say nothing about the encoding, and would drown what does.
    first = re.search(rb"[\x80-\xff]", data)
    start = max(first.start() - 20, 0) if first else 0
    words = re.findall(rb"[@-~\x80-\xff]+", data[start : start + 16 * SAMPLE])
    sample = b" ".join(word for word in words if not word.isascii())[:SAMPLE]
    if len(re.findall(rb"[\x80-\xff]{3}", sample)) * 12 > len(sample):
        encoding = _other_encoding(sample)
        report.warn(f"The file was read as {encoding}. If names look wrong, save it as UTF-8.")
        return encoding
    # Statistics are unreliable on a handful of accents, so the commonest encoding wins a tie.
    return min(LATIN_ENCODINGS, key=lambda name: _oddities(sample.decode(name, "replace")))


def _other_encoding(sample: bytes) -> str:
    # A little Japanese also decodes as Korean, but kana are unmistakable.
    if len(re.findall("[ぁ-ヶ]", sample.decode("cp932", "ignore"))) * 8 > len(sample):
        return "cp932"
    guess = charset_normalizer.from_bytes(sample, cp_isolation=OTHER_ENCODINGS).best()
    return guess.encoding if guess else LATIN_ENCODINGS[0]


def _oddities(text: str) -> int:
    """Counts what a wrong encoding leaves inside words, as in "CafŽ" or "Bia³y"."""
    after_lower_case = (char for before, char in itertools.pairwise(text) if before.islower())
    return text.count("\ufffd") + sum(
        not (char.isascii() or char.islower() or char in PUNCTUATION) for char in after_lower_case
    )
