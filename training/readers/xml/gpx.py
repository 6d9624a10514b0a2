"""GPX: one activity for each track that was recorded, and none for one that was drawn."""

from collections.abc import Iterable

from training.readers.recordings.activities import Summary
from training.readers.records import ActivityRecord, FileContents, UnreadableFile, UnrecognisedFile
from training.readers.xml import activities
from training.readers.xml.elements import Elements
from training.readers.xml.points import UNREADABLE_TIMES, Points

# Links and authors are listed only to keep their <type> and <name> from the track's.
_ELEMENTS = ("metadata", "trk", "trkseg", "trkpt", "link", "author")
_NO_TRACK = (
    "This GPX file has no timed track, so it is a route or is empty, not a recorded activity. "
    "Export an indoor activity as FIT or TCX."
)


def read_gpx(text: Iterable[str]) -> FileContents:
    contents, elements = FileContents("gpx"), Elements(text, _ELEMENTS)
    points, title, garbled = Points(), "", False
    for name, fields, _ in elements:
        if name == "trkpt":
            points.add(fields)
        elif name == "trkseg":
            points.segment += 1
        elif name == "metadata":
            title = fields.get("name", "")
        elif name == "trk":
            if activity := _recorded(points, fields.get("type", ""), fields.get("name", title)):
                activities.keep(contents, activity, points)
            garbled |= UNREADABLE_TIMES in points.warnings
            points = Points()
    if garbled and not contents.activities:
        raise UnreadableFile("This GPX file's times are not in the form 2025-03-01T09:00:00Z.")
    return activities.finished(contents, elements, UnrecognisedFile(_NO_TRACK))


def _recorded(points: Points, label: str, title: str) -> ActivityRecord | None:
    """Route planners write no times, or the same one throughout, or count them from 1970."""
    if len(points) < 2:
        return None
    activity = activities.build(points, Summary(), label=label, title=title)
    if (streams := activity.streams) is None or len(streams.time) < 2:
        return None
    has_sensors = streams.power is not None or streams.heart_rate is not None
    return activity if activity.start or has_sensors else None
