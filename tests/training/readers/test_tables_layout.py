import gzip

import pytest

from training.readers.records import UnreadableFile
from training.readers.tables.layout import MAX_ROWS, read_table
from training.readers.tables.report import MAX_WARNINGS, Report


def table_of(data):
    data = data.encode() if isinstance(data, str) else data
    return read_table(data, Report(), is_header=lambda cells: "date" in cells, expected="Add one.")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((name, "Café 🚴") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        ("utf-16-le", "Café"),
        ("cp1252", "Café – Zoë’s größte Runde"),
        ("cp1252", "é"),
        ("mac_roman", "Café in Zürich"),
        ("cp1250", "Biały szlak"),
        ("cp1251", "Утренняя тренировка на велосипеде"),
        ("cp932", "朝のサイクリングと坂の練習"),
    ],
)
def test_it_finds_the_encoding(encoding, name):
    [row] = table_of(f"date,name\r\n2024-03-01,{name}\r\n".encode(encoding)).rows
    assert row.cells == ["2024-03-01", name]


def test_a_damaged_byte_does_not_garble_other_accents():
    table = table_of("date,name\n1,Zoë’s café\n2,".encode() + b"\xc3")
    assert table.rows[0].cells[1] == "Zoë’s café"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_rows_know_their_line_in_the_file(end):
    lines = ["My log", "", "date;name", '1;"two', 'lines"', ";", "# a remark", "date;name", "2;b"]
    table = table_of(end.join(lines))
    assert (table.delimiter, table.header.line) == (";", 3)
    assert table.rows == [(4, ["1", "two\nlines"]), (9, ["2", "b"])]


def test_it_obeys_a_declared_delimiter():
    assert table_of("sep=~\ndate~name\n1~a,b").rows == [(3, ["1", "a,b"])]


def test_a_heading_may_be_wrapped():
    table = table_of('date,"sleep\n(h)"\n1,8')
    assert (table.header.cells, table.rows) == (["date", "sleep\n(h)"], [(3, ["1", "8"])])


@pytest.mark.parametrize("names", [['"Hills', "b", "c"], ['"', "b", '"'], ['26" wheel', "b", "c"]])
def test_stray_quotes_do_not_swallow_rows(names):
    rows = [[f"2024-03-0{day}", name, "60"] for day, name in enumerate(names, 1)]
    table = table_of("date,name,minutes\n" + "\n".join(map(",".join, rows)))
    assert [row.cells for row in table.rows] == rows


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"PK\x03\x04date,load", "workbook or a ZIP"),
        (gzip.compress(b"date,load", mtime=0), "gzip"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (b"%PDF-1.7", "PDF"),
        (b' <?xml version="1.0"?><gpx/>', "XML"),
        ('[{"date": 1}]'.encode("utf-16"), "JSON"),
        (bytes(range(256)), "binary"),
        (b"2024-03-01,60\n", 'No header was found in a file that begins "2024-03-01,60". Add one.'),
    ],
)
def test_it_says_what_is_not_a_table(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        table_of(data)


@pytest.mark.parametrize(
    ("piece", "count", "limit"),
    [
        ("x", 33 * 1024 * 1024, "32 MB"),
        ("1,2\n", MAX_ROWS + 1, "100,000 rows"),
        ("\n", 2_000_000, "1,100,000 lines"),
        ("1,", 501, "500 columns"),
        (",", 200_000, "Line 2 is longer"),
        ('a","b\n', 100, "never closes"),
    ],
)
def test_it_refuses_a_file_past_a_limit(piece, count, limit):
    with pytest.raises(UnreadableFile, match=limit):
        table_of("date,load\n" + piece * count)


def test_a_report_keeps_the_earliest_warnings_and_counts_the_rest():
    report = Report()
    for line in range(5000, 0, -1):
        report.warn(str(line), line=line)
    *kept, last = report.warnings()
    assert kept == [str(line) for line in range(1, MAX_WARNINGS + 1)]
    assert last == "Further warnings not shown: 4,950."
