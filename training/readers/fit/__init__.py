"""Reads FIT activity files: bytes, then messages, then columns, then activities."""

from training.readers.fit.contents import read_fit
from training.readers.fit.framing import is_fit
