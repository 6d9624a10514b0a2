"""The public JSON of a workout that has no date, and of any workout's steps."""

from typing import Any

from training.library.steps import Session

Row = dict[str, Any]


def of_library_workout(key: str | None, name: str, kind: str, session: Session) -> Row:
    """One that is only read from a file has no key."""
    return {
        "key": key,
        "name": name,
        "sport": session.sport,
        "kind": kind,
        "minutes": session.minutes,
        "load": session.load,
        "steps": of_steps(session),
    }


def of_steps(session: Session | None) -> list[Row]:
    return [
        {
            "seconds": step.seconds,
            "low": None if step.by_feel else step.low,
            "high": None if step.by_feel else step.high,
        }
        for step in (session.steps if session else ())
    ]
