"""Files that are damaged, or whose clocks and summaries cannot be trusted."""

import datetime as dt
import random

import pytest

from tests.fit_writer import UINT16, UINT32, Field, FitWriter, ride, stamp
from training.readers.fit import contents, framing, read_fit
from training.readers.records import UnreadableFile

START = dt.datetime(2025, 3, 1, 9, tzinfo=dt.UTC)
T0 = stamp(START)
DAY = 24 * 3600
RIDE = ride(START, seconds=600)


def read_one(data):
    result = read_fit(data)
    (activity,) = result.activities
    return activity, result.warnings


def recorded_at(seconds):
    return FitWriter().records(START, seconds, power=200)


def test_a_file_cut_short_gives_what_came_before():
    activity, warnings = read_one(RIDE[: len(RIDE) // 2])

    assert (activity.sport, activity.start) == ("cycling", START)
    assert 290 < activity.moving_s == len(activity.streams.time) < 300
    assert activity.distance_m == 8 * (activity.moving_s - 1)
    assert warnings == [framing.CUT_SHORT, contents.NO_SUMMARY]


@pytest.mark.parametrize("size", [0, 1000])
def test_a_size_that_was_never_brought_up_to_date_is_ignored(size):
    activity, warnings = read_one(RIDE[:4] + size.to_bytes(4, "little") + RIDE[8:-2])

    assert (len(activity.streams.time), activity.distance_m) == (600, 4800)
    assert warnings == [framing.UNFINISHED]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (RIDE[:-1] + bytes([RIDE[-1] ^ 1]), [framing.BAD_CHECKSUM]),
        (RIDE[:-2], [framing.CUT_SHORT]),
        (RIDE + b"<html>", [framing.TRAILING_BYTES]),
        (RIDE + bytes(512), []),
    ],
    ids=["wrong checksum", "no checksum", "trailing text", "padding"],
)
def test_a_faulty_ending_loses_nothing(data, expected):
    activity, warnings = read_one(data)

    assert (len(activity.streams.time), warnings) == (600, expected)


def test_a_file_cut_short_does_not_swallow_the_one_chained_to_it():
    later = START + dt.timedelta(days=1)
    activities = read_fit(RIDE[:4000] + ride(later, seconds=600)).activities

    assert [activity.start for activity in activities] == [START, later]


def test_an_undefined_message_ends_the_reading():
    writer = recorded_at(range(100))
    writer.body += b"\x0b"
    activity, warnings = read_one(writer.records(START, range(100, 200)).finish())

    assert activity.moving_s == 100
    assert framing.CORRUPT in warnings


@pytest.mark.parametrize("seed", range(20))
def test_garbage_after_the_session_adds_nothing(seed):
    rng = random.Random(seed)
    writer = recorded_at(range(100)).session(START, timer=100, elapsed=100)
    for _ in range(100):
        header, size = rng.choice([(b"\x01", 13), (b"\x04", 24)])
        writer.body += header + rng.randbytes(size)
    writer.body += b"\x0b"
    activity, warnings = read_one(writer.finish())

    assert (activity.start, activity.moving_s) == (START, 100)
    assert activity.streams.power.tolist() == [200] * 100
    assert framing.CORRUPT in warnings


@pytest.mark.parametrize("data", [RIDE[:12], RIDE[:14], RIDE[:40]], ids=len)
def test_a_file_cut_before_its_first_sample_is_refused(data):
    with pytest.raises(UnreadableFile, match="cut short"):
        read_fit(data)


def test_a_sound_file_with_nothing_in_it_is_refused():
    with pytest.raises(UnreadableFile, match="no recorded activity"):
        read_fit(FitWriter().finish())


@pytest.mark.parametrize(
    ("selected", "values", "sport"),
    [
        ("running", {"power": 250}, "running"),
        (None, {"power": 250}, "cycling"),
        (None, {"speed": 9}, "cycling"),
        (None, {"power": 250, "speed": 3}, "other"),
    ],
)
def test_records_without_a_session_are_an_activity(selected, values, sport):
    writer = FitWriter().sport(selected) if selected else FitWriter()
    writer.records(START, range(120), **values).timer(T0 + 120, running=False)
    activity, warnings = read_one(writer.finish())

    assert (activity.sport, activity.start, activity.moving_s) == (sport, START, 120)
    assert warnings == [contents.NO_SUMMARY]


def test_the_unfinished_leg_of_a_multisport_file_is_its_own_activity():
    writer = recorded_at(range(100)).session(START, timer=100, elapsed=100)
    writer.sport("running").records(START, range(101, 301), power=300)
    activities = read_fit(writer.finish()).activities

    assert [(a.sport, a.moving_s) for a in activities] == [("cycling", 100), ("running", 200)]


def test_a_session_written_twice_is_one_activity():
    writer = recorded_at(range(100)).session(START, timer=90).session(START, timer=100)

    assert read_one(writer.finish())[0].moving_s == 100


@pytest.mark.parametrize(
    ("timer", "elapsed"),
    [(300, 360), (360, 300), (None, 360), (300, None), (None, None), (0, 0), (1, 40 * DAY)],
)
def test_durations_that_are_swapped_absent_or_wrong_are_mended(timer, elapsed):
    writer = recorded_at([*range(150), *range(210, 360)])
    activity, _ = read_one(writer.session(START, timer=timer, elapsed=elapsed).finish())

    assert (activity.moving_s, activity.elapsed_s) == (300, 360)


