import datetime as dt

import pytest

from training.readers.records import UnreadableFile
from training.readers.tables.columns import Column, name_and_unit
from training.readers.tables.dates import date_parser
from training.readers.tables.durations import duration, duration_parser
from training.readers.tables.flags import parse_flag
from training.readers.tables.numbers import Quantity, number_parser
from training.readers.tables.report import Report
from training.readers.tables.rows import Row
from training.readers.tables.times import time_parser

LOAD = Quantity(0, 3000, units={"tss": 1})
MINUTES = duration("minutes", 0, 4000)


def read(make_parser, cells, *arguments, unit=""):
    """What each cell means, with None for one that was left out, and the warnings."""
    rows = [Row(line, [cell]) for line, cell in enumerate(cells, 2)]
    column, report = Column.of(rows, 0, "it", unit), Report()
    values = column.read(make_parser(column, *arguments), report)
    return [values.get(row.line) for row in rows], report.warnings()


def days(*cells, unit=""):
    moments, _ = read(date_parser, cells, unit=unit)
    return [moment and moment.date.isoformat() for moment in moments]


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%Y年%m月%d日", "%Y-%m-%d 00:00:00"),
        *("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d. %m. %Y", "%d-%m-%y", "%m/%d/%y"),
        *("%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%A, %d %B %Y", "%a %m/%d/%Y", '="%Y-%m-%d"'),
    ],
)
def test_it_reads_a_year_of_dates_in_each_spelling(spelling):
    dates = [dt.date(2023, 7, 1) + dt.timedelta(days=offset) for offset in range(366)]
    moments, warnings = read(date_parser, [date.strftime(spelling) for date in dates])
    assert moments == [(date, None) for date in dates]
    assert warnings == []


@pytest.mark.parametrize("cell", ["45352", "March 1st, 2024", "1. März 2024", "01.03.2024"])
def test_it_reads_a_lone_date(cell):
    assert days(cell) == ["2024-03-01"]


@pytest.mark.parametrize("cell", ["2024-03-01T18:00:00", "1 Mar 2024, 6:00 PM", "45352.75"])
def test_it_keeps_the_time_beside_a_date(cell):
    assert read(date_parser, [cell]) == ([(dt.date(2024, 3, 1), dt.time(18))], [])


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        (["01/02/2024", "02/02/2024"], 'Line 2, it: "01/02/2024" could be day/month or month/day'),
        (["13/02/2024", "02/14/2024"], "in another order than line"),
        (["2020-02-04", "2020-13-04", "2020-14-04"], 'Line 3, it: "2020-13-04" .* year-day-month'),
        (["2020-11-04", "2020-12-04", "2020-13-04"], "year-day-month"),
        (["24/03/14", "24/03/15"], "could start or end with the year"),
    ],
)
def test_it_refuses_dates_in_an_unknown_order(cells, doubt):
    with pytest.raises(UnreadableFile, match=f"{doubt}.*Write dates as year-month-day"):
        days(*cells)


def test_a_heading_can_settle_the_order_of_dates():
    assert days("01/02/2024", unit="ddmmyyyy") == ["2024-02-01"]
    assert days("01/02/2024", unit="mmddyyyy") == ["2024-01-02"]


def test_one_mistyped_date_does_not_cost_the_others():
    assert days("2024-03-01", "2024-13-02", "2024-03-03") == ["2024-03-01", None, "2024-03-03"]
    march = [f"{day}/03/2024" for day in range(13, 31)]
    assert days(*march, "03/31/2024")[-2:] == ["2024-03-30", None]


@pytest.mark.parametrize(
    "cell", ["2023-02-29", "1979-12-31", "2101-01-01", "Nov 11", "1 jui 2024", "12345", "soon"]
)
def test_it_names_a_bad_date(cell):
    moments, [warning] = read(date_parser, [cell])
    assert moments == [None]
    assert warning.startswith(f'Line 2, it: "{cell}" is ')


@pytest.mark.parametrize(
    "cell", ["18:30", "18:30:00", "6:30 p.m.", "18.30", "18h30", "1830", "0,7708333", "18:30 Uhr"]
)
def test_it_reads_times(cell):
    assert read(time_parser, [cell]) == ([dt.time(18, 30)], [])


