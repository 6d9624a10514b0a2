"""Whole files, as other programs and settings save them."""

import csv
import datetime as dt
import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.training.readers.plain_reading import read_plain_csv
from training.readers.plain import fields
from training.readers.records import ActivityRecord, FileContents, UnreadableFile, WellnessRecord

HEADER = ["date", "time", "sport", "name", "minutes", "load", "hrv", "sick"]


def diary():
    """Forty days of rows, and the contents that they stand for."""
    chance, rows, contents = random.Random(1), [], FileContents("csv")
    for offset in range(40):
        date, time = dt.date(2024, 2, 1) + dt.timedelta(days=offset), dt.time(offset % 24, 15)
        name = chance.choice(["Café; then home", 'The "wall", twice', "Easy"])
        minutes, load, hrv = chance.randrange(20, 300), offset * 2.5, chance.randrange(80, 400) / 4
        rows.append([date, time, "running", name, minutes, load, hrv, offset == 7])
        contents.wellness.append(WellnessRecord(date, {"hrv": hrv, "sick": offset == 7}))
        contents.activities.append(
            ActivityRecord("running", None, date, time, name, minutes * 60, reported_load=load)
        )
    return rows, contents


def save(
    rows,
    *,
    header=HEADER,
    above=(),
    below=(),
    padding=0,
    date="%Y-%m-%d",
    time="%H:%M",
    mark=".",
    encoding="utf-8",
    **dialect,
):
    spell = {
        dt.date: lambda value: value.strftime(date),
        dt.time: lambda value: value.strftime(time),
        float: lambda value: str(value).replace(".", mark),
    }
    text = io.StringIO()
    for row in (*above, header, *rows, *below):
        cells = [spell.get(type(value), str)(value) for value in row]
        csv.writer(text, **dialect).writerow(cells + [""] * padding)
    return text.getvalue().encode(encoding)


WAYS = {
    "clean": {"lineterminator": "\n"},
    "German Excel": {"delimiter": ";", "mark": ",", "date": "%d.%m.%Y", "encoding": "cp1252"},
    "American Excel": {"date": "%m/%d/%y", "time": "%I:%M:%S %p", "encoding": "utf-8-sig"},
    "Unicode text": {"delimiter": "\t", "encoding": "utf-16"},
    "quoted commas": {"mark": ",", "date": "%d/%m/%Y", "quoting": csv.QUOTE_ALL},
    "old Mac": {"lineterminator": "\r", "encoding": "mac_roman"},
    "sep line": {"above": [["sep=", ""]], "delimiter": ";"},
    "title": {"above": [["Training, 2024"], ["Date", "2024-04-01"], []], "padding": 3},
    "totals": {"below": [[], ["Total", "", "", "", 6000], ["", "", "", "Average:", 150]]},
    "headings": {
        "header": [
            "DATE",
            " Start time",
            "Sport ",
            "Title",
            "Duration (min)",
            "TSS",
            "HRV [ms]",
            "Sick?",
        ]
    },
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_gives_the_same_contents(way):
    rows, contents = diary()
    assert read_plain_csv(save(rows, **WAYS[way])) == contents


NAMES = st.sampled_from([*fields.ACTIVITY, *fields.PLAN, *fields.WELLNESS, "duration (h)", ""])
CELLS = st.one_of(
    st.text("0123456789.,:-/ ehms", max_size=12),
    st.text(max_size=5),
    st.sampled_from(["2024-03-01", "1/13/24", "45352.5", "tempo", "yes", "4", "1e400", '"', "٣"]),
)
TABLES = st.builds(
    lambda names, rows, delimiter: "\n".join(map(delimiter.join, [["date", *names], *rows])),
    st.lists(NAMES, min_size=1, max_size=4, unique=True),
    st.lists(
        st.tuples(st.just("2024-03-01") | CELLS, st.lists(CELLS, max_size=4)).map(
            lambda row: [row[0], *row[1]]
        ),
        max_size=5,
    ),
    st.sampled_from(",;\t"),
).map(str.encode)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(TABLES | st.binary() | st.builds(bytes.__add__, TABLES, st.binary()))
def test_any_bytes_give_plausible_records_or_a_refusal(data):
    try:
        contents = read_plain_csv(data)
    except UnreadableFile as refusal:
        assert len(str(refusal).splitlines()) == 1
        return
    records = [*contents.activities, *contents.wellness, *contents.workouts]
    assert records
    assert all(1980 <= record.date.year <= 2100 for record in records)
    assert contents.warnings or not contents.skipped
