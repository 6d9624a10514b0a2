"""The nights in Polar Flow's account export. `training.readers.polar` reads its sessions."""

from training.readers.tables.numbers import Quantity
from training.readers.vendors.days import Days, wellness
from training.readers.vendors.layouts import Layout
from training.readers.vendors.measures import Measure, sleep_in
from training.readers.vendors.sheet import Sheet

# "night" is the day of waking.
NIGHTS = {
    "date": "night",
    "hrv": "meanNightlyRecoveryRmssd",
    "resting_hr": "meanNightlyRecoveryRri",
    "sleep_hours": "evaluation.asleepDuration",
}
# From 150 down to 20 bpm.
BETWEEN_BEATS = Measure(Quantity(400, 3000, "ms"), convert=lambda ms: round(60_000 / ms, 1))
ASLEEP = sleep_in("s")._replace(convert=lambda hours: round(hours, 2))


def _read(sheet: Sheet) -> Days:
    return wellness(sheet, sheet.dates(), resting_hr=BETWEEN_BEATS, sleep_hours=ASLEEP)


LAYOUTS = (Layout("polar", NIGHTS, ("date", "hrv resting_hr sleep_hours"), _read),)
