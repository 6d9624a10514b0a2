"""Reads TCX, GPX and Apple Health files from a stream, in bounded memory."""

from training.readers.xml.contents import read_xml
from training.readers.xml.text import is_xml

__all__ = ["is_xml", "read_xml"]