@pytest.mark.parametrize("claimed", [None, 0, 12345, T0 - 400 * DAY, T0 + 100])
def test_a_start_that_the_samples_deny_is_replaced(claimed):
    writer = recorded_at(range(100)).session(claimed, timer=100, elapsed=100)
    activity, _ = read_one(writer.finish())

    assert (activity.start, len(activity.streams.time)) == (START, 100)


def test_samples_are_timed_from_the_start_of_the_session():
    activity, _ = read_one(recorded_at(range(45, 100)).session(START, elapsed=100).finish())

    assert (activity.start, activity.streams.time[0]) == (START, 45)


@pytest.mark.parametrize("claimed", [None, 0, 4e7])
def test_a_distance_that_is_absent_or_wrong_comes_from_the_samples(claimed):
    writer = FitWriter().record(T0, distance=0).record(T0 + 10, distance=80)

    assert read_one(writer.session(START, distance=claimed).finish())[0].distance_m == 80


@pytest.mark.parametrize("jump", [48 * DAY, -3600, -48 * DAY])
def test_a_clock_jump_is_not_time(jump):
    writer = recorded_at([*range(10), *range(10 + jump, 100 + jump)])
    writer.session(START, timer=100 + max(jump, 0), elapsed=100 + max(jump, 0))
    activity, warnings = read_one(writer.finish())

    assert activity.streams.time.tolist() == list(range(100))
    assert (activity.start, activity.moving_s, activity.elapsed_s) == (START, 100, 100)
    assert warnings == [contents.CLOCK_JUMPED]


@pytest.mark.parametrize("at", [0, 50, 99])
@pytest.mark.parametrize("error", [10**9, -(10**8)])
def test_a_lone_wrong_timestamp_is_dropped(at, error):
    activity, _ = read_one(recorded_at(s + error * (s == at) for s in range(100)).finish())

    assert len(activity.streams.time) == 99
    assert activity.elapsed_s <= 100
    assert abs(activity.start - START) <= dt.timedelta(seconds=1)


def test_records_of_one_second_are_merged_and_late_ones_put_in_order():
    writer = FitWriter().record(T0, power=1).record(T0, heart_rate=140)
    writer.record(T0 + 2, power=3, heart_rate=142).record(T0 + 1, power=2, heart_rate=141)
    streams = read_one(writer.finish())[0].streams

    assert streams.time.tolist() == [0, 1, 2]
    assert (streams.power.tolist(), streams.heart_rate.tolist()) == ([1, 2, 3], [140, 141, 142])


def test_a_clock_that_was_never_set_gives_no_date():
    writer = FitWriter().records(5000, range(60), heart_rate=140).session(5000, timer=60)
    activity, warnings = read_one(writer.finish())

    assert (activity.start, activity.moving_s) == (None, 60)
    assert len(warnings) == 1
    assert "no calendar date" in warnings[0]


def test_a_clock_that_was_set_on_the_way_dates_the_start():
    writer = FitWriter().records(5000, range(10)).records(START, range(10, 60))

    assert read_one(writer.session(5000, timer=60).finish())[0].start == START


def test_samples_strung_out_over_months_are_cut_off():
    activity, warnings = read_one(recorded_at(range(0, 300 * DAY, DAY)).finish())

    assert activity.streams.time[-1] == 14 * DAY
    assert framing.TOO_LARGE in warnings


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_MESSAGES", 100), ("MAX_LAYOUTS", 5), ("MAX_PARTS", 1)]
)
def test_reading_stops_at_each_limit(monkeypatch, limit, value):
    monkeypatch.setattr(framing, limit, value)
    _, warnings = read_one(RIDE + ride(START + dt.timedelta(days=1), seconds=60))

    assert framing.TOO_LARGE in warnings


def test_an_enormous_file_is_refused(monkeypatch):
    monkeypatch.setattr(contents, "MAX_BYTES", len(RIDE) - 1)

    with pytest.raises(UnreadableFile, match="far larger"):
        read_fit(RIDE)


def test_timer_stops_with_no_closing_lap_still_make_an_activity():
    writer = FitWriter().timer(T0, running=True).records(T0, range(300), power=200)
    writer.timer(T0 + 300, running=False).timer(T0 + 900, running=True)
    writer.records(T0, range(900, 1200), power=200).timer(T0 + 1200, running=False)

    activity, warnings = read_one(writer.finish())

    assert (activity.sport, activity.moving_s, activity.elapsed_s) == ("cycling", 600, 1200)
    assert warnings == [contents.NO_SUMMARY]


def test_a_session_average_that_leaves_out_coasting_is_not_used():
    writer = FitWriter()
    for second in range(600):
        writer.record(T0 + second, power=0 if second // 60 % 2 else 200)
    writer.message(18, [Field(2, UINT32, T0), Field(8, UINT32, 600_000), Field(20, UINT16, 200)])

    activity, _ = read_one(writer.finish())

    assert (activity.streams.power.mean(), activity.average_power) == (100, None)
