"""Telling a workout file from any other, without loading what it takes to read one."""

import io
import re
from pathlib import PurePosixPath

from training.readers.fit import framing, is_fit
from training.readers.fit.profile import FileId
from training.readers.fit.tables import Messages
from training.readers.records import UnreadableFile
from training.readers.xml.text import is_xml, open_document

EXTENSION = re.compile(r"(?:\.(zwo|xml|erg|mrc|fit|txt))?(?:\.gz)?$", re.IGNORECASE)
COURSE_MARK = re.compile(rb"(?im)(?:^|\r)\W{0,20}\[ ?course (?:header|data) ?\]")


def workout_format(head: bytes, name: str) -> str | None:
    """By the file's first bytes. The text form has no mark, so see `workouts.is_workout_text`."""
    if is_fit(head):
        return "fit" if _is_fit_workout(head) else None
    if is_xml(head):
        return "zwo" if _is_zwo(head) else _promised(name)
    return "erg" if _is_course(head) else _promised(name)


def name_parts(name: str) -> tuple[str, str]:
    """The stem, and the extension if it is a workout's."""
    base = PurePosixPath(name.replace("\\", "/")).name
    found = EXTENSION.search(base)
    assert found
    return base[: found.start()], (found[1] or "").lower()


def _is_fit_workout(head: bytes) -> bool:
    file_id = Messages(head, framing.first_messages(head)).table(FileId.MESSAGE)
    return bool(len(file_id)) and file_id.value(0, FileId.TYPE) == FileId.WORKOUT


def _is_zwo(head: bytes) -> bool:
    try:
        return open_document(io.BytesIO(head))[0] == "workout_file"
    except UnreadableFile:
        return False


def _is_course(head: bytes) -> bool:
    # Without its NULs, UTF-16 reads as ASCII.
    return bool(COURSE_MARK.search(head.replace(b"\0", b"")))


def _promised(name: str) -> str | None:
    """Such a file is refused as a damaged workout, and not passed over as something else."""
    return {"zwo": "zwo", "erg": "erg", "mrc": "erg"}.get(name_parts(name)[1])
