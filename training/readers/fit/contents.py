"""From a whole file to its activities and warnings, or to a refusal."""

from training.readers.fit import framing
from training.readers.fit.activities import build_activity
from training.readers.fit.beats import Beats, rr_intervals, stored_beats, with_beats
from training.readers.fit.clock import LONGEST_ACTIVITY_S
from training.readers.fit.pauses import read_pauses
from training.readers.fit.profile import FileId, Hrv
from training.readers.fit.sessions import MAX_SESSIONS, Leg, borne_out, read_summaries, share_out
from training.readers.fit.sports import TRANSITION, sport_without_session
from training.readers.fit.tables import Messages
from training.readers.fit.track import read_track
from training.readers.records import FileContents, UnreadableFile

MAX_BYTES = 64 * 1024 * 1024

NO_DATE = "The device's clock was not set, so this activity has no calendar date."
NO_SUMMARY = "The device wrote no summary, so time and distance were worked out from the samples."
CLOCK_JUMPED = "The device's clock jumped during the activity. The jump is not counted as time."

_OTHER_FILE_TYPES = {
    1: "a description of a device",
    2: "a device's settings",
    3: "a device's sport settings",
    5: "a planned workout",
    6: "a course to follow",
    7: "a training schedule",
    9: "weight readings",
    10: "a device's lifetime totals",
    11: "goals",
    14: "blood pressure readings",
    15: "all-day monitoring",
    28: "all-day monitoring",
    32: "all-day monitoring",
    34: "a segment",
    35: "a list of segments",
    49: "sleep tracking",
}


def read_fit(data: bytes) -> FileContents:
    """One record for each session. Raises UnreadableFile, and nothing else, if there is none."""
    if not framing.is_fit(data):
        raise UnreadableFile("This is not a FIT file.")
    if len(data) > MAX_BYTES:
        raise UnreadableFile("This FIT file is far larger than any one activity.")
    parts = framing.split(data)
    messages = [Messages(data, part) for part in parts]
    beats = stored_beats(messages)
    contents = FileContents("fit", warnings=[part.fault for part in parts if part.fault])
    for part, its_messages in zip(parts, messages, strict=True):
        if len(contents.activities) >= MAX_SESSIONS:
            contents.warnings.append(framing.TOO_LARGE)
            break
        if not _other_contents(its_messages):
            _add_activities(contents, its_messages, beats, damaged=part.fault is not None)
    if not contents.activities:
        raise UnreadableFile(_refusal(parts[0], messages[0]))
    contents.warnings = list(dict.fromkeys(contents.warnings))
    return contents


def _other_contents(messages: Messages) -> str | None:
    """What the file holds instead of an activity. A course has records too, so ask its type."""
    file_id = messages.table(FileId.MESSAGE)
    return _OTHER_FILE_TYPES.get(file_id.value(0, FileId.TYPE) or 0) if len(file_id) else None


def _refusal(part: framing.Part, messages: Messages) -> str:
    if other := _other_contents(messages):
        return f"This FIT file holds {other}, not a recorded activity."
    if part.fault:
        return "This FIT file is damaged or cut short, and no activity could be read from it."
    return "This FIT file holds no recorded activity."


def _add_activities(
    contents: FileContents, messages: Messages, beats: Beats | None, *, damaged: bool
) -> None:
    track = read_track(messages)
    if len(track) and track.time[-1] - track.time[0] > LONGEST_ACTIVITY_S:
        track = track[track.time - track.time[0] <= LONGEST_ACTIVITY_S]
        contents.warnings.append(framing.TOO_LARGE)
    if beats:
        track = with_beats(track, beats)
    summaries = read_summaries(messages)
    if damaged and len(track):
        legs = [leg for leg in share_out(borne_out(summaries, track), track) if len(leg.track)]
    else:
        legs = share_out(summaries, track)
    if legs:
        _add_legs(contents, messages, legs)


def _add_legs(contents: FileContents, messages: Messages, legs: list[Leg]) -> None:
    pauses, hrv = read_pauses(messages), messages.table(Hrv.MESSAGE)
    for summary, track in legs:
        sport = summary.sport or sport_without_session(messages, track)
        if sport == TRANSITION:
            continue
        extent = (0, len(hrv.data))
        if len(legs) > 1 and len(track):
            extent = (track.positions[0], track.positions[-1])
        rr = rr_intervals(hrv, *extent) if len(track) else None
        activity = build_activity(summary, track, sport, pauses, rr)
        if activity.moving_s is None:
            continue
        contents.activities.append(activity)
        faults = {
            NO_SUMMARY: summary.position is None,
            CLOCK_JUMPED: track.clock_jumped,
            NO_DATE: activity.start is None,
        }
        contents.warnings += [warning for warning, applies in faults.items() if applies]
