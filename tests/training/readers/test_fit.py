"""Sound files, in each of the ways that devices write them."""

import dataclasses
import datetime as dt
import io

import fitdecode
import numpy as np
import pytest

from tests.fit_writer import (
    BYTE,
    FLOAT32,
    SINT32,
    UINT8,
    UINT16,
    UINT32,
    Field,
    FitWriter,
    ride,
    stamp,
)
from training.metrics.timeline import recorded_seconds
from training.readers.fit import is_fit, read_fit
from training.readers.records import UnreadableFile, UnrecognisedFile

START = dt.datetime(2025, 3, 1, 9, tzinfo=dt.UTC)
T0 = stamp(START)


def only_activity(writer, **header):
    contents = read_fit(writer.session(START).finish(**header))
    assert contents.warnings == []
    (activity,) = contents.activities
    return activity


def test_it_reads_an_indoor_ride():
    contents = read_fit(ride(START, seconds=600, power=[100, 300], heart_rate=140))

    (activity,) = contents.activities
    assert (contents.source, contents.warnings) == ("fit", [])
    assert (activity.sport, activity.start) == ("cycling", START)
    assert (activity.moving_s, activity.elapsed_s, activity.distance_m) == (600, 600, 4800)
    assert activity.streams.time.tolist() == list(range(600))
    assert activity.streams.power.tolist() == [100, 300] * 300
    assert set(activity.streams.heart_rate) == {140}
    assert set(activity.streams.speed) == {8}


def test_an_independent_decoder_accepts_the_generated_files():
    data = ride(START, seconds=50, power=range(50))
    frames = list(fitdecode.FitReader(io.BytesIO(data), check_crc=fitdecode.CrcCheck.RAISE))
    records = [f for f in frames if isinstance(f, fitdecode.FitDataMessage) and f.name == "record"]

    assert [record.get_value("power") for record in records] == list(range(50))
    assert records[0].get_value("timestamp") == START


def test_a_missing_sensor_is_none_and_a_missing_sample_is_nan():
    data = ride(START, seconds=4, power=[200, None], heart_rate=None)
    streams = read_fit(data).activities[0].streams

    assert streams.heart_rate is None
    np.testing.assert_array_equal(streams.power, [200, np.nan, 200, np.nan])


def test_positions_are_not_kept():
    position = [Field(0, SINT32, 612_345_678), Field(1, SINT32, 12_345_678)]
    streams = only_activity(FitWriter().records(START, range(5), power=1, extra=position)).streams

    kept = {name for name, column in dataclasses.asdict(streams).items() if column is not None}
    assert kept == {"time", "power"}


@pytest.mark.parametrize("big_endian", [False, True])
@pytest.mark.parametrize("header", [{}, {"header_size": 12}, {"header_crc": False}])
def test_it_reads_either_byte_order_and_any_header(big_endian, header):
    writer = FitWriter(big_endian=big_endian).records(START, range(3), power=300).rr(800, 810)
    activity = only_activity(writer, **header)

    assert activity.start == START
    assert activity.streams.power.tolist() == [300] * 3
    assert activity.streams.rr.tolist() == [800, 810]


def test_compressed_timestamps_roll_over():
    writer = FitWriter().record(START, power=1)
    writer.records(START, range(3, 303, 3), power=2, compressed=True)

    assert only_activity(writer).streams.time.tolist() == list(range(0, 303, 3))


def test_compressed_timestamps_count_from_a_message_of_any_kind():
    writer = FitWriter().record(START, power=1).timer(T0 + 500, running=True)
    writer.records(START, [501, 502], power=2, compressed=True)

    assert only_activity(writer).streams.time.tolist() == [0, 501, 502]


def test_developer_fields_and_changing_definitions_are_stepped_over():
    writer = FitWriter().record(T0, power=101, developer=b"abc").record(T0 + 1, power=102)
    writer.record(T0 + 2, power=103, extra=[Field(4, UINT8, 90)], developer=b"abcdefg")
    streams = only_activity(writer).streams

    assert streams.power.tolist() == [101, 102, 103]
    np.testing.assert_array_equal(streams.cadence, [np.nan, np.nan, 90])


@pytest.mark.parametrize(
    "power",
    [
        Field(7, UINT32, b"\xc8"),
        Field(7, UINT16, b"\xc8\x00\x07"),
        Field(7, UINT16, [200, 7]),
        Field(7, BYTE, b"\xc8\x00"),
        Field(7, FLOAT32, 200.0),
    ],
)
def test_a_field_of_an_odd_size_or_type_is_still_read(power):
    writer = FitWriter().records(START, range(2), heart_rate=140, extra=[power])
    streams = only_activity(writer).streams

    assert (streams.power.tolist(), streams.heart_rate.tolist()) == ([200, 200], [140, 140])


def test_enhanced_speed_and_altitude_are_preferred():
    extra = [Field(73, UINT32, 70_000), Field(2, UINT16, 0), Field(78, UINT32, 3000)]
    streams = only_activity(FitWriter().record(START, speed=1, extra=extra)).streams

    assert (streams.speed[0], streams.altitude[0]) == (70, 100)


