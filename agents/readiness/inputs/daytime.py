"""Which of the values that change through the day a call may read."""

import datetime as dt

from agents.readiness.current import current_call
from agents.readiness.rules.signals import DAYTIME
from agents.readiness.rules.snapshot import Series
from athletes.models import Athlete

# Any earlier, they only repeat what the night's values said.
FROM = dt.time(12)


def is_read_at(athlete: Athlete, now: dt.datetime) -> bool:
    return FROM <= now.astimezone(athlete.zone).time() <= athlete.recheck_until


def to_go_by(
    athlete: Athlete, day: dt.date, latest: dict[str, Series], now: dt.datetime
) -> dict[str, Series]:
    """The latest values, or else those that the day's call has already read.

    Training raises stress and drains a battery, and neither is a reason against that training.
    Once they have eased the day, a calmer half hour does not put the session back.
    """
    if not latest or now < athlete.instant(day, FROM):
        return {}
    call = current_call(athlete, day)
    has_tipped = call and any(seen.key in DAYTIME for seen in call.decision.tipped)
    is_open = now <= athlete.instant(day, athlete.recheck_until) and not has_tipped
    if is_open and not athlete.activities.filter(date=day).exists():
        return latest
    read = call.receipt.snapshot.wellness if call else {}
    return {key: read[key] for key in latest if key in read}
