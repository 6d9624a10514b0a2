"""TCX: one record for each activity, alone or as a leg of a multisport session."""

from collections.abc import Iterable
from dataclasses import replace

from training.readers.records import FileContents, UnreadableFile, UnrecognisedFile
from training.readers.xml import activities
from training.readers.xml.elements import Element, Elements
from training.readers.xml.laps import Laps
from training.readers.xml.points import Points

_PLANS = {"course": "a course to follow", "workout": "a planned workout"}
# The creator is listed only to keep the device's <Name> from the activity's.
_ELEMENTS = ("activity", "lap", "trackpoint", "transition", "creator", *_PLANS)


def read_tcx(text: Iterable[str]) -> FileContents:
    contents, elements = FileContents("tcx"), Elements(text, _ELEMENTS)
    points, laps, plan = Points(), Laps(), None
    for element in elements:
        if element.name == "trackpoint":
            points.add(element.fields)
        elif element.name == "lap":
            laps.add(element, points)
        elif element.name != "creator":
            if element.name == "activity":
                _add_activity(contents, element, laps, points)
            points, laps, plan = Points(), Laps(), _PLANS.get(element.name, plan)
    if plan and not contents.activities:
        raise UnrecognisedFile(f"This TCX file holds {plan}, not a recorded activity.")
    empty = UnreadableFile("This TCX file holds no recorded activity.")
    return activities.finished(contents, elements, empty)


def _add_activity(contents: FileContents, element: Element, laps: Laps, points: Points) -> None:
    fields, summary = element.fields, laps.summary(points)
    if not len(points) and not summary.timer_s:
        return
    if summary.start is None:
        summary = replace(summary, start=points.stamp(fields.get("id")))
    title = fields.get("name") or fields.get("notes", "")
    activity = activities.build(points, summary, label=fields.get("sport", ""), title=title)
    if activity.moving_s:
        activities.keep(contents, laps.with_averages(activity), points)
