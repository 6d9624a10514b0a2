"""Parses a document into flat elements, one at a time, without building a tree."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.parsers import expat

from training.readers.records import UnreadableFile
from training.readers.xml.text import LONGEST_VALUE, local_name

# These bound the work that a forged file can ask for. A day's riding is about 60 MB of TCX.
MAX_BYTES = 256 * 1024 * 1024
MAX_TAGS = 16_000_000
MAX_DEPTH = 100
MAX_NAMES = 2_000
_LONGEST_FIELD = 1_000

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Element(NamedTuple):
    name: str
    # Its attributes and the text of what it contains, by local name. The first of a name wins.
    fields: dict[str, str]
    closed: bool = True


class Elements:
    """The elements with these local names, each as it closes. None shares its fields.

    At a fault, those still open follow with what they held so far, and `damaged` is set.
    """

    def __init__(self, pieces: Iterable[str], names: Iterable[str]) -> None:
        self.damaged = False
        self._pieces, self._names = pieces, frozenset(names)
        self._path: list[str] = []
        self._open = [Element("", {})]
        self._closed: list[Element] = []
        self._text: list[str] = []
        self._local_name = lru_cache(MAX_NAMES)(local_name)

    def __iter__(self) -> Iterator[Element]:
        try:
            yield from self._parse()
        except expat.ExpatError:
            self.damaged = True
        yield from self._closed
        for element in reversed(self._open[1:]):
            yield element._replace(closed=False)

    def _parse(self) -> Iterator[Element]:
        names: dict[str, str] = {}
        # With no namespace separator, a prefix is part of a name and needs no declaration.
        parser = expat.ParserCreate("utf-8", intern=names)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        size = tags = 0
        for data in map(_well_formed, self._pieces):
            size, tags = size + len(data), tags + data.count(b"<")
            if size > MAX_BYTES or tags > MAX_TAGS:
                raise UnreadableFile(
                    f"The file is beyond the limit of {MAX_BYTES >> 20} MB or {MAX_TAGS:,} tags."
                )
            parser.Parse(data)
            unparsed = size - parser.CurrentByteIndex
            if len(names) > MAX_NAMES or unparsed > 2 * LONGEST_VALUE:
                raise _not_a_recording()
            yield from self._closed
            self._closed.clear()
            del self._text[10:]
        parser.Parse(b"", True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = self._local_name(tag)
        self._path.append(name)
        self._text.clear()
        if len(self._path) > MAX_DEPTH:
            raise _not_a_recording()
        if name in self._names:
            fields = {self._local_name(key): _field(text) for key, text in attributes.items()}
            self._open.append(Element(name, fields))

    def _end(self, tag: str) -> None:
        name = self._path.pop()
        if name in self._names:
            self._closed.append(self._open.pop())
        elif text := "".join(self._text).strip():
            # TCX wraps each heart rate in a <Value>, which only its parent names.
            key = self._path[-1] if name == "value" else name
            self._open[-1].fields.setdefault(key, _field(text))
        self._text.clear()


def _well_formed(text: str) -> bytes:
    """Hides references from the parser, which would stop at "Fish & chips" or "&nbsp;"."""
    return _FORBIDDEN.sub("", text).replace("&", "&amp;").encode(errors="replace")


def _field(text: str) -> str:
    return html.unescape(text[:_LONGEST_FIELD])


def _not_a_recording() -> UnreadableFile:
    return UnreadableFile("This XML file is damaged: its structure is not that of a recording.")
