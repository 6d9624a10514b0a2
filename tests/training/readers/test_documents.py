"""Telling files apart, and the limits on workbooks and JSON."""

import datetime as dt
import io
import zipfile

import openpyxl
import pytest

from tests.training.readers.exports import TODAY, read, values_by_day
from training.readers.documents import read_document
from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.tables import workbooks
from training.readers.vendors import entries

FOREIGN = {
    "media/photo.jpg": b"\xff\xd8\xff\xe0" + bytes(100),
    "followers.csv": "Follower Athlete ID,Follow Status,Favorite Status\n1,Accepted,No",
    "events.csv": "Date,Title,Time,Club\n2024-03-01,Club ride,09:00,Wheelers",
    "blocks.csv": "",
    "journal_entries.csv": "Cycle start time,Question text\n2024-03-01 23:00:00,Any alcohol?",
    "workouts.csv": "Cycle start time,Duration (min),Activity name\n2024-03-01 23:00:00,60,Run",
    "App Data/dailysleep.csv": "id;contributors;day;score;timestamp\na;{};2024-03-01;80;",
    "App Data/heartrate.csv": "timestamp;bpm\n" + "2024-03-01T00:00:00Z;50\n" * 1_500_000,
    "sensors.csv": "Timestamp,Type,Value\nyesterday,Humidity,40",
    "Takeout/Voice/calls.csv": "Date,Duration\n2024-03-01,12",
    "Takeout/Fit/Daily activity metrics.csv": "Date,Move Minutes count\n2024-03-01,40",
    "DI_CONNECT/hydration.json": '[{"calendarDate": "2024-03-01", "duration": 5, "value": 300}]',
    "DI_CONNECT/profile.json": '{"name": "' + "x" * 40_000_000,
    "README.txt": "Your data is in these folders.",
}


@pytest.mark.parametrize("name", FOREIGN)
def test_the_other_files_in_an_archive_are_not_recognised(name):
    with pytest.raises(UnrecognisedFile):
        read(FOREIGN[name], name)


def refusal_of(data, name="export"):
    with pytest.raises(UnreadableFile) as refusal:
        read(data, name)
    assert not isinstance(refusal.value, UnrecognisedFile)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "activities/1.fit", "is empty"),
        (bytes(range(256)), "activities/1.FIT.gz", "is damaged"),
        ('[{"calendarDate": "2024-03-01", "lastNi', "hrv.json", "cut short at line 1"),
        ('{"calendarDate":' + "[" * 60 + "]" * 60 + "}", "deep.json", "50 levels"),
        ('{"calendarDate":' + "[" * 100_000, "deeper.json", "50 levels"),
        ('{"calendarDate":[' + "0," * entries.MAX_VALUES, "long.json", "3,000,000 values"),
        (b"PK\x03\x04 and no more", "log.xlsx", "workbook is damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_or_oversized_file_is_a_failure(data, name, cause):
    assert cause in refusal_of(data, name)


def test_a_spreadsheet_that_borrows_a_vendors_heading_is_still_plain():
    contents = read("date,hrv,Total sleep time,Body Battery\n2024-03-01,62,7.5,80")
    assert (contents.source, values_by_day(contents)) == ("csv", {"2024-03-01": {"hrv": 62}})


def workbook_of(**sheets):
    workbook = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return workbook


def saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def test_each_visible_sheet_of_a_workbook_is_read():
    day = dt.date(2024, 3, 1)
    workbook = workbook_of(
        Notes=[["Remember the pump"]],
        Rides=[["date", "time", "minutes"], [day, dt.time(7, 30), dt.timedelta(hours=25)]],
        Sleep=[["date", "readiness", "hrv", "sick", "soreness"], [day, 0.81, 1.125, True, 9]],
        Old=[["date", "load"], [day, 50]],
    )
    workbook["Sleep"]["B2"].number_format = "0%"
    workbook["Old"].sheet_state = "hidden"
    rides, sleep = read_document(saved(workbook), name="log.xlsx", today=TODAY)
    [ride] = rides.activities
    assert (ride.date, ride.time, ride.moving_s) == (day, dt.time(7, 30), 90_000)
    assert values_by_day(sleep) == {"2024-03-01": {"readiness": 81, "hrv": 1.125, "sick": True}}
    assert rides.warnings[0].startswith('Sheet "Notes": No header')
    assert sleep.warnings[0].startswith('Sheet "Sleep": Line 2, soreness')


def test_a_workbook_about_something_else_is_not_recognised():
    with pytest.raises(UnrecognisedFile):
        read(saved(workbook_of(Budget=[["Item", "Price"], ["Tyres", 80]])))


def test_a_workbook_that_expands_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_EXPANDED_MEGABYTES", 1)
    file = io.BytesIO(saved(workbook_of()))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as package:
        package.writestr("xl/padding.xml", bytes(2_000_000))
    assert "1 MB once unpacked" in refusal_of(file.getvalue())


def test_cells_in_far_corners_count_against_the_limit(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_CELLS", 10_000)
    workbook = workbook_of()
    workbook.active["XFD1"] = 1
    assert "10,000 cells" in refusal_of(saved(workbook))
