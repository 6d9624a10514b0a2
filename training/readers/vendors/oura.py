"""Oura's trends CSV, and the records that its API and its account export have in common."""

from training.readers.tables.cells import key_of
from training.readers.vendors.days import Days, best_of_each_day, wellness
from training.readers.vendors.layouts import PLAIN_HEADINGS, Layout
from training.readers.vendors.measures import TEMPERATURE, sleep_in
from training.readers.vendors.sheet import Sheet

TRENDS = {
    "date": "date",
    "hrv": "Average HRV",
    "resting_hr": "Lowest Resting Heart Rate",
    "sleep_hours": "Total Sleep Duration | Total Sleep Time",
    "readiness": "Readiness Score",
    "temperature": "Temperature Deviation (°C) | Temperature Deviation",
    "mark": "Average Resting Heart Rate | HRV Balance Score | Total Sleep Score",
}
SLEEP_PERIODS = {
    "date": "day",
    "type": "type",
    "hrv": "average_hrv",
    "resting_hr": "lowest_heart_rate",
    "sleep_hours": "total_sleep_duration",
    "readiness": "readiness.score",
    "temperature": "readiness.temperature_deviation",
}
# The daily sleep and activity records have a "score" too, but no temperature.
DAILY_READINESS = {"date": "day", "readiness": "score", "temperature": "temperature_deviation"}

NOT_A_NIGHT = {"deleted", "rest", "latenap"}
SHORTEST_NIGHT_HOURS = 1


def _read_days(sheet: Sheet) -> Days:
    return wellness(sheet, sheet.dates(), sleep_hours=sleep_in("s"), temperature=TEMPERATURE)


def _read_periods(sheet: Sheet) -> Days:
    periods, types = _read_days(sheet), sheet.read("type", key_of)

    def merit(line: int) -> tuple[bool, float]:
        hours = periods[line].values.get("sleep_hours", SHORTEST_NIGHT_HOURS)
        return types.get(line) == "longsleep", hours

    nights = {
        line: period
        for line, period in periods.items()
        if types.get(line) not in NOT_A_NIGHT and merit(line) >= (False, SHORTEST_NIGHT_HOURS)
    }
    return best_of_each_day(nights, merit)


LAYOUTS = (
    Layout("oura", SLEEP_PERIODS, ("date", "hrv resting_hr sleep_hours"), _read_periods),
    Layout("oura", DAILY_READINESS, ("date", "readiness", "temperature"), _read_days),
    Layout("oura", TRENDS, ("date", "hrv resting_hr sleep_hours mark"), _read_days, PLAIN_HEADINGS),
)
