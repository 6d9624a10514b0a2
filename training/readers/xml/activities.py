"""Turns the points and claims of a TCX activity or a GPX track into a record."""

from dataclasses import replace

from training.readers.offsets import is_virtual
from training.readers.recordings.activities import CLOCK_JUMPED, NO_DATE, Summary, build_activity
from training.readers.records import ActivityRecord, FileContents, UnreadableFile
from training.readers.xml.elements import Elements
from training.readers.xml.motion import with_motion
from training.readers.xml.points import Points
from training.readers.xml.sports import sport_of
from training.readers.xml.text import CUT_SHORT

MAX_ACTIVITIES = 5_000
_LONGEST_NAME = 200


def build(points: Points, summary: Summary, *, label: str, title: str) -> ActivityRecord:
    track, moving_s = with_motion(points.track())
    summary = replace(summary, timer_s=summary.timer_s or moving_s)
    name = " ".join(title.partition("\n")[0].split())[:_LONGEST_NAME]
    activity = build_activity(summary, track, sport_of(label, name, track), active=track)
    if track.clock_jumped:
        points.warnings[CLOCK_JUMPED] = None
    if activity.start is None:
        points.warnings[NO_DATE] = None
    return replace(
        activity,
        name=name,
        utc_offset_minutes=points.utc_offset_minutes,
        is_virtual=is_virtual(label),
    )


def keep(contents: FileContents, activity: ActivityRecord, points: Points) -> None:
    if len(contents.activities) >= MAX_ACTIVITIES:
        raise UnreadableFile(f"The file has more than the limit of {MAX_ACTIVITIES:,} activities.")
    contents.activities.append(activity)
    contents.warnings += points.warnings


def finished(contents: FileContents, elements: Elements, if_empty: UnreadableFile) -> FileContents:
    if contents.activities:
        contents.warnings += [CUT_SHORT] if elements.damaged else []
        return contents
    fault = "is damaged or cut short, and no activity could be read from it"
    damaged = UnreadableFile(f"This {contents.source.upper()} file {fault}.")
    raise damaged if elements.damaged else if_empty