def test_it_tells_noon_from_midnight():
    assert read(time_parser, ["12am", "12 PM"])[0] == [dt.time(0), dt.time(12)]


def test_a_point_in_a_time_follows_the_column():
    assert read(time_parser, ["0.25", "0.5"])[0][0] == dt.time(6)
    assert read(time_parser, ["0.25", "7.30"])[0][0] == dt.time(0, 25)


@pytest.mark.parametrize("cell", ["25:00", "7:61", "7", "morning"])
def test_it_names_a_bad_time(cell):
    warning = f'Line 2, it: "{cell}" is not a time of day such as 07:30.'
    assert read(time_parser, [cell]) == ([None], [warning])


@pytest.mark.parametrize(
    "cell",
    ["1050.5", "1050,5", "1,050.5", "1.050,5", "1\xa0050,5", "1'050.5", "1.0505E+3", "1050.5 TSS"],
)
def test_it_reads_numbers(cell):
    assert read(number_parser, [cell], LOAD, None) == ([1050.5], [])


@pytest.mark.parametrize(
    ("cells", "mark", "first"),
    [
        (["1.234", "7,5"], None, 1234),
        (["1.234", "7.5"], ",", 1.234),
        (["1.234"], ",", 1234),
        (["62,125"], None, 62.125),
    ],
)
def test_the_column_then_the_file_then_the_range_settles_the_decimal_mark(cells, mark, first):
    assert read(number_parser, cells, LOAD, mark)[0][0] == first


def test_it_refuses_a_number_with_two_meanings():
    with pytest.raises(UnreadableFile, match=r'Line 3, it: "1.234" could be 1.234 or 1234. Write'):
        read(number_parser, ["60", "1.234"], LOAD, None)


@pytest.mark.parametrize(
    "cell", ["-1", "NaN", "inf", "1e999", "1.2.3", "6 0", "60-70", "(60)", "60 kJ", "#DIV/0!"]
)
def test_it_names_a_bad_number(cell):
    numbers, [warning] = read(number_parser, [cell], LOAD, None)
    assert numbers == [None]
    assert warning.startswith(f'Line 2, it: "{cell}" is ')


@pytest.mark.parametrize("cell", ["-0.2", "−0,2", "(0.2)", "0.2-", "-.2"])
def test_it_reads_negative_numbers_where_they_are_allowed(cell):
    assert read(number_parser, [cell], Quantity(-5, 5), None) == ([-0.2], [])


@pytest.mark.parametrize("cell", ["", " ", "-", "--", "—", "n/a", "NA", "#N/A", "None", "NULL"])
def test_a_missing_value_is_no_fault(cell):
    assert read(number_parser, [cell], LOAD, None) == ([None], [])


@pytest.mark.parametrize(
    "cell", ["90", "90 min", "1:30", "90:00", "1:30:00", "1h30", "1h 30min", "1,5 h", "PT1H30M"]
)
def test_it_reads_durations(cell):
    assert read(duration_parser, [cell], MINUTES, None) == ([90], [])


def test_the_column_or_its_heading_settles_a_duration_with_one_colon():
    assert read(duration_parser, ["12:30", "1:00"], MINUTES, None)[0] == [750, 60]
    assert read(duration_parser, ["12:30", "45:00"], MINUTES, None)[0] == [12.5, 45]
    assert read(duration_parser, ["12:30"], MINUTES, None, unit="mmss")[0] == [12.5]
    with pytest.raises(UnreadableFile, match="hours:minutes or minutes:seconds"):
        read(duration_parser, ["12:30"], MINUTES, None)


def test_it_reads_yes_and_no():
    cells = ["Yes", "TRUE", "1", "x", "WAHR", "no.", "False", "0", "maybe"]
    flags, warnings = read(lambda column: parse_flag, cells)
    assert flags == [True] * 5 + [False] * 3 + [None]
    assert warnings == ['Line 10, it: "maybe" is neither yes nor no.']


@pytest.mark.parametrize("heading", ["Sleep (h)", "sleep [H]", "sleep_h", "Sleep in h", "Sleep, h"])
def test_it_finds_the_unit_in_a_heading(heading):
    assert name_and_unit(heading) == ("sleep", "h")
