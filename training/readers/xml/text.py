"""From a stream of bytes to a document's text, from its root element on.

What precedes the root is never parsed. So a broken DTD does no harm, and no entity is defined.
"""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO

from training.readers.records import UnreadableFile

HEAD_BYTES = 64 * 1024
CHUNK_BYTES = 256 * 1024
LONGEST_VALUE = 4 * 1024 * 1024

CUT_SHORT = "The file is cut short or damaged. Everything before the fault was read."

_OPENING = re.compile(r"[\s\ufeff\0]*<(?:\?xml|!--|!doctype|[a-z_][\w.:-]*[\s/>])", re.IGNORECASE)
_COMMENT_OR_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<([A-Za-z_][\w.:-]*)[\s/>]", re.DOTALL)
_LEGACY_ENCODING = re.compile(
    rb"""encoding\s*=\s*["'](iso-8859-(?:[1-9]|1[35])|windows-125[0-8]|shift_jis|gbk|big5)["']""",
    re.IGNORECASE,
)


def is_xml(head: bytes) -> bool:
    return bool(_OPENING.match(head.decode(_encoding(head), "replace")))


def local_name(name: str) -> str:
    return name.rpartition(":")[2].lower()


def open_document(stream: IO[bytes]) -> tuple[str, Iterator[str]]:
    """The root's local name, and the text in pieces that never part a tag."""
    head = _read_head(stream)
    if not is_xml(head):
        raise UnreadableFile("This is not an XML file.")
    decoder = codecs.getincrementaldecoder(_encoding(head))("replace")
    text = decoder.decode(head)
    root = next((found for found in _COMMENT_OR_TAG.finditer(text) if found[1]), None)
    if root is None:
        raise UnreadableFile("This XML file is empty or cut short.")
    return local_name(root[1]), _pieces(text[root.start() :], stream, decoder)


def _read_head(stream: IO[bytes]) -> bytes:
    head = b""
    while len(head) < HEAD_BYTES and (chunk := stream.read(HEAD_BYTES - len(head))):
        head += chunk
    return head


def _encoding(head: bytes) -> str:
    """The bytes outrank the declaration, which an editor leaves as it was when it saves."""
    # JSON starts with an ASCII character too, so its test of marks and NULs suits XML.
    if (unicode := json.detect_encoding(head)) != "utf-8":
        return unicode
    declared = _LEGACY_ENCODING.search(head[:200])
    try:
        text = codecs.getincrementaldecoder("utf-8")().decode(head)
    except UnicodeDecodeError:
        return declared[1].decode() if declared else "cp1252"
    return declared[1].decode() if declared and text.isascii() else "utf-8"


def _pieces(text: str, stream: IO[bytes], decoder: codecs.IncrementalDecoder) -> Iterator[str]:
    while chunk := stream.read(CHUNK_BYTES):
        text += decoder.decode(chunk)
        last_tag = max(text.rfind("<"), 0)
        yield text[:last_tag]
        text = text[last_tag:]
        if len(text) > LONGEST_VALUE:
            raise UnreadableFile(
                f"This XML file is damaged: it runs for over {LONGEST_VALUE >> 20} MB with no tag."
            )
    yield text
