"""From a whole file to its activities and warnings, or to a refusal."""

from dataclasses import replace

from training.readers.fit import framing, local_time
from training.readers.fit.beats import Beats, rr_intervals, stored_beats, with_beats
from training.readers.fit.pauses import read_pauses, while_running
from training.readers.fit.profile import FileId, Hrv
from training.readers.fit.sessions import MAX_SESSIONS, Leg, borne_out, read_summaries, share_out
from training.readers.fit.sports import sport_without_session
from training.readers.fit.tables import Messages
from training.readers.fit.track import read_track
from training.readers.recordings.activities import CLOCK_JUMPED, NO_DATE, build_activity
from training.readers.records import FileContents, UnreadableFile, UnrecognisedFile

MAX_BYTES = 64 * 1024 * 1024

NO_SUMMARY = "The device wrote no summary, so time and distance were worked out from the samples."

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
    44: "a device's fitness estimates",
    49: "sleep tracking",
    68: "overnight HRV readings",
}


def read_fit(data: bytes) -> FileContents:
    """One record for each session. Raises UnreadableFile, and nothing else, if there is none."""
    if not framing.is_fit(data):
        raise UnreadableFile("This is not a FIT file.")
    if len(data) > MAX_BYTES:
        raise UnreadableFile("This FIT file is far larger than any one activity.")
    _refuse_by_opening(data)
    parts = framing.split(data)
    messages = [Messages(data, part) for part in parts]
    beats = stored_beats(messages)
    contents = FileContents("fit", warnings=[part.fault for part in parts if part.fault])
    for part, its_messages in zip(parts, messages, strict=True):
        if len(contents.activities) >= MAX_SESSIONS:
            contents.warnings.append(framing.TOO_LARGE)
            break
        if _file_type(its_messages) not in _OTHER_FILE_TYPES:
            _add_activities(contents, its_messages, beats, damaged=part.fault is not None)
    if not contents.activities:
        raise _refusal(parts[0], messages[0])
    contents.warnings = list(dict.fromkeys(contents.warnings))
    return contents


def _refuse_by_opening(data: bytes) -> None:
    """Spares decoding the monitoring files, of which an account archive holds thousands."""
    opening = framing.opening(data)
    if opening and (file_type := _file_type(Messages(data, opening))) in _OTHER_FILE_TYPES:
        raise _not_an_activity(file_type)


def _file_type(messages: Messages) -> int:
    """A course has records too, so only the type tells. A file with none may be an activity."""
    file_id = messages.table(FileId.MESSAGE)
    return (file_id.value(0, FileId.TYPE) if len(file_id) else None) or FileId.ACTIVITY


def _not_an_activity(file_type: int) -> UnrecognisedFile:
    held = _OTHER_FILE_TYPES.get(file_type, "a device's own data")
    return UnrecognisedFile(f"This FIT file holds {held}, not a recorded activity.")


def _refusal(part: framing.Part, messages: Messages) -> UnreadableFile:
    if (file_type := _file_type(messages)) != FileId.ACTIVITY:
        return _not_an_activity(file_type)
    if part.fault:
        return UnreadableFile(
            "This FIT file is damaged or cut short, and no activity could be read from it."
        )
    return UnreadableFile("This FIT file holds no recorded activity.")


def _add_activities(
    contents: FileContents, messages: Messages, beats: Beats | None, *, damaged: bool
) -> None:
    track = read_track(messages)
    if track.is_too_long:
        track = track.beginning()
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
    offset, is_virtual = local_time.utc_offset_minutes(messages), local_time.is_virtual(messages)
    for summary, track in legs:
        sport = summary.sport or sport_without_session(messages, track)
        if sport == "transition":
            continue
        extent = (0, len(hrv.data))
        if len(legs) > 1 and len(track):
            extent = (track.positions[0], track.positions[-1])
        rr = rr_intervals(hrv, *extent) if len(track) else None
        active = while_running(track, pauses, summary.timer_s)
        activity = build_activity(summary, track, sport, active=active, rr=rr)
        if activity.moving_s is None:
            continue
        contents.activities.append(
            replace(activity, utc_offset_minutes=offset, is_virtual=is_virtual)
        )
        faults = {
            NO_SUMMARY: summary.position is None,
            CLOCK_JUMPED: track.clock_jumped,
            NO_DATE: activity.start is None,
        }
        contents.warnings += [warning for warning, applies in faults.items() if applies]
