"""Garmin's sleep, HRV, resting heart rate and Body Battery, from its reports and its JSON."""

import re
from dataclasses import replace

from training.readers.records import UnreadableFile
from training.readers.tables.layout import Table
from training.readers.tables.rows import Row
from training.readers.vendors.days import Days, summed, wellness
from training.readers.vendors.garmin_dates import WEEKLY, rejoin_years, report_dates
from training.readers.vendors.layouts import PLAIN_HEADINGS, Layout, Places, heading_key
from training.readers.vendors.measures import sleep_in
from training.readers.vendors.sheet import Sheet

DATE = "Date | Datum | Fecha | Data"
RESTING = (
    "Resting Heart Rate | Ruheherzfrequenz | Herzfrequenz in Ruhe | Fréquence cardiaque au repos | "
    "Frecuencia cardiaca en reposo | Hartslag in rust"
)
OVERNIGHT_HRV = "Overnight HRV | Avg Overnight HRV"

# Its "Body Battery" is the night's gain and its "HRV Status" a week's average, so neither is read.
SLEEP_REPORT = {
    "date": f"Sleep Score 7 Days | Sleep Score 4 Weeks | {DATE}",
    "sleep_hours": "Duration | Dauer | Durée | Duración | Duur | Durata | Duração",
    "resting_hr": RESTING,
    "hrv": OVERNIGHT_HRV,
    "mark": "Sleep Need | Body Battery | Sleep Score 7 Days | Sleep Score 4 Weeks",
}
ONE_NIGHT_REPORT = {
    "title": "Sleep Score 1 Day",
    "date": DATE,
    "sleep_hours": "Sleep Duration",
    "resting_hr": RESTING,
    "hrv": OVERNIGHT_HRV,
}
WEEKLY_REPORT = {"length": "Avg Duration | Ø Dauer", "mark": "Avg Score | Avg Bedtime | Ø Score"}
DAILY_REPORT = {
    "date": f"{DATE} | Calendar Date",
    "hrv": OVERNIGHT_HRV,
    "resting_hr": f"{RESTING} | Resting HR | Resting",
    "readiness": "Body Battery High | Highest Body Battery | Body Battery Max | Body Battery",
    "high": "High",
    "resting": "Resting",
}
BODY_BATTERY_REPORT = {"date": DATE, "readiness": "High | Highest | Max", "mark": "Charged"}

JSON_KEYS = {
    "date": "calendarDate | calendarDate.date",
    "hrv": "lastNightAvg | metrics.HRV | avgOvernightHrv | values.avgOvernightHrv",
    # Where the account export has both, the second is an average of seven days.
    "resting_hr": "currentDayRestingHeartRate | restingHeartRate | values.restingHeartRate",
    "readiness": "bodyBattery.bodyBatteryStatList.HIGHEST | bodyBatteryHighestValue | "
    "values.highBodyBattery",
    "sleep_hours": "sleepTimeSeconds | values.totalSleepTimeInSeconds",
    "deep": "deepSleepSeconds",
    "light": "lightSleepSeconds",
    "rem": "remSleepSeconds",
}


def _read_report(sheet: Sheet) -> Days:
    return wellness(sheet, report_dates(sheet), sleep_hours=sleep_in("h"))


def _read_json(sheet: Sheet) -> Days:
    seconds = sleep_in("s")
    whole = sheet.numbers("sleep_hours", seconds)
    stages = sheet.measures(deep=seconds, light=seconds, rem=seconds)
    return wellness(sheet, sheet.dates(), sleep_hours=summed(stages) | whole)


def _refuse_weeks(table: Table) -> Table:
    raise UnreadableFile(WEEKLY)


def _as_one_row(table: Table) -> Table:
    """The report of a single night runs down the page, as labels and values."""
    labels, values = ([row.cell(place) for row in table.rows] for place in (0, 1))
    line = table.header.line
    return replace(table, header=Row(line, labels), rows=[Row(line, values)])


def _date_comes_first(header: list[str]) -> Places:
    """Some reports leave the dates without a heading."""
    return {"date": 0, "untitled": 0} if header and not heading_key(header[0]) else {}


def _sleep_report_places(header: list[str]) -> Places:
    """The dates stand under the report's title, whose 7 days or 4 weeks show in any language."""
    keys = [heading_key(heading) for heading in header[:4]]
    if keys[3:] == ["bodybattery"] and re.search("[47]", keys[0]):
        return {"date": 0, "resting_hr": 2}
    return _date_comes_first(header)


def _report(headings: dict[str, str], *needs: str, unless: str = PLAIN_HEADINGS) -> Layout:
    return Layout("garmin", headings, needs, _read_report, unless, _date_comes_first, rejoin_years)


LAYOUTS = (
    Layout("garmin", JSON_KEYS, ("date", "hrv resting_hr readiness sleep_hours light"), _read_json),
    Layout("garmin", WEEKLY_REPORT, ("length", "mark"), _read_report, tidy=_refuse_weeks),
    Layout("garmin", ONE_NIGHT_REPORT, ("title",), _read_report, tidy=_as_one_row),
    replace(
        _report(SLEEP_REPORT, "date", "sleep_hours", "mark", unless=f"{PLAIN_HEADINGS} | sport"),
        by_position=_sleep_report_places,
    ),
    _report(BODY_BATTERY_REPORT, "date", "readiness", "mark"),
    _report(DAILY_REPORT, "date", "hrv readiness", unless=f"{PLAIN_HEADINGS} | sport | Sleep Need"),
    _report(DAILY_REPORT, "date", "resting", "high"),
    # Under a heading "Date", a resting heart rate is a plain CSV.
    _report(DAILY_REPORT, "untitled", "resting_hr", unless=DATE),
)
