"""What the device's clock showed, against UTC."""

import datetime as dt

from training.readers.fit.profile import TIMESTAMP, Activity, FileId, Session
from training.readers.fit.tables import Messages
from training.readers.offsets import believable_offset
from training.readers.recordings.clock import FIRST_CALENDAR_TIME


def utc_offset_minutes(messages: Messages) -> int | None:
    """Zwift writes 0 for the local time, and older devices write none."""
    activity, file_id = messages.table(Activity.MESSAGE), messages.table(FileId.MESSAGE)
    if not len(activity):
        return None
    utc, local = activity.value(0, TIMESTAMP), activity.value(0, Activity.LOCAL_TIMESTAMP)
    if not utc or not local or utc < FIRST_CALENDAR_TIME:
        return None
    # A COROS watch may write UTC there, wherever it is.
    if local == utc and len(file_id) and file_id.value(0, FileId.MANUFACTURER) == FileId.COROS:
        return None
    return believable_offset(dt.timedelta(seconds=local - utc))


def is_virtual(messages: Messages) -> bool:
    sessions = messages.table(Session.MESSAGE)
    return bool(len(sessions)) and sessions.value(0, Session.SUB_SPORT) == Session.VIRTUAL