def test_packed_speed_and_distance_are_unpacked():
    writer = FitWriter()
    for second in range(201):
        bits = 300 | (3 * 16 * second & 0xFFF) << 12
        writer.record(T0 + second, extra=[Field(8, BYTE, bits.to_bytes(3, "little"))])
    activity = only_activity(writer)

    assert (set(activity.streams.speed), activity.distance_m) == ({3}, 600)


def test_smart_recording_counts_the_time_between_samples():
    activity = only_activity(FitWriter().records(START, range(0, 3600, 6), heart_rate=140))

    assert activity.moving_s == 3600


def test_records_written_while_the_timer_is_stopped_are_dropped():
    writer = FitWriter().records(START, range(300), power=200).timer(T0 + 299, running=False)
    writer.records(START, range(300, 900), power=0).timer(T0 + 900, running=True)
    activity = only_activity(writer.records(START, range(900, 1200), power=200))

    assert (activity.moving_s, activity.elapsed_s) == (600, 1200)
    assert set(activity.streams.power) == {200}


def test_a_pause_that_the_timer_total_denies_is_ignored():
    writer = FitWriter().timer(T0 + 10, running=False).records(START, range(600), power=200)
    writer.timer(T0 + 590, running=True).session(START, timer=600, elapsed=600)

    assert recorded_seconds(read_fit(writer.finish()).activities[0].streams.time) == 600


def test_a_triathlon_is_three_activities():
    writer = FitWriter()
    for leg, sport in enumerate(["swimming", "transition", "cycling", "transition", "running"]):
        began = T0 + 100 * leg
        writer.record(began, heart_rate=130 + leg).rr(500 + leg)
        writer.records(began, range(1, 100), heart_rate=130 + leg)
        writer.session(began, timer=100, elapsed=100, sport=sport)
    activities = read_fit(writer.finish()).activities

    assert [a.sport for a in activities] == ["swimming", "cycling", "running"]
    assert [(a.start - START).seconds for a in activities] == [0, 200, 400]
    assert [a.streams.heart_rate.tolist() for a in activities] == [
        [bpm] * 100 for bpm in (130, 132, 134)
    ]
    assert [a.streams.rr.tolist() for a in activities] == [[500], [502], [504]]


def test_chained_files_give_an_activity_each():
    later = START + dt.timedelta(days=90)
    contents = read_fit(ride(START, seconds=60) + ride(later, seconds=30, sport="running"))

    assert contents.warnings == []
    assert [(a.sport, a.start, a.moving_s) for a in contents.activities] == [
        ("cycling", START, 60),
        ("running", later, 30),
    ]


def test_heart_rate_stored_by_a_strap_is_merged_in():
    ticks = 5_000_000
    strap = FitWriter(None).message(
        132, [Field(253, UINT32, T0), Field(9, UINT32, ticks), Field(6, UINT8, 100)]
    )
    for first in (1, 9):
        beats = range(first, first + 8)
        bits = sum((ticks + 1024 * beat & 0xFFF) << 12 * n for n, beat in enumerate(beats))
        bpm = Field(6, UINT8, [100 + beat for beat in beats])
        strap.message(132, [bpm, Field(10, BYTE, bits.to_bytes(12, "little"))])
    swim = ride(START, seconds=30, power=None, heart_rate=None, sport="swimming")

    (activity,) = read_fit(swim + strap.finish()).activities

    assert activity.streams.heart_rate[:17].tolist() == list(range(100, 117))
    assert np.isnan(activity.streams.heart_rate[-1])


@pytest.mark.parametrize(
    ("sport", "sub_sport", "name"),
    [
        ("fitness_equipment", 6, "cycling"),
        ("fitness_equipment", 1, "running"),
        ("fitness_equipment", None, "other"),
        ("strength", 20, "strength"),
        ("strength", None, "strength"),
        ("strength", 43, "yoga"),
        ("hiking", None, "hiking"),
        ("generic", None, "other"),
    ],
)
def test_a_session_without_samples_is_named_by_its_sport(sport, sub_sport, name):
    data = FitWriter().session(START, timer=60, sport=sport, sub_sport=sub_sport).finish()

    (activity,) = read_fit(data).activities
    assert (activity.sport, activity.moving_s, activity.streams) == (name, 60, None)


@pytest.mark.parametrize(("written", "read"), [(67.5, 67.5), (0, None), (6000, None)])
def test_a_believable_load_from_the_device_is_passed_on(written, read):
    data = FitWriter().session(START, timer=3600, load=written).finish()

    assert read_fit(data).activities[0].reported_load == read


@pytest.mark.parametrize("file_type", ["course", "workout", "settings"])
def test_a_file_that_is_not_an_activity_is_refused_by_name(file_type):
    data = FitWriter(file_type).records(START, range(60), power=250).finish()

    with pytest.raises(UnrecognisedFile, match=f"{file_type}.*not a recorded activity"):
        read_fit(data)


@pytest.mark.parametrize("data", [b"", b".FIT", b"date,load\n2025-03-01,50\n", b"a,b,ride.FIT,c"])
def test_other_formats_are_not_taken_for_fit(data):
    assert is_fit(ride(START, seconds=1))
    assert not is_fit(data)
    with pytest.raises(UnreadableFile, match="not a FIT file"):
        read_fit(data)
