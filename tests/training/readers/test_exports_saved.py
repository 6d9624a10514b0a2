"""Every export, as other programs and settings save it."""

import csv
import io
import json
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.training.readers.exports import EXPORTS, as_csv, read
from training.readers.plain.fields import QUANTITIES
from training.readers.records import UnreadableFile

WAYS = {
    "clean": {},
    "German Excel": {"delimiter": ";", "mark": ",", "date": "%d.%m.%Y", "encoding": "cp1252"},
    "American Excel": {"date": "%m/%d/%y", "encoding": "utf-8-sig"},
    "Unicode text": {"delimiter": "\t", "encoding": "utf-16", "date": "%d %b %Y"},
    "quoted commas": {"mark": ",", "date": "%d/%m/%Y", "quoting": csv.QUOTE_ALL},
    "title": {"above": [["My export, 2024"], []]},
}
each_export = pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)


@each_export
@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_gives_the_same_contents(export, way):
    assert read(as_csv(export.header, export.rows, **WAYS[way])) == export.contents


@each_export
def test_letter_case_blank_rows_and_a_repeated_header_change_nothing(export):
    header = [heading.upper() for heading in export.header]
    rows = [[], *export.rows[:4], [None] * len(header), header, *export.rows[4:]]
    assert read(as_csv(header, rows)) == export.contents


@each_export
def test_a_workbook_gives_the_same_contents(export):
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["My export"], [], export.header, *export.rows):
        workbook.active.append(row)
    workbook.save(saved)
    assert read(saved.getvalue(), "export.xlsx") == export.contents


def test_lines_that_a_spreadsheet_took_for_single_cells_are_split_again():
    export = EXPORTS["garmin activities"]
    lines = as_csv(export.header, export.rows).decode().splitlines()
    assert read(as_csv(lines[:1], [[line] for line in lines[1:]])) == export.contents


def test_a_row_that_was_cut_short_is_not_read():
    contents = read("Date,Overnight HRV,Baseline\n2024-03-01,62ms,--\n2024-03-02,6")
    assert [day.values for day in contents.wellness] == [{"hrv": 62}]
    assert (contents.warnings, contents.skipped) == (["Line 3 is cut short."], 1)


def test_a_row_whose_cells_have_shifted_is_not_read():
    contents = read("date,hrv,sleepSecs\n2024-03-01,62,5,27000\n2024-03-02,60,27000\n")
    assert [day.values for day in contents.wellness] == [{"hrv": 60, "sleep_hours": 7.5}]
    assert "Line 2 has more cells" in contents.warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date,Average HRV\n01/02/2024,50", "day/month or month/day"),
        ("date,Total Sleep Time\n2024-03-01,7.5", 'Total Sleep Time: "7.5" is outside'),
        ("date,hrv,sleepSecs\n2024-03-01,50,\ndate,sleepSecs,hrv", "other columns than line 1"),
    ],
)
def test_it_names_the_cause_when_an_export_could_be_misread(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(text)


ODD_CELLS = st.text("0123456789.,:-+/ ehms", max_size=12) | st.sampled_from(
    ["", "--", "Feb 29", "Oct 1-7", "2024-13-01", "1e400", "0", '"', "٣", "Day Off", "9" * 30]
)
JSON_KEYS = st.sampled_from(
    [
        "calendarDate",
        "day",
        "data",
        "metrics",
        "type",
        "value",
        "lastNightAvg",
        "average_hrv",
        "deepSleepSeconds",
        "summarizedActivitiesExport",
        "activityId",
        "activityType",
        "startTimeGmt",
        "duration",
    ]
)
JSON = st.recursive(
    ODD_CELLS | st.floats() | st.none() | st.just("2024-03-01"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(JSON_KEYS, inner, max_size=5),
    max_leaves=10,
)


@st.composite
def damaged_exports(draw):
    export = EXPORTS[draw(st.sampled_from(sorted(EXPORTS)))]
    rows = [list(row) for row in export.rows[:3]]
    for _ in range(draw(st.integers(1, 6))):
        rows[draw(st.integers(0, 2))][draw(st.integers(0, len(rows[0]) - 1))] = draw(ODD_CELLS)
    data = as_csv(export.header, rows)
    return data[: len(data) - draw(st.integers(0, 40))]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(damaged_exports() | JSON.map(json.dumps) | st.binary().map(b"PK\x03\x04".__add__))
def test_a_damaged_file_gives_plausible_records_or_a_refusal(data):
    with suppress(UnreadableFile):
        contents = read(data)
        assert contents.activities or contents.wellness or contents.workouts
        assert contents.warnings or not contents.skipped
        assert all((ride.start is None) != (ride.date is None) for ride in contents.activities)
        for day in contents.wellness:
            assert all(QUANTITIES[key].allows(value) for key, value in day.values.items())
