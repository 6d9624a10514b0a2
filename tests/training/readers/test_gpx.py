import datetime as dt

import numpy as np
import pytest

from tests.training.readers.xml_reading import START, at, load, only_activity, read
from tests.xml_writers import gpx, gpx_file, gpx_point, gpx_track, tag
from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.xml.points import NO_ZONE, UNREADABLE_TIMES


def moving(seconds, speed=3, ahead=0, **values):
    return [gpx_point(at(second), ahead + speed * second, **values) for second in seconds]


def track(*segments, **labels):
    return only_activity(gpx_file(gpx_track(*segments, **labels)))


def test_it_reads_a_ride():
    contents = read(gpx(START, name="Coast road"))

    (ride,) = contents.activities
    assert (contents.source, contents.warnings) == ("gpx", [])
    assert (ride.sport, ride.start, ride.name) == ("cycling", START, "Coast road")
    assert (ride.moving_s, ride.elapsed_s) == (600, 600)
    assert ride.distance_m == pytest.approx(599 * 8, abs=0.1)
    assert ride.streams.speed == pytest.approx(8, abs=0.01)
    assert (set(ride.streams.heart_rate), set(ride.streams.altitude)) == ({140}, {12.5})
    assert load(ride) == pytest.approx(100 / 6)


@pytest.mark.parametrize(
    ("name", "stream"),
    [
        ("pwr:PowerInWatts", "power"),
        ("gpxdata:hr", "heart_rate"),
        ("heartrate", "heart_rate"),
        ("ns3:cad", "cadence"),
        ("gpxdata:cadence", "cadence"),
    ],
)
def test_extensions_are_read_whatever_their_prefix(name, stream):
    streams = track(moving(range(5), extra=tag(name, 90))).streams

    assert getattr(streams, stream).tolist() == [90] * 5


@pytest.mark.parametrize(("written", "kept"), [(3.25, 3.25), (0, 3), (10.8, 3)])
def test_a_recorded_speed_is_kept_if_the_positions_bear_it_out(written, kept):
    run = track(moving(range(30), extra=tag("speed", written)))

    assert run.streams.speed == pytest.approx(kept, abs=0.01)


@pytest.mark.parametrize(
    ("label", "name", "speed", "sport"),
    [
        ("9", None, 8, "running"),
        ("1", None, 3, "cycling"),
        ("trail_running", None, 3, "running"),
        ("hiking", None, 1, "hiking"),
        (None, "Morning Run", 3, "running"),
        (None, "School run", 3, "other"),
        (None, None, 8, "cycling"),
        ("99", None, 8, "other"),
    ],
)
def test_the_sport_is_named_or_guessed_with_care(label, name, speed, sport):
    assert track(moving(range(30), speed), sport=label, name=name).sport == sport


def test_power_at_running_speed_is_not_taken_for_a_ride():
    assert track(moving(range(30), power=280)).sport == "other"


def test_a_links_type_is_not_the_sport():
    link = tag("link", tag("type", "text/html")).encode()
    data = gpx(START, seconds=9, sport="running").replace(b"<trk>", b"<trk>" + link)

    assert only_activity(data).sport == "running"


def test_standing_still_is_not_moving_time():
    standing = moving(range(300, 420), speed=0, ahead=900)

    run = track(moving(range(300)) + standing + moving(range(420, 720), ahead=-360))

    assert (run.moving_s, run.elapsed_s) == (pytest.approx(600, abs=4), 720)


def test_a_train_ride_during_a_pause_is_neither_time_nor_distance():
    run = track(moving(range(300)) + moving(range(900, 1200), ahead=12_000))

    assert (run.moving_s, run.distance_m) == (599, pytest.approx(2 * 897, abs=0.1))


def test_a_tunnel_is_both_time_and_distance_unless_the_recording_was_stopped():
    before, after = moving(range(100)), moving(range(200, 300))

    through, stopped = track(before + after), track(before, after)

    assert (through.moving_s, round(through.distance_m)) == (300, 897)
    assert (stopped.moving_s, round(stopped.distance_m)) == (199, 594)


@pytest.mark.parametrize("step", [6, 30, 300])
def test_sparse_points_keep_their_duration_and_speed(step):
    run = track(moving(range(0, 3601, step)))

    assert (run.moving_s, round(run.distance_m)) == (3601, 10_800)
    assert run.streams.speed == pytest.approx(3, abs=0.01)


def test_bad_fixes_add_no_distance():
    points = moving(range(100))
    points[20] = gpx_point(at(20), 50_000)
    points[60] = f'<trkpt lat="0" lon="0">{tag("time", at(60).isoformat())}</trkpt>'

    assert track(points).distance_m == pytest.approx(297, abs=7)


def test_a_trainer_ride_at_one_position_is_all_moving_time():
    ride = track(moving(range(360), speed=0, power=200))

    assert (ride.sport, ride.moving_s, ride.distance_m) == ("cycling", 360, None)


def test_each_track_is_an_activity():
    data = gpx_file(gpx_track(moving(range(60))), gpx_track(moving(range(4000, 4030))))

    assert [(a.start, a.moving_s) for a in read(data).activities] == [(START, 60), (at(4000), 30)]


@pytest.mark.parametrize(
    ("spelling", "warnings"),
    [
        ("2025-03-01T10:00:{:02}+01:00", []),
        ("2025-03-01T03:30:{:02}.1234567-0530", []),
        ("2025-03-01 09:00:{:02} UTC", []),
        ("2025-3-1T9:00:{:02}Z", []),
        ("2025-03-01T09:00:{:02}", [NO_ZONE]),
    ],
)
def test_times_are_brought_to_utc(spelling, warnings):
    contents = read(gpx_file(gpx_track(gpx_point(spelling.format(s), s) for s in range(9))))

    start = contents.activities[0].start
    assert (start, start.tzinfo, contents.warnings) == (START, dt.UTC, warnings)


def test_points_with_unreadable_times_are_reported():
    contents = read(gpx_file(gpx_track([*moving(range(3)), gpx_point("a while later", 9)])))

    np.testing.assert_equal(contents.activities[0].streams.time, [0, 1, 2])
    assert contents.warnings == [UNREADABLE_TIMES]


def test_a_track_with_only_unreadable_times_is_not_called_a_route():
    with pytest.raises(UnreadableFile, match="times"):
        read(gpx_file(gpx_track([gpx_point("01/03/2025 9h00", 0)] * 3)))


@pytest.mark.parametrize(
    "body",
    [
        gpx_track(gpx_point(None, metres) for metres in range(9)),
        gpx_track(gpx_point(START, metres) for metres in range(9)),
        gpx_track(gpx_point(at(s).replace(year=1970), s) for s in range(9)),
        tag("rte", "".join(moving(range(9))).replace("trkpt", "rtept")),
        gpx_track([], sport="running"),
    ],
    ids=["no times", "one time", "times from 1970", "route points", "no points"],
)
def test_a_route_is_refused_by_name(body):
    with pytest.raises(UnrecognisedFile, match=r"route.*not a recorded activity"):
        read(gpx_file(body))
