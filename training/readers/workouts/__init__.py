"""Reads workouts for an athlete's own library: ZWO, ERG, MRC, FIT and the text form."""

from dataclasses import replace

from training.library import text
from training.library.written import MAX_NAME, UnreadableWorkout, Written, tidy
from training.metrics.thresholds import Thresholds
from training.readers.records import FileContents, UnreadableFile
from training.readers.tables.report import Report
from training.readers.tables.text import decode, opening
from training.readers.workout_formats import name_parts
from training.readers.workouts import course, fit, zwo

MAX_BYTES = 1024 * 1024


def is_workout_text(head: bytes, name: str) -> bool:
    return name_parts(name)[1] == "txt" and text.has_steps(opening(head))


def read_workout(fmt: str, data: bytes, name: str, thresholds: Thresholds) -> FileContents:
    """Watts, paces and heart rates are measured against `thresholds`. Raises UnreadableFile."""
    if len(data) > MAX_BYTES:
        raise UnreadableFile(f"A workout file can be {MAX_BYTES >> 20} MB at most.")
    (stem, extension), report = name_parts(name), Report()
    try:
        found = _read(fmt, data, extension, thresholds, report)
    except UnreadableWorkout as problem:
        raise UnreadableFile(str(problem)) from None
    for note in (note for each in found for note in each.notes):
        report.warn(note)
    named = [replace(each, name=each.name or tidy(stem, MAX_NAME) or "Workout") for each in found]
    return FileContents(fmt, written=named, warnings=report.warnings())


def _read(
    fmt: str, data: bytes, extension: str, thresholds: Thresholds, report: Report
) -> list[Written]:
    if fmt == "fit":
        return fit.read(data, thresholds)
    words = decode(data, report)
    if fmt == "zwo":
        return [zwo.read(words, thresholds)]
    if fmt == "erg":
        return [course.read(words, extension, thresholds)]
    return [text.read(words, thresholds=thresholds)]
