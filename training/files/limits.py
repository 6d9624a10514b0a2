"""How much one file or archive may ask of us. Each limit is far above what real exports need."""

import zlib
from collections.abc import Callable
from typing import IO
from zipfile import BadZipFile

from training.readers.records import UnreadableFile

MB = 1024 * 1024
# For a file that is read whole. XML is streamed, so only the expansion limits apply to it.
MAX_FILE_BYTES = 64 * MB
MAX_MEMBERS = 250_000
MAX_NESTING = 3
# Real exports expand up to about 50 times, and a bomb about 1,000 times at each level.
MAX_EXPANSION = 500
ALWAYS_ALLOWED_BYTES = 256 * MB
MAX_EXPANDED_BYTES = 50 * 1024 * MB
CHUNK = MB

DAMAGE = (BadZipFile, zlib.error, OSError, ValueError)


class PastLimit(UnreadableFile):
    """The rest of the archive is not read either."""


class Allowance:
    """What is left of one file's limits, shared by everything inside it."""

    def __init__(self, size: int) -> None:
        self.bytes = min(max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * size), MAX_EXPANDED_BYTES)
        self.members = MAX_MEMBERS

    def check_bytes(self, count: int) -> None:
        if count > self.bytes:
            raise PastLimit(
                f"It expands to more than {MAX_EXPANSION} times its size, or to more than "
                f"{MAX_EXPANDED_BYTES // 1024 // MB} GB, which no real export does."
            )

    def spend_members(self, count: int) -> None:
        self.members -= count
        if self.members < 0:
            raise PastLimit(f"It holds more than the limit of {MAX_MEMBERS:,} files.")


class MeteredStream:
    """Reads within an allowance, and turns damage into an error that an athlete can read."""

    def __init__(
        self, raw: IO[bytes], allowance: Allowance, on_read: Callable[[int], None] | None = None
    ) -> None:
        self.raw, self.allowance, self.on_read = raw, allowance, on_read
        self.count = 0
        self.cut_short = False
        self._ahead = b""

    def peek(self, size: int) -> bytes:
        self._ahead = self.read(size) + self._ahead
        return self._ahead[:size]

    def read(self, size: int = CHUNK) -> bytes:
        parts, self._ahead = [self._ahead[:size]], self._ahead[size:]
        wanted = size - len(parts[0])
        while wanted and (part := self._read_raw(min(wanted, CHUNK))):
            parts.append(part)
            wanted -= len(part)
        return b"".join(parts)

    def _read_raw(self, size: int) -> bytes:
        if self.cut_short:
            return b""
        try:
            # read1 hands over what it has decompressed before it meets the end of a cut file.
            data: bytes = getattr(self.raw, "read1", self.raw.read)(size)
        except EOFError:
            self.cut_short = True
            return b""
        except DAMAGE as problem:
            raise UnreadableFile(f"The file is damaged and cannot be read ({problem}).") from None
        self.allowance.check_bytes(len(data))
        self.allowance.bytes -= len(data)
        self.count += len(data)
        if self.on_read:
            self.on_read(self.count)
        return data
