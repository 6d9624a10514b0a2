"""A session as a file for a trainer app, a head unit or a watch."""

import re

from training.library.files import course, fit, zwo
from training.library.steps import Session
from training.metrics.thresholds import Thresholds
from training.sports import RUNNING, get_sport

# The key is also the file's extension.
FORMATS = {
    "zwo": "Zwift (ZWO)",
    "mrc": "Percent of FTP (MRC)",
    "erg": "Watts (ERG)",
    "fit": "Head unit or watch (FIT)",
}
# XML forbids most of these, a NUL ends a FIT string, and a line break ends a header.
SPACES_AND_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class NotExportable(Exception):
    """The session cannot be written in this format. The message says why, for the athlete."""


def available(session: Session, thresholds: Thresholds) -> list[str]:
    return [fmt for fmt in FORMATS if not _obstacle(fmt, session, thresholds)]


def workout_file(fmt: str, name: str, session: Session, thresholds: Thresholds) -> bytes:
    if obstacle := _obstacle(fmt, session, thresholds):
        raise NotExportable(obstacle)
    name = SPACES_AND_CONTROLS.sub(" ", name).strip() or "Workout"
    if fmt == "zwo":
        return zwo.write(name, session)
    if fmt == "fit":
        return fit.write(name, session.sport, session, thresholds)
    return course.write(name, session, ftp=thresholds.ftp if fmt == "erg" else None)


def _obstacle(fmt: str, session: Session, thresholds: Thresholds) -> str | None:
    if fmt not in FORMATS:
        return "A workout can be downloaded as ZWO, MRC, ERG or FIT."
    if not session.steps:
        return "This workout has no steps to download."
    is_ride = get_sport(session.sport).on == "wheels"
    if fmt == "zwo" and not is_ride and session.sport != RUNNING:
        return "ZWO files are for rides and runs. Download this workout as FIT."
    if fmt in ("mrc", "erg") and not is_ride:
        return f"{fmt.upper()} files are for rides. Download this workout as FIT."
    if fmt == "erg" and not thresholds.ftp:
        return "An ERG file is in watts, so it needs your FTP. Set one, or download MRC."
    return None
