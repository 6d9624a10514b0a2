"""Recordings that lie, and odd ones that are true."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from tests.training.metrics.outings import Exactly, drive, outing, ride, run, stand
from training.metrics.cleaning.clean import Recorded, clean
from training.metrics.efforts import best_efforts
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds
from training.readers.records import ActivityRecord
from training.summaries import score_of

pytestmark = pytest.mark.filterwarnings("error")

KNOWN = Thresholds(ftp=250, lthr=165, pace=270)
NAN = float("nan")
NO_SENSORS = ("power", "heart_rate", "cadence", "climb")
PULSE, CADENCE, ALTITUDE, SPEED = ("heart_rate",), ("cadence",), ("climb",), ("speed",)
TOWN = [drive(1.5, 12), stand(0.7), drive(0.5, 4), drive(2, 13), stand(1), drive(1, 11)]
INTERVALS = [ride(0.5, power=420, heart_rate=180), ride(0.5, power=120, heart_rate=150)] * 12


def load(recorded, thresholds=KNOWN, **summary):
    return score_of(ActivityRecord(recorded.sport, **summary), recorded, thresholds).load


def reasons(recorded):
    return [part["reason"] for part in recorded.left_out]


def on_a_ride(fault, truth=None):
    """The parts with the fault, and those that were ridden."""
    middle = truth or ride(fault[0])
    return "cycling", [ride(30), fault, ride(30)], [ride(30), middle, ride(30)]


def after(sport, *faults):
    start = ride(60) if sport == "cycling" else run(40)
    return sport, [start, *faults], [start]


# The reason, the sport, what was recorded, what was done, and the sensors to do without in turn.
LIES = {
    "stuck high": ("stuck_power", *on_a_ride(ride(1.5, power=Exactly(1800))), [PULSE, CADENCE]),
    "stuck briefly": ("stuck_power", *on_a_ride(ride(0.4, power=Exactly(1300))), [PULSE]),
    "stuck at 600": ("stuck_power", *on_a_ride(ride(5, power=Exactly(600))), [PULSE]),
    "stuck at 330": ("stuck_power", *on_a_ride(ride(25, power=Exactly(330))), [CADENCE]),
    "stuck at 380": ("stuck_power", *on_a_ride(ride(30, power=Exactly(380))), [PULSE]),
    "stuck at 250": ("stuck_power", *on_a_ride(ride(50, power=Exactly(250))), [CADENCE]),
    "stuck early": (
        "stuck_power",
        "cycling",
        [ride(3), ride(57, power=Exactly(450))],
        [ride(60)],
        [],
    ),
    "stuck low": ("stuck_power", *on_a_ride(ride(40, power=Exactly(35))), [CADENCE]),
    "stuck at a stop": ("stuck_power", *on_a_ride(stand(8, power=Exactly(260)), stand(8)), []),
    "wild": ("impossible_power", *on_a_ride(ride(3, power=1400)), [PULSE]),
    "off the scale": ("impossible_power", *on_a_ride(ride(2, power=4000)), [PULSE]),
    "effortless": ("impossible_power", *on_a_ride(ride(2, power=750)), [CADENCE]),
    "spike": ("impossible_power", *on_a_ride(ride(2 / 60, power=2100)), [PULSE]),
    "miscalibrated": ("impossible_power", "cycling", [ride(60, power=900)], [ride(60)], []),
    "dies": ("dead_meter", *on_a_ride(ride(80, power=0)), [PULSE, CADENCE, ALTITUDE, SPEED]),
    "dies with cadence": ("dead_meter", *on_a_ride(ride(50, power=0, cadence=0)), [PULSE, SPEED]),
    "drops out": ("dead_meter", *on_a_ride(ride(6, power=0)), [PULSE]),
    "stutters": (
        "dead_meter",
        "cycling",
        [ride(1.5), ride(0.5, power=0)] * 30,
        [ride(60)],
        [PULSE],
    ),
    "drops out with cadence": ("dead_meter", *on_a_ride(ride(8, power=0, cadence=0)), [ALTITUDE]),
    "ride left on": ("standing_still", *after("cycling", stand(540)), [NO_SENSORS, PULSE, SPEED]),
    "run left on": ("standing_still", *after("running", stand(540)), [PULSE, CADENCE, SPEED]),
    "left on briefly": ("standing_still", *after("running", stand(15)), [PULSE]),
    "drifting": ("standing_still", *after("running", stand(200, speed=0.3)), [PULSE]),
    "taken off": (
        "standing_still",
        *after("running", stand(400, heart_rate=NAN, speed=NAN, cadence=NAN)),
        [PULSE],
    ),
    "strap left behind": (
        "standing_still",
        *after("running", stand(300, heart_rate=Exactly(145))),
        [],
    ),
    "pottering": (
        "standing_still",
        *after("running", *[stand(9), stand(1, speed=1, cadence=50, heart_rate=90)] * 20, stand(9)),
        [PULSE],
    ),
    "long lunch": ("standing_still", *on_a_ride(stand(150), ride(0)), [NO_SENSORS]),
    "gym left on": (
        "standing_still",
        "strength",
        [stand(45, heart_rate=125), stand(480)],
        [stand(45, heart_rate=125)],
        [SPEED],
    ),
    "motorway": ("vehicle", *after("running", drive(20, 28)), [PULSE, CADENCE]),
    "town": ("vehicle", *after("running", stand(2), *TOWN), [PULSE, CADENCE]),
    "bus": ("vehicle", *after("running", drive(10, 6.8)), [CADENCE]),
    "driven there": ("vehicle", "running", [drive(9, 15), run(40)], [run(40)], [PULSE]),
    "driven home": ("vehicle", *after("cycling", drive(40, 26)), [NO_SENSORS, PULSE, ALTITUDE]),
    "train": ("vehicle", *on_a_ride(drive(50, 35), ride(0)), [NO_SENSORS]),
    "through town": ("vehicle", *after("cycling", drive(25, 13, climb=0.01)), []),
    "sitting in a car": ("vehicle", *after("cycling", stand(25, speed=15)), [ALTITUDE]),
    "driven from the lake": ("vehicle", *after("rowing", drive(25, 22)), [PULSE]),
    "chairlift": ("lift", *on_a_ride(drive(25, 4, climb=1.2), ride(0)), [PULSE]),
    "gps jump": (
        "impossible_speed",
        "running",
        [run(20), run(0.1, speed=150), run(20)],
        [run(40.1)],
        [PULSE, CADENCE],
    ),
    "pulse stuck": (
        "faulty_pulse",
        "rowing",
        [run(30), run(30, heart_rate=Exactly(188))],
        [run(60)],
        [],
    ),
}

DESCENT = ride(25, power=0, cadence=0, heart_rate=105, speed=16, climb=-1.1)
TRUTHS = {
    "14 hours": ("cycling", [ride(200, power=150, heart_rate=120), stand(8)] * 4, [NO_SENSORS]),
    "speed sensor lost": ("cycling", [ride(20), ride(70, speed=0)], [PULSE, ("power", "cadence")]),
    "speed sensor silent": ("cycling", [ride(20), ride(90, speed=NAN)], [NO_SENSORS]),
    "recovery spin": (
        "cycling",
        [ride(10, heart_rate=100), ride(60, heart_rate=96, speed=0)],
        [("power", "cadence")],
    ),
    "descent": ("cycling", [ride(70, climb=0.3), DESCENT], [ALTITUDE, PULSE, CADENCE, NO_SENSORS]),
    "soft pedalling down": (
        "cycling",
        [ride(70), ride(15, power=0, cadence=60, heart_rate=110, speed=14, climb=-0.8)],
        [ALTITUDE, PULSE],
    ),
    "rough descent": (
        "cycling",
        [ride(70, speed=3), ride(15, power=0, cadence=0, heart_rate=150, speed=5, climb=-0.7)],
        [ALTITUDE],
    ),
    "sprint": ("cycling", [ride(30), ride(0.25, power=1400, heart_rate=175), ride(9)], [PULSE]),
    "kilo": ("cycling", [ride(30), ride(1, power=900, heart_rate=190), ride(9)], [PULSE]),
    "professional": ("cycling", [ride(20), ride(60, power=430, heart_rate=178, speed=14)], [PULSE]),
    "intervals": ("cycling", [ride(15), *INTERVALS], [PULSE]),
    "erg": (
        "cycling",
        [ride(10, power=130)] + [ride(4, power=Exactly(w)) for w in (400, 120) * 4],
        [PULSE],
    ),
    "one erg block": (
        "cycling",
        [ride(15, power=140), ride(20, power=Exactly(280), heart_rate=165), ride(9, power=120)],
        [PULSE],
    ),
    "spinning between efforts": (
        "cycling",
        [ride(2, power=330, heart_rate=165), ride(0.75, power=0, cadence=55, speed=4)] * 10,
        [PULSE, SPEED],
    ),
    "rolling hills": (
        "cycling",
        [ride(3, speed=6, climb=0.2), ride(0.75, power=0, speed=13, climb=-0.8)] * 15,
        [PULSE, ALTITUDE],
    ),
    "wrong wheel size": ("cycling", [ride(60, speed=25)], [PULSE, ("power", "cadence")]),
    "cafe": ("cycling", [ride(60), stand(40), ride(60)], [PULSE]),
    "track sprints": ("running", [run(15)] + [run(0.3, speed=9), stand(8)] * 5, [PULSE, CADENCE]),
    "fast mile": ("running", [run(15), run(4, speed=6.7, heart_rate=190)], [PULSE, CADENCE]),
    "treadmill": ("running", [run(50, speed=0)], [PULSE, CADENCE, NO_SENSORS]),
    "onto a treadmill": ("running", [run(10), run(50, speed=0)], [PULSE, CADENCE]),
    "vertical": ("running", [run(35, speed=0.9, climb=0.5, heart_rate=175)], [PULSE, CADENCE]),
    "steep hike": ("hiking", [run(300, speed=0.35, cadence=0, heart_rate=100)], [PULSE]),
    "lifting": ("strength", [stand(1, heart_rate=140), stand(4, heart_rate=85)] * 15, [SPEED]),
    "yoga": ("yoga", [stand(60, heart_rate=80), stand(15, heart_rate=58)], [SPEED]),
    "swim": ("swimming", [stand(5, heart_rate=130), stand(150, heart_rate=NAN)], [SPEED]),
}


def cases(table):
    return [
        pytest.param(*row[:-1], without, every, id=f"{name}-{'-'.join(without)}-{every}")
        for name, row in table.items()
        for without, every in [((), 2), *((sensors, 1) for sensors in [(), *row[-1]])]
    ]


@pytest.mark.parametrize(("reason", "sport", "recorded", "done", "without", "every"), cases(LIES))
def test_a_lie_is_named_and_the_rest_is_scored(reason, sport, recorded, done, without, every):
    cleaned = clean(outing(sport, *recorded, without=without, every=every))
    truth = outing(sport, *done, without=without, every=every)

    assert reasons(cleaned) == [reason]
    assert load(cleaned) == approx(load(truth), rel=0.1)
    assert cleaned.moving_s == approx(truth.moving_s, rel=0.03)
    assert (cleaned.distance_m or 0) == approx(truth.distance_m or 0, rel=0.03)
    true_bests = best_efforts(sport, truth.streams)
    for span, best in best_efforts(sport, cleaned.streams).items():
        assert best <= 1.15 * true_bests.get(span, best)


@pytest.mark.parametrize(("sport", "parts", "without", "every"), cases(TRUTHS))
def test_an_odd_but_true_recording_is_left_alone(sport, parts, without, every):
    recorded = outing(sport, *parts, without=without, every=every)

    assert clean(recorded) == recorded


@pytest.mark.parametrize("name", LIES)
def test_counting_it_after_all_gives_back_the_recording(name):
    reason, sport, parts, *_ = LIES[name]
    recorded = outing(sport, *parts)
    cleaned = clean(recorded, counted=[reason])

    assert cleaned.is_whole and reasons(cleaned) == [reason]
    assert replace(cleaned, left_out=[]) == recorded


@pytest.mark.parametrize("dead", [0, NAN])
def test_with_no_threshold_heart_rate_a_dead_stretch_counts_like_the_riders_own_riding(dead):
    cleaned = clean(outing("cycling", ride(40), ride(80, power=dead)))

    assert load(cleaned, Thresholds(ftp=180)) == approx(200, rel=0.01)


def test_two_faults_in_one_ride_are_both_found():
    parts = ride(30), ride(2, power=Exactly(1500)), ride(28), stand(10), drive(30, 27), stand(400)
    cleaned = clean(outing("cycling", *parts))

    assert reasons(cleaned) == ["standing_still", "vehicle", "stuck_power"]
    assert cleaned.left_out[-1]["stretches"] == [[1800, 1920]]
    assert load(cleaned) == approx(52, abs=1)


def test_a_ride_saved_as_a_run_keeps_its_time_and_makes_no_record():
    cleaned = clean(outing("running", run(60, speed=8.5)))

    assert (reasons(cleaned), cleaned.moving_s) == (["impossible_speed"], 3600)
    assert load(cleaned) == approx(load(outing("rowing", run(60))))
    assert best_efforts("running", cleaned.streams) == {}


def test_the_devices_own_load_is_not_used_once_it_is_known_to_hold_a_fault():
    cleaned = clean(outing("cycling", ride(30), ride(1.5, power=Exactly(1800)), ride(30)))

    assert load(cleaned, Thresholds(), reported_load=744) == approx(47, abs=2)


def test_a_timer_that_ran_on_with_nothing_recorded_is_not_riding():
    recorded = outing("cycling", ride(60), without=NO_SENSORS)

    assert clean(replace(recorded, moving_s=14_000)).moving_s == 3600
    assert clean(replace(recorded, moving_s=14_000, distance_m=110_000)).moving_s == 14_000


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (Recorded("running", None, 34_800, None, 7200), ["standing_still"]),
        (Recorded("cycling", None, 36_000, None, 28_800), ["standing_still"]),
        (Recorded("cycling", None, 3600, None, None, listed_power=682), ["impossible_power"]),
        (Recorded("motorcycling", None, 10_800), ["motorised"]),
        (Recorded("running", None, 30 * 3600, None, 100_000), []),
        (Recorded("cycling", None, 3 * 3600, None, 4000), []),
        (Recorded("cycling", None, 3600, None, None, listed_power=440), []),
        (Recorded("motocross", None, 3600), []),
    ],
)
def test_a_row_of_a_list_is_judged_by_its_summary(row, expected):
    cleaned = clean(row)

    assert reasons(cleaned) == expected
    assert not expected or load(cleaned, reported_normalized_power=row.listed_power) < 60


def test_a_drive_in_a_sport_that_the_device_did_not_know_brings_no_load():
    recorded = outing("other", drive(5, 9), drive(90, 24), drive(5, 10), without=NO_SENSORS)

    assert load(clean(recorded)) == 0


def test_motors_and_lifts_do_some_of_the_work():
    def hours(count, sport, **summary):
        return load(Recorded(sport, None, 3600 * count), **summary)

    assert hours(1, "e_biking") < 0.6 * hours(1, "cycling")
    assert 60 < hours(6, "downhill") == hours(6, "snowboarding") < 110
    assert hours(6, "downhill", rpe=5) < hours(6, "skiing", rpe=5) / 2


@pytest.mark.parametrize("sport", ["cycling", "running", "other"])
@pytest.mark.parametrize("seconds", [0, 1, 2, 11, 179, 700])
@pytest.mark.parametrize("value", [0, NAN, 30, 3000])
def test_any_samples_can_be_judged(sport, seconds, value):
    column = np.full(seconds, value, np.float32)
    streams = Streams(np.arange(seconds, dtype=np.int32), *[column] * 5)

    assert (clean(Recorded(sport, streams, seconds)).moving_s or 0) <= seconds
