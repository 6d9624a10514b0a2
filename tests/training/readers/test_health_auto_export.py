import datetime as dt
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fakes.health_auto_export import Phone, at
from training.readers.documents import read_document
from training.readers.records import UnreadableFile

DAY = dt.date(2026, 3, 3)
NIGHT = {"hrv_sdnn": 50, "resting_hr": 52, "sleep_hours": 7.5}


def read(data):
    (contents,) = read_document(data, name="HealthAutoExport.json", today=DAY)
    return contents


def days(data):
    return {each.date: each.values for each in read(data).wellness}


def sleep(*rows):
    metric = {"name": "sleep_analysis", "units": "hr", "data": rows}
    return json.dumps({"data": {"metrics": [metric]}}).encode()


@pytest.fixture
def phone():
    phone = Phone()
    phone.night(DAY)
    return phone


@pytest.mark.parametrize("summarize", [False, True])
@pytest.mark.parametrize("clock", [Phone.clock, "%Y-%m-%d %-I:%M:%S\u202f%p %z"])
def test_a_night_is_its_time_asleep_and_the_hrv_within_it(phone, summarize, clock):
    phone.clock = clock
    assert days(phone.export(summarize=summarize)) == {DAY: NIGHT}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_as_an_editor_saved_it(phone, encoding):
    assert days(phone.export().decode().encode(encoding)) == {DAY: NIGHT}


@pytest.mark.parametrize(
    "row",
    [
        {"asleep": 7.25, "inBed": 9},
        {"asleep": 0.25, "core": 4, "deep": 1, "rem": 2},
        {"asleep": 7.25, "core": 4, "deep": 1, "rem": 2},
        {"totalSleep": 7.25, "asleep": 0},
        {"totalSleep": "7.25"},
    ],
)
def test_older_versions_sum_a_night_otherwise(row):
    assert days(sleep({"date": "2026-03-03", **row})) == {DAY: {"sleep_hours": 7.25}}


def test_a_nap_is_no_night_and_nonsense_is_counted():
    nap = {"totalSleep": 1, "sleepEnd": "2026-03-02 15:00:00 +0100"}
    found = read(sleep(nap, *({"date": "2026-03-03", "totalSleep": h} for h in (8e8, 7))))
    assert [(each.date, each.values) for each in found.wellness] == [(DAY, {"sleep_hours": 7})]
    assert found.skipped == 1


def test_stages_in_another_language_are_not_guessed_at(phone):
    found = read(phone.export().replace(b'"Core"', b'"Kern"').replace(b"Awake", b"Wach"))
    assert "Summarize Data" in found.warnings[0]
    assert all("sleep_hours" not in each.values for each in found.wellness)


def test_workouts_are_summaries_and_count_once(phone):
    phone.workout(at(DAY, 7), cyclingPower=[{"qty": 0}, {"qty": 300}])
    phone.workout(at(DAY, 7.01), 58, "Cycling")
    phone.workout(at(DAY, 12), 40, "Outdoor Run", distance={"qty": 8, "units": "km"})
    phone.workout(at(DAY, 15), 30, "Kolo", cyclingDistance=[{"qty": 1}])
    phone.workout(at(DAY, 18), 30, "Traditional Strength Training", distance=None)
    found = read(phone.export()).activities
    assert [(a.sport, a.moving_s, a.distance_m, a.average_power) for a in found] == [
        ("cycling", 3600, 24140.2, 150),
        ("running", 2400, 8000, None),
        ("cycling", 1800, 12070.1, None),
        ("strength", 1800, None, None),
    ]
    assert {each.average_hr for each in found} == {140}


def test_a_cut_file_says_so(phone):
    with pytest.raises(UnreadableFile, match="cut short"):
        read(phone.export()[:-50])


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=30),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("qty"), inner),
)
FIELDS = "date qty value startDate endDate totalSleep sleepEnd name start duration distance units"


@given(st.sampled_from(FIELDS.split()), ANYTHING, st.booleans())
def test_any_field_may_hold_anything(name, value, summarize):
    phone = Phone()
    phone.night(DAY)
    phone.workout(at(DAY, 7))
    whole = json.loads(phone.export(summarize=summarize))
    for row in (*whole["data"]["workouts"], *(m["data"][0] for m in whole["data"]["metrics"])):
        row[name] = value
    assert read(json.dumps(whole).encode()).wellness
