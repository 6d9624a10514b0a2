"""Finding every file in what was handed in, through gzip and nested archives, and reading it."""

import datetime as dt
import gzip
import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO, cast
from zipfile import ZipFile

from training.files import limits, zips
from training.files.limits import Allowance, MeteredStream, PastLimit
from training.metrics.thresholds import Thresholds
from training.readers.fit import is_fit, read_fit
from training.readers.plans.options import NO_OPTIONS, PlanOptions
from training.readers.records import FileContents, UnreadableFile, UnrecognisedFile
from training.readers.workout_formats import workout_format
from training.readers.xml import read_xml
from training.readers.xml.text import is_xml

logger = logging.getLogger(__name__)

HEAD_BYTES = 64 * 1024
GZIP_SIGNATURE = b"\x1f\x8b"
CUT_SHORT = "The compressed file is cut short. Download it again."


@dataclass(frozen=True)
class Found:
    """One file, with either what it holds or why it could not be read."""

    name: str
    contents: list[FileContents] = field(default_factory=list)
    error: UnreadableFile | None = None
    in_archive: bool = False


@dataclass(frozen=True)
class Span:
    """The part of the progress bar that one file stands for."""

    start: float = 0
    end: float = 1

    def at(self, done: float, total: float) -> float:
        return self.start + (self.end - self.start) * min(done / total if total else 1, 1)

    def part(self, before: float, size: float, total: float) -> "Span":
        return Span(self.at(before, total), self.at(before + size, total))


class Walker:
    """Files come in the same order every time, so a resumed import can `skip` those it has.

    A workout's watts, paces and heart rates are measured against `thresholds`.
    """

    def __init__(
        self,
        today: dt.date,
        on_progress: Callable[[float], None] = lambda _: None,
        skip: int = 0,
        thresholds: Thresholds = Thresholds(),  # noqa: B008
        options: PlanOptions = NO_OPTIONS,
    ) -> None:
        self.today, self.on_progress, self.skip = today, on_progress, skip
        self.thresholds, self.options = thresholds, options

    def walk(self, name: str, file: IO[bytes], span: Span) -> Iterator[Found | None]:
        """Yields None for each file that is skipped."""
        size = file.seek(0, os.SEEK_END)
        self.allowance = Allowance(size)
        try:
            file.seek(0)
            if file.read(4) in zips.SIGNATURES:
                yield from self._zip(name, file, span, depth=0)
            else:
                file.seek(0)
                yield from self._stream(name, file, size, span, depth=0)
        except UnreadableFile as problem:
            yield self.failure(name, problem)

    def failure(self, name: str, problem: UnreadableFile, depth: int = 0) -> Found | None:
        return None if self.skips() else Found(name, error=problem, in_archive=depth > 0)

    def _stream(
        self, name: str, raw: IO[bytes], size: int, span: Span, depth: int
    ) -> Iterator[Found | None]:
        stream = MeteredStream(raw, self.allowance, lambda n: self.on_progress(span.at(n, size)))
        for _ in range(limits.MAX_NESTING):
            if stream.peek(2) == GZIP_SIGNATURE:
                unzipped = gzip.GzipFile(fileobj=cast(IO[bytes], stream), mode="rb")
                stream = MeteredStream(cast(IO[bytes], unzipped), self.allowance)
        if stream.peek(4) in zips.SIGNATURES:
            stream.on_read = None
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(stream, copy, limits.CHUNK)
                yield from self._zip(name, copy, span, depth)
        else:
            yield self._read(name, stream, depth)

    def _zip(self, name: str, file: IO[bytes], span: Span, depth: int) -> Iterator[Found | None]:
        with zips.open_archive(file) as archive:
            if zips.is_workbook(archive):
                file.seek(0)
                yield self._read(name, MeteredStream(file, self.allowance), depth)
            elif depth >= limits.MAX_NESTING:
                raise UnreadableFile(f"Archives are read only {limits.MAX_NESTING} levels deep.")
            else:
                yield from self._members(name, archive, span, depth + 1)

    def _members(
        self, name: str, archive: ZipFile, span: Span, depth: int
    ) -> Iterator[Found | None]:
        members = zips.members(archive, self.allowance)
        done, total = 0, sum(member.compress_size for member in members)
        for member in members:
            path, part = f"{name}/{member.filename}", span.part(done, member.compress_size, total)
            done += member.compress_size
            try:
                with zips.open_member(archive, member) as raw:
                    yield from self._stream(path, raw, member.file_size, part, depth)
            except PastLimit:
                raise
            except UnreadableFile as problem:
                yield self.failure(path, problem, depth)

    def _read(self, name: str, stream: MeteredStream, depth: int) -> Found | None:
        if self.skips():
            return None
        try:
            return Found(name, self._contents(name, stream), in_archive=depth > 0)
        except UnreadableFile:
            raise
        except Exception as problem:
            # A fault in a reader must not cost the athlete the rest of their archive.
            logger.exception("A reader failed")
            raise UnreadableFile(
                f"Soigneur failed on this file ({type(problem).__name__}). Please report it."
            ) from None

    def _contents(self, name: str, stream: MeteredStream) -> list[FileContents]:
        head = stream.peek(HEAD_BYTES)
        if not head:
            raise UnreadableFile("The file is empty.")
        if "/workout-routes/" in name:
            raise UnrecognisedFile("Apple Health's routes name no sport, so they are not imported.")
        if fmt := workout_format(head, name):
            return self._workout(fmt, name, stream)
        if not is_fit(head) and is_xml(head):
            return [read_xml(cast(IO[bytes], stream))]

        data = stream.read(limits.MAX_FILE_BYTES + 1)
        if len(data) > limits.MAX_FILE_BYTES:
            # In an archive, something this large is a video or a year of pulse readings.
            refusal = UnreadableFile if is_fit(head) else UnrecognisedFile
            raise refusal(f"It is larger than the limit of {limits.MAX_FILE_BYTES >> 20} MB.")
        if is_fit(head):
            return [read_fit(data)]
        if stream.cut_short:
            raise UnreadableFile(CUT_SHORT)
        return self._document(name, head, data)

    # These two import their own readers, which take longer to load than a ride does to read.

    def _document(self, name: str, head: bytes, data: bytes) -> list[FileContents]:
        from training.readers import documents, workouts

        try:
            return documents.read_document(data, name=name, today=self.today, options=self.options)
        except UnrecognisedFile:
            if not workouts.is_workout_text(head, name):
                raise
        return [workouts.read_workout("text", data, name, self.thresholds)]

    def _workout(self, fmt: str, name: str, stream: MeteredStream) -> list[FileContents]:
        from training.readers import workouts

        data = stream.read(workouts.MAX_BYTES + 1)
        if stream.cut_short:
            raise UnreadableFile(CUT_SHORT)
        return [workouts.read_workout(fmt, data, name, self.thresholds)]

    def skips(self) -> bool:
        """Whether the next file is one that an earlier attempt stored."""
        skipping, self.skip = self.skip > 0, max(0, self.skip - 1)
        return skipping
