"""MRC and ERG: one text format, in percent of FTP or in watts."""

from collections.abc import Iterator

from training.library.steps import Session

# The format has no escapes, so a name must not look like a section, a key or a comment.
HARMLESS = str.maketrans("[]=;", "()-,")
CUE_SHOWN_S = 10


def write(name: str, session: Session, *, ftp: float | None) -> bytes:
    """ERG with an FTP, and MRC without."""
    name = name.translate(HARMLESS)
    lines = [
        "[COURSE HEADER]",
        "VERSION = 2",
        "UNITS = ENGLISH",
        f"DESCRIPTION = {name}",
        f"FILE NAME = {name}",
        *((f"FTP = {ftp:.0f}", "MINUTES WATTS") if ftp else ("MINUTES PERCENT",)),
        "[END COURSE HEADER]",
        "[COURSE DATA]",
        *_points(session, scale=ftp or 100),
        "[END COURSE DATA]",
        "[COURSE TEXT]",
        *_cues(session),
        "[END COURSE TEXT]",
    ]
    return "".join(f"{line}\r\n" for line in lines).encode()


def _points(session: Session, scale: float) -> Iterator[str]:
    """Readers join points with straight lines, so each step needs both of its ends."""
    elapsed = 0
    for step in session.steps:
        yield f"{elapsed / 60:.3f}\t{step.start * scale:.0f}"
        elapsed += step.seconds
        yield f"{elapsed / 60:.3f}\t{step.end * scale:.0f}"


def _cues(session: Session) -> Iterator[str]:
    elapsed = 0
    for step in session.steps:
        yield f"{elapsed}\t{step.label.translate(HARMLESS)}\t{min(CUE_SHOWN_S, step.seconds)}"
        elapsed += step.seconds
