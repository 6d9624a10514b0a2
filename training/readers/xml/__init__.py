"""Reads TCX, GPX and Apple Health files from a stream, in bounded memory."""

from typing import IO

from training.readers.records import FileContents, UnrecognisedFile
from training.readers.xml.apple.export import read_apple_health
from training.readers.xml.gpx import read_gpx
from training.readers.xml.tcx import read_tcx
from training.readers.xml.text import open_document

_READERS = {"trainingcenterdatabase": read_tcx, "gpx": read_gpx, "healthdata": read_apple_health}


def read_xml(stream: IO[bytes]) -> FileContents:
    """Raises UnreadableFile, and whatever the stream itself raises, but nothing else."""
    root, text = open_document(stream)
    if root not in _READERS:
        raise UnrecognisedFile("This XML file is not TCX, GPX or an Apple Health export.")
    contents = _READERS[root](text)
    contents.warnings = list(dict.fromkeys(contents.warnings))
    return contents
