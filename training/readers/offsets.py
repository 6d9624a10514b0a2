"""How far the clock was ahead of UTC where an activity was done, in minutes."""

import datetime as dt

WESTMOST, EASTMOST = -12 * 60, 14 * 60
_STEP_S = 15 * 60
# A device may read its two clocks a moment apart.
_LEEWAY_S = 60


def believable_offset(ahead: dt.timedelta | None) -> int | None:
    """None unless it is a whole number of quarter hours, within the range of time zones."""
    if ahead is None:
        return None
    seconds = _STEP_S * round(ahead.total_seconds() / _STEP_S)
    is_near = abs(ahead.total_seconds() - seconds) <= _LEEWAY_S
    return seconds // 60 if is_near and WESTMOST <= seconds // 60 <= EASTMOST else None


def is_virtual(sport_label: str) -> bool:
    """A service may take such an activity's time zone from the map of the game."""
    return "virtual" in sport_label.lower()
