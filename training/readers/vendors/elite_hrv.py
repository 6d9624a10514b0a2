"""Elite HRV's readings. Its column "HRV" is a score of its own, not milliseconds."""

from training.dates import DAY_S
from training.readers.records import UnreadableFile
from training.readers.tables.cells import key_of
from training.readers.vendors.days import Days, best_of_each_day, wellness
from training.readers.vendors.layouts import Layout
from training.readers.vendors.measures import OUT_OF_TEN
from training.readers.vendors.sheet import Sheet

HEADINGS = {
    "date": "Date | Datetime | Date Time Start",
    "taken": "Datetime | Date Time Start",
    "member": "Member",
    "type": "Type",
    "hrv": "Rmssd",
    "hrv_sdnn": "Sdnn",
    "resting_hr": "HR",
    "readiness": "Morning Readiness | Score",
    "log": "lnRmssd",
    "mark": "HRV CV | Rolling Avg HRV | Morning Readiness",
}


def _read(sheet: Sheet) -> Days:
    if len(set(sheet.column("member").values.values())) > 1:
        raise UnreadableFile("This export has several members. Export your own readings alone.")
    sheet = _morning_readings(sheet)
    days = wellness(sheet, sheet.dates(), readiness=OUT_OF_TEN)
    taken = {line: moment.time for line, moment in sheet.moments("taken").items()}

    def earliness(line: int) -> tuple[float]:
        time = taken.get(line)
        return (-(time.hour * 3600 + time.minute * 60) if time else -DAY_S,)

    return best_of_each_day(days, earliness)


def _morning_readings(sheet: Sheet) -> Sheet:
    """The others are taken at any hour, even in training, and would pass for a terrible night."""
    others = {line for line, kind in sheet.read("type", key_of).items() if "readiness" not in kind}
    if others and len(others) == len(sheet.table.rows):
        raise UnreadableFile('Only readings of the type "readiness" are imported, and it has none.')
    if others:
        sheet.report.warn(f"Readings that are not of morning readiness, left out: {len(others):,}.")
    return sheet.without(others)


# An athlete's own sheet may well have an rMSSD, its logarithm and its variation.
NEEDS = ("date", "hrv", "log", "member type", "member mark")
LAYOUTS = (Layout("elite_hrv", HEADINGS, NEEDS, _read),)
