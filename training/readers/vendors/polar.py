"""The nights in Polar Flow's account export. `training.readers.polar` reads its sessions."""

from training.readers.tables.numbers import Quantity
from training.readers.vendors.days import Days, wellness
from training.readers.vendors.layouts import Layout
from training.readers.vendors.measures import HRV, Measure, sleep_in
from training.readers.vendors.sheet import Sheet

# "night" is the day of waking.
NIGHTS = {
    "date": "night",
    "hrv": "meanNightlyRecoveryRmssd",
    "beat": "meanNightlyRecoveryRri",
    "sleep_hours": "evaluation.asleepDuration",
}
# From 150 down to 20 bpm.
BETWEEN_BEATS = Measure(Quantity(400, 3000, "ms"))


def _read(sheet: Sheet) -> Days:
    beats, hours = sheet.numbers("beat", BETWEEN_BEATS), sheet.numbers("sleep_hours", sleep_in("s"))
    values = {
        "hrv": sheet.numbers("hrv", HRV),
        "resting_hr": {line: round(60_000 / ms, 1) for line, ms in beats.items()},
        "sleep_hours": {line: round(length, 2) for line, length in hours.items()},
    }
    return wellness(sheet, sheet.dates(), values)


LAYOUTS = (Layout("polar", NIGHTS, ("date", "hrv beat sleep_hours"), _read),)
