import numpy as np
import pytest

from tests.training.readers.xml_reading import START, at, load, only_activity, read
from tests.xml_writers import tag, tcx, tcx_activity, tcx_file, tcx_lap, tcx_point
from training.readers.recordings.activities import CLOCK_JUMPED, NO_DATE
from training.readers.records import UnreadableFile, UnrecognisedFile
from training.readers.xml.text import CUT_SHORT


def riding(seconds, **values):
    return [tcx_point(at(second), **{"power": 200, **values}) for second in seconds]


def one_lap(points, sport="Biking", **claims):
    return tcx_file(tcx_activity(tcx_lap(START, points, **claims), sport=sport))


def test_it_reads_a_ride():
    contents = read(tcx(START))

    (ride,) = contents.activities
    assert (contents.source, contents.warnings) == ("tcx", [])
    assert (ride.sport, ride.start, ride.name) == ("cycling", START, "")
    assert (ride.moving_s, ride.elapsed_s, ride.distance_m) == (600, 600, 4800)
    assert ride.streams.time.tolist() == list(range(600))
    assert set(ride.streams.power) == {200}
    assert set(ride.streams.heart_rate) == {140}
    assert set(ride.streams.speed) == {8}


def test_it_reads_a_runs_cadence_speed_and_altitude():
    extra = tag("AltitudeMeters", 31.5) + tag("x:Speed", 3.25) + tag("x:RunCadence", 88)

    run = only_activity(one_lap(riding(range(9), extra=extra), sport="Running"))

    streams = run.streams
    assert run.sport == "running"
    assert (streams.altitude[0], streams.speed[0], streams.cadence[0]) == (31.5, 3.25, 88)


def test_the_first_line_of_the_notes_is_the_name():
    activity = tcx_activity(tcx_lap(START, seconds=60), notes="Hills &amp; dales\nFelt good")

    assert only_activity(tcx_file(activity)).name == "Hills & dales"


def test_an_indoor_ride_needs_only_time_and_power():
    ride = only_activity(one_lap(riding(range(360)), sport="Other"))

    assert (ride.sport, ride.moving_s, ride.distance_m) == ("cycling", 360, None)
    assert load(ride) == pytest.approx(10)


def test_speed_alone_does_not_make_another_sport_a_ride():
    descent = [tcx_point(at(second), metres=12 * second) for second in range(60)]

    assert only_activity(one_lap(descent, sport="Other")).sport == "other"


def test_a_break_between_laps_is_not_riding():
    laps = [tcx_lap(at(s), riding(range(s, s + 1800)), seconds=1800) for s in (0, 5400)]

    ride = only_activity(tcx_file(tcx_activity(*laps)))

    assert (ride.moving_s, ride.elapsed_s) == (3600, 7200)
    assert load(ride) == pytest.approx(100)


