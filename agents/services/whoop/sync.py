"""WHOOP's recovery and sleep, as daily values."""

import datetime as dt
from collections.abc import Iterator

from agents.services import wearables
from agents.services.nights import Night, Value
from agents.services.wearables import Fetched, NotAllowed, Page, Poll, Record
from agents.services.whoop.replies import Cycle, Recovery, Sleep
from agents.services.whoop.sign_in import API, PROVIDER
from athletes.clients import http
from athletes.clients.errors import Rejected

# Lists are bounded in UTC and by when a sleep began, but a night is dated by its local end.
PADDING = dt.timedelta(2)
PAGE_SIZE = 25
RECOVERY_MEASURES = ("readiness", "hrv", "resting_hr")
# While WHOOP scores a night again, what it said before stands.
PENDING = "PENDING_SCORE"


def fetch(poll: Poll) -> Iterator[Night]:
    allowed = set(poll.connection.scopes)
    if "read:sleep" not in allowed and not {"read:recovery", "read:cycles"} <= allowed:
        raise Rejected("WHOOP was not given permission to share your sleep.")
    sleeps = _list(poll, "activity/sleep", Page[Sleep]) if "read:sleep" in allowed else []
    # Shortest first, so that the longest of a day is the one that stays.
    sleeps.sort(key=lambda each: each.record.end - each.record.start)
    main = {each.record.day: each for each in sleeps if not each.record.nap}
    found = {day: Night(day, _slept(sleep), request) for day, (sleep, request) in main.items()}
    yield from poll.nights(found, ("sleep_hours",))
    naps = (sleep for sleep, _ in sleeps if sleep.nap)
    yield from poll.naps(
        [(n.day, 3600 * n.score.stage_summary.hours_asleep) for n in naps if n.score]
    )

    if "read:recovery" in allowed:
        days = {sleep.id: day for day, (sleep, _) in main.items()}
        yield from poll.nights(_recoveries(poll, days), RECOVERY_MEASURES)


def _recoveries(poll: Poll, days_by_sleep: dict[str, dt.date]) -> dict[dt.date, Night]:
    """A recovery has no date of its own."""
    days_by_cycle = {}
    if "read:sleep" not in poll.connection.scopes:
        cycles = _list(poll, "cycle", Page[Cycle])
        days_by_cycle = {cycle.id: cycle.day for cycle, _ in cycles}
    return {
        day: Night(day, _recovered(recovery), request_id)
        for recovery, request_id in _list(poll, "recovery", Page[Recovery])
        if (day := days_by_sleep.get(recovery.sleep_id) or days_by_cycle.get(recovery.cycle_id))
    }


def _slept(sleep: Sleep) -> dict[str, Value]:
    if sleep.score_state == PENDING:
        return {}
    return {"sleep_hours": sleep.score.stage_summary.hours_asleep if sleep.score else None}


def _recovered(recovery: Recovery) -> dict[str, Value]:
    if recovery.score_state == PENDING:
        return {}
    if not (score := recovery.score):
        return dict.fromkeys(RECOVERY_MEASURES)
    return {
        # While WHOOP calibrates, its score is a guess. Its measurements are not.
        "readiness": None if score.user_calibrating else score.recovery_score,
        "hrv": score.hrv_rmssd_milli and round(score.hrv_rmssd_milli, 1),
        "resting_hr": score.resting_heart_rate,
    }


def _list(poll: Poll, path: str, shape: type[Page[Record]]) -> list[Fetched[Record]]:
    start, end = (f"{day}T00:00:00.000Z" for day in (poll.first - PADDING, poll.last + PADDING))
    query = {"start": start, "end": end, "limit": PAGE_SIZE}
    try:
        return wearables.read_pages(poll, f"{API}/{path}", query, "nextToken", shape)
    except NotAllowed as refusal:
        # WHOOP itself refuses only with 401.
        is_its_own = refusal.status == 401
        raise (PROVIDER.rejected() if is_its_own else http.blocked(PROVIDER.service)) from None
