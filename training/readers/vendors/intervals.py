"""The activities and the wellness that intervals.icu exports."""

import datetime as dt

from training.readers.readiness import read_scores
from training.readers.tables.numbers import Quantity
from training.readers.vendors.activities import Activities, activities, with_offsets
from training.readers.vendors.days import Days, wellness
from training.readers.vendors.layouts import Layout
from training.readers.vendors.measures import READINESS, Measure, on_five_points, sleep_in
from training.readers.vendors.sheet import Sheet

ACTIVITIES = {
    "date": "start_date_local",
    "utc": "start_date",
    "sport": "type",
    "name": "name",
    "moving": "moving_time",
    "elapsed": "elapsed_time",
    "metres": "distance",
    "load": "icu_training_load",
    "rpe": "icu_rpe",
    "power": "icu_average_watts",
    "np": "icu_normalized_watts | icu_weighted_avg_watts",
    "hr": "average_heartrate",
}
WELLNESS = {
    "date": "date | id",
    "hrv": "hrv",
    "hrv_sdnn": "hrvSDNN",
    "resting_hr": "restingHR",
    "sleep_hours": "sleepSecs",
    "readiness": "readiness",
    "soreness": "soreness",
    "fatigue": "fatigue",
    "injury": "injury",
    # Most of the headings above are also those of a plain CSV.
    "mark": "sleepSecs | avgSleepingHR | ctlLoad | atlLoad | rampRate | kcalConsumed | baevskySI",
}
RATING = Measure(Quantity(1, 4))
OUT_OF_FOUR = RATING._replace(convert=lambda rating: on_five_points(rating, 1, 4))
# The ratings below it are none, a niggle and poor.
INJURED = 4


def _read_activities(sheet: Sheet) -> Activities:
    local, starts = sheet.moments(), sheet.starts("utc")
    ahead = {
        line: dt.datetime.combine(date, time or dt.time.min, dt.UTC) - start
        for line, (date, time) in local.items()
        if isinstance(start := starts.get(line), dt.datetime)
    }
    return with_offsets(sheet, activities(sheet, local | starts), ahead)


def _read_wellness(sheet: Sheet) -> Days:
    values = sheet.measures(sleep_hours=sleep_in("s"), soreness=OUT_OF_FOUR, fatigue=OUT_OF_FOUR)
    values["readiness"] = read_scores(sheet.numbers("readiness", READINESS), sheet.report)
    injuries = sheet.numbers("injury", RATING)
    values["injured"] = {line: rating == INJURED for line, rating in injuries.items()}
    return wellness(sheet, sheet.dates(), **values)


LAYOUTS = (
    Layout("intervals", ACTIVITIES, ("date", "moving elapsed load"), _read_activities),
    Layout("intervals", WELLNESS, ("date", "mark"), _read_wellness, unless="sleep_hours"),
)