def test_an_average_that_leaves_out_coasting_is_not_used():
    points = [tcx_point(at(s), power=0 if s // 60 % 2 else 200) for s in range(600)]

    ride = only_activity(one_lap(points, seconds=600, average_power=200))

    assert (ride.streams.power.mean(), ride.average_power) == (100, None)


def test_sparse_points_count_for_the_time_between_them():
    ride = only_activity(one_lap(riding(range(0, 3600, 6))))

    assert ride.moving_s == 3600
    assert load(ride) == pytest.approx(100)


def test_partial_points_at_fractions_of_a_second_are_merged():
    points = []
    for second in range(360):
        points += [
            tcx_point(at(second + 0.12), heart_rate=150),
            tcx_point(at(second + 0.5), power=200),
            tcx_point(at(second + 0.873), metres=8 * second),
        ]

    ride = only_activity(one_lap(points))

    assert (ride.start, ride.moving_s, ride.elapsed_s, ride.distance_m) == (START, 360, 360, 2872)
    assert (set(ride.streams.power), set(ride.streams.heart_rate)) == ({200}, {150})


def test_a_clock_jump_is_not_time():
    jump = 48 * 86400
    contents = read(one_lap(riding([*range(10), *range(jump, jump + 50)]), seconds=jump + 50))

    (ride,) = contents.activities
    assert (ride.start, ride.moving_s, ride.elapsed_s) == (START, 60, 60)
    assert contents.warnings == [CLOCK_JUMPED]


def test_a_clock_that_was_never_set_gives_no_date():
    contents = read(tcx(START.replace(year=1970), seconds=60))

    assert (contents.activities[0].start, contents.warnings) == (None, [NO_DATE])


@pytest.mark.parametrize("claim", [0, -5, "NaN", "soon", 3, 600_000])
def test_totals_that_are_absent_or_wrong_come_from_the_points(claim):
    points = [tcx_point(at(second), metres=5 * second) for second in range(600)]

    ride = only_activity(one_lap(points, seconds=claim, metres=0))

    assert (ride.moving_s, ride.distance_m) == (600, 2995)


def test_an_odometer_may_start_again_with_each_lap():
    points = [tcx_point(at(second), metres=5 * (second % 100)) for second in range(300)]

    assert only_activity(one_lap(points)).distance_m == 3 * 495


def test_laps_with_no_track_give_totals_and_averages():
    first = tcx_lap(START, seconds=600, metres=5000, average_power=100, average_hr=120)
    second = tcx_lap(at(900), seconds=1800, metres=16000, average_power=200, average_hr=160)

    ride = only_activity(tcx_file(tcx_activity(first, second)))

    assert (ride.start, ride.moving_s, ride.elapsed_s) == (START, 2400, 2700)
    assert (ride.distance_m, ride.average_power, ride.average_hr) == (21000, 175, 150)
    assert ride.streams is None


def test_points_after_the_last_lap_are_part_of_the_activity():
    lap, rest = tcx_lap(START, riding(range(60)), seconds=60), riding(range(60, 200))

    assert only_activity(tcx_file(tcx_activity(lap, tag("Track", "".join(rest))))).moving_s == 200


def test_a_multisport_session_gives_its_legs_without_the_transition():
    ride = tcx_activity(tcx_lap(START, riding(range(100)), seconds=100))
    run = tcx_activity(tcx_lap(at(130), riding(range(130, 180)), seconds=50), sport="Running")
    transition = tag("Transition", tag("Track", "".join(riding(range(100, 130)))))
    session = tag("FirstSport", ride) + tag("NextSport", transition + run)

    legs = read(tcx_file(tag("MultiSportSession", session))).activities

    assert [(leg.sport, leg.start, len(leg.streams.time)) for leg in legs] == [
        ("cycling", START, 100),
        ("running", at(130), 50),
    ]


def test_a_file_cut_short_gives_what_came_before():
    data = tcx(START)
    contents = read(data[: data.index(b"09:05:00Z")])

    (ride,) = contents.activities
    assert (ride.moving_s, ride.distance_m, contents.warnings) == (300, 299 * 8, [CUT_SHORT])


def test_garbage_after_the_activity_loses_nothing():
    contents = read(tcx(START).replace(b"</Activities>", b"\x9c<<\x01=" * 40))

    assert (contents.activities[0].distance_m, contents.warnings) == (4800, [CUT_SHORT])


def test_impossible_samples_are_missing():
    ride = only_activity(tcx(START, seconds=4, power=[200, 65535], heart_rate=[0, 255, 140, 141]))

    np.testing.assert_equal(ride.streams.power, [200, np.nan, 200, np.nan])
    np.testing.assert_equal(ride.streams.heart_rate, [np.nan, np.nan, 140, 141])


@pytest.mark.parametrize("kind", ["Course", "Workout"])
def test_a_plan_is_refused_by_name(kind):
    plan = tag(kind, tcx_lap(START, riding(range(60)), seconds=60))

    with pytest.raises(UnrecognisedFile, match=f"{kind.lower()}.*not a recorded activity"):
        read(tcx_file(plan, section=f"{kind}s"))


def test_an_empty_activity_is_refused():
    with pytest.raises(UnreadableFile, match="no recorded activity"):
        read(one_lap([], seconds=0))
