"""Daily values. intervals.icu relays them from other services, and does not say from which."""

from agentlog.content import Origin
from agents.services import nights
from agents.services.intervals.client import Client
from agents.services.intervals.replies import Wellness
from athletes.models import Connection
from training.dates import WEEK
from training.readers.readiness import out_of_100
from training.readers.vendors.intervals import INJURED, RATING
from training.readers.vendors.measures import on_five_points

# A few bad days out of 100 look like good ones out of 10, until the days before them are seen.
SHOWS_THE_SCALE = 2 * WEEK


def fetch(connection: Connection, origin: Origin) -> None:
    if days := nights.days_to_fetch(connection, origin):
        first, last = days
        records, request_id = Client(connection, origin).wellness(first - SHOWS_THE_SCALE, last)
        scores = out_of_100({each.date: each.readiness for each in records if each.readiness})
        found = [
            nights.Night(each.date, _values(each, scores.get(each.date)), request_id)
            for each in records
            if each.date >= first
        ]
        nights.store(connection, found, origin)


def _values(record: Wellness, readiness: float | None) -> dict[str, nights.Value]:
    return {
        "hrv": record.hrv,
        "hrv_sdnn": record.hrv_sdnn,
        # A temporary value seems to be an earlier day's, carried forward.
        "resting_hr": None if record.resting_hr_is_temporary else record.resting_hr,
        "sleep_hours": record.sleep_s and round(record.sleep_s / 3600, 2),
        "readiness": readiness,
        "soreness": _rating(record.soreness),
        "fatigue": _rating(record.fatigue),
        "injured": record.injury == INJURED if record.injury else None,
    }


def _rating(value: float | None) -> int | None:
    scale = RATING.quantity
    return on_five_points(value, scale.low, scale.high) if value and scale.allows(value) else None
