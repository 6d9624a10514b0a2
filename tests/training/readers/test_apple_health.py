import datetime as dt
import io
import tracemalloc

import pytest

from tests.training.readers.xml_reading import read
from tests.xml_writers import (
    HEART_RATE,
    RESTING_HR,
    SDNN,
    apple_file,
    apple_health,
    apple_record,
    apple_sleep,
)
from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.xml import read_xml, text
from training.readers.xml.apple import export

FIRST = dt.date(2025, 3, 1)
USUAL = {"hrv_sdnn": 50, "resting_hr": 52, "sleep_hours": 7.5}


def on(day, clock, offset="-0500"):
    return f"2025-03-{day:02} {clock}:00 {offset}"


def days(*records):
    return {day.date.day: day.values for day in read(apple_file(*records)).wellness}


def test_it_gives_one_record_a_day():
    contents = read(apple_health(FIRST, days=2))

    assert (contents.source, contents.warnings) == ("apple_health", [])
    assert [(day.date, day.values) for day in contents.wellness] == [
        (FIRST, USUAL),
        (dt.date(2025, 3, 2), USUAL),
    ]


def test_sdnn_and_rmssd_are_kept_apart():
    rmssd = apple_record(SDNN.replace("SDNN", "RMSSD"), 71, on(1, "03:00"))

    assert days(apple_record(SDNN, 44, on(1, "03:00")), rmssd) == {1: {"hrv_sdnn": 44, "hrv": 71}}


def test_hrv_is_the_mean_of_the_night_that_ends_on_the_day():
    readings = {on(1, "23:30"): 60, on(2, "04:00"): 70, on(2, "07:30"): 30, on(2, "15:00"): 20}
    records = [apple_record(SDNN, value, time) for time, value in readings.items()]

    assert days(*records, apple_sleep(on(1, "23:00"), on(2, "07:00"))) == {
        2: {"hrv_sdnn": 65, "sleep_hours": 8}
    }


def test_without_sleep_hrv_comes_from_the_small_hours_or_else_the_whole_day():
    readings = {on(1, "03:00"): 60, on(1, "15:00"): 20, on(2, "10:00"): 30, on(2, "15:00"): 40}
    records = [apple_record(SDNN, value, time) for time, value in readings.items()]

    assert days(*records) == {1: {"hrv_sdnn": 60}, 2: {"hrv_sdnn": 35}}


@pytest.mark.parametrize("offset", ["+1300", "-1000"])
def test_the_day_is_that_of_the_records_own_clock(offset):
    night = apple_sleep(on(1, "23:00", offset), on(2, "06:00", offset))
    resting = apple_record(RESTING_HR, 48, on(1, "23:58", offset), on(2, "22:00", offset))

    assert days(night, resting) == {2: {"sleep_hours": 7, "resting_hr": 48}}


def test_sleep_that_several_sources_saw_counts_once():
    assert days(
        apple_sleep(on(1, "22:00"), on(2, "08:00"), "InBed", "Phone"),
        apple_sleep(on(1, "22:30"), on(2, "06:30"), "AsleepUnspecified", "Ring"),
        apple_sleep(on(2, "03:30"), on(2, "06:30"), "AsleepREM"),
        apple_sleep(on(1, "22:30"), on(1, "23:30"), "AsleepDeep"),
        apple_sleep(on(1, "23:30"), on(2, "03:00"), "AsleepCore"),
        apple_sleep(on(2, "03:00"), on(2, "03:30"), "Awake"),
    ) == {2: {"sleep_hours": 7.5}}


def test_a_night_when_the_clocks_change_has_its_true_length():
    assert days(apple_sleep(on(8, "23:00"), on(9, "07:00", "-0400"))) == {9: {"sleep_hours": 7}}


def test_a_nap_is_not_a_night():
    naps = [apple_sleep(on(day, "14:00"), on(day, "15:00")) for day in (2, 3)]

    assert days(apple_sleep(on(2, "00:00"), on(2, "06:00")), *naps) == {2: {"sleep_hours": 6}}


def test_time_in_bed_is_not_sleep():
    in_bed = apple_sleep(on(1, "22:00"), on(2, "08:00"), "InBed")

    contents = read(apple_file(in_bed, apple_record(RESTING_HR, 50, on(2, "09:00"))))

    assert [day.values for day in contents.wellness] == [{"resting_hr": 50}]
    assert contents.warnings == [export.ONLY_IN_BED]


def test_a_broken_dtd_and_control_characters_do_no_harm():
    dtd = "<!DOCTYPE HealthData [\n<!ATTLIST Record\n type CDATA #REQUIRED\n<!ELEMENT Me EMPTY>\n]>"
    record = apple_record(SDNN, 44, on(1, "03:00"), source="Wat\x0bch")

    contents = read(apple_file(record, dtd=dtd))

    assert (contents.wellness[0].values, contents.warnings) == ({"hrv_sdnn": 44}, [])


@pytest.mark.parametrize(
    "time",
    ["2025-03-01 11:30:00\u202fPM -0500", "20250301233000-0500", "2025-03-01 23.30.00 -0500"],
)
def test_times_and_numbers_may_follow_the_phones_locale(time):
    night = apple_sleep(time, on(2, "06:30"))

    assert days(night, apple_record(SDNN, "44,5", time)) == {
        2: {"sleep_hours": 7, "hrv_sdnn": 44.5}
    }


def test_impossible_records_are_dropped_and_counted():
    contents = read(
        apple_file(
            *(apple_record(SDNN, value, on(1, "03:00")) for value in (0, 44, 900, "nan")),
            apple_record(RESTING_HR, 250, on(1, "12:00")),
            apple_record(RESTING_HR, 50, "0001-01-01 00:00:00 +0100"),
            apple_sleep(on(1, "00:00"), on(4, "00:00")),
        )
    )

    assert [day.values for day in contents.wellness] == [{"hrv_sdnn": 44}]
    assert contents.skipped == 6
    assert contents.warnings == ["Records left out for an impossible value or time: 6."]


def test_an_export_cut_inside_a_value_gives_what_came_before():
    data = apple_health(FIRST, days=2, resting_hr=104)

    contents = read(data[: data.rindex(b'104"') + 2])

    assert [day.values.get("resting_hr") for day in contents.wellness] == [104, None]
    assert text.CUT_SHORT in contents.warnings


def test_an_export_with_nothing_of_use_says_so():
    with pytest.raises(UnrecognisedFile, match="holds no HRV"):
        read(apple_file(apple_record(HEART_RATE, 60, on(1, "03:00"))))


def test_no_record_is_lost_between_chunks(monkeypatch):
    monkeypatch.setattr(text, "CHUNK_BYTES", 97)

    assert [day.values for day in read(apple_health(FIRST, days=90)).wellness] == [USUAL] * 90


def test_memory_does_not_grow_with_the_export():
    filler = apple_record(HEART_RATE, 60, on(1, "03:00")) * 100_000
    stream = io.BytesIO(apple_file(filler, apple_record(SDNN, 44, on(1, "03:00"))))

    tracemalloc.start()
    try:
        contents = read_xml(stream)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert len(contents.wellness) == 1
    assert peak < len(filler) / 5


@pytest.mark.parametrize("limit", ["MAX_CHARACTERS", "MAX_RECORDS"])
def test_an_export_beyond_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(export, limit, 5)

    with pytest.raises(UnreadableFile, match="beyond the limit"):
        read(apple_health(FIRST))
