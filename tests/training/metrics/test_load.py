import numpy as np
import pytest
from pytest import approx

from training.metrics.load import score
from training.metrics.streams import Streams
from training.metrics.thresholds import Thresholds

pytestmark = pytest.mark.filterwarnings("error")

HOUR = 3600
MILE_KM = 1.609344
FTP = Thresholds(ftp=250)
HEART = Thresholds(lthr=170, resting_hr=50, max_hr=190)
EVERYTHING = Thresholds(ftp=250, lthr=170, resting_hr=50, max_hr=190, pace=300)


def streams(time=range(HOUR), **columns):
    """Each column is one value, or a list of values that share the samples equally."""
    samples = {
        name: np.repeat(np.array(values, np.float32), len(time) // np.size(values))
        for name, values in columns.items()
    }
    return Streams(time=np.array(time, np.int32), **samples)


def ride(thresholds, time=range(HOUR), **columns):
    return score(sport="cycling", thresholds=thresholds, streams=streams(time, **columns))


def test_an_hour_at_ftp_is_100():
    result = ride(FTP, power=250)

    assert (result.load, result.source, result.normalized_power) == (approx(100), "power", 250)
    assert result.method == "Normalised power of 250 W against an FTP of 250 W."


def test_a_cafe_stop_is_not_riding():
    assert ride(FTP, [*range(1800), *range(5400, 7200)], power=250).load == approx(100)


def test_load_does_not_add_across_parts():
    assert ride(FTP, range(2 * HOUR), power=[125, 250]).load == approx(145.7, abs=0.05)


@pytest.mark.parametrize(("step", "seconds"), [(10, 1209), (11, 1200)])
def test_gaps_of_up_to_ten_seconds_are_filled(step, seconds):
    time = [*range(600), *range(599 + step, 1199 + step)]

    assert ride(FTP, time, power=250).load == approx(seconds / 36)


def test_coasting_counts_and_missing_power_does_not():
    coasting, missing = ride(FTP, power=[250, 0]), ride(FTP, power=[250, np.nan])

    assert coasting.normalized_power == approx(250 * 0.5**0.25, rel=0.01)
    assert (missing.normalized_power, missing.load) == (250, approx(50))
    assert "leaving out 30 min without power" in missing.method


def test_spikes_are_missing_power():
    assert ride(FTP, power=[250] * 599 + [2501]).normalized_power == 250


@pytest.mark.parametrize("step", [2, 6, 15, 60])
def test_sparse_samples_count_for_their_time_but_pauses_do_not(step):
    time = [*range(0, 1800, step), *range(5400, 7200, step)]

    assert ride(FTP, time, power=250).load == approx(100)
    assert ride(HEART, time, heart_rate=170).load == approx(100)


def test_a_sensor_that_reports_every_few_records_covers_them_all():
    assert ride(FTP, power=[250, np.nan, np.nan] * 1200).load == approx(100)
    assert ride(HEART, heart_rate=[170, np.nan, np.nan] * 1200).load == approx(100)


def test_time_after_the_meter_died_is_scored_from_heart_rate():
    result = ride(EVERYTHING, range(2 * HOUR), power=[250, np.nan], heart_rate=150)

    assert (result.load, result.source) == (approx(163.3, abs=0.05), "power")
    assert "60 min without power scored from heart rate" in result.method


def test_a_dead_meter_asks_for_a_threshold_heart_rate():
    result = ride(FTP, power=[250, np.nan], heart_rate=150)

    assert result.load == approx(100)
    assert "30 min without power counted like the rest" in result.method
    assert "no threshold heart rate is set" in result.method


@pytest.mark.parametrize("power", [0, np.nan, [250] + [np.nan] * 59])
def test_a_meter_that_hardly_worked_is_passed_over(power):
    assert ride(FTP, power=power, heart_rate=150).source == "estimated"


def test_normalized_power_needs_thirty_seconds_but_no_ftp():
    result = ride(Thresholds(), power=200)

    assert (result.normalized_power, result.source) == (200, "estimated")
    assert "no FTP is set" in result.method
    assert ride(FTP, range(29), power=200).normalized_power is None


def test_running_power_never_meets_a_cycling_ftp():
    result = score(sport="running", thresholds=FTP, streams=streams(power=320))

    assert (result.source, result.normalized_power) == ("estimated", None)


@pytest.mark.parametrize(("female", "load"), [(False, 63.3), (True, 65.65)])
def test_heart_rate_load_is_trimp_against_an_hour_at_threshold(female, load):
    result = ride(Thresholds(lthr=170, resting_hr=50, max_hr=190, female=female), heart_rate=150)

    assert (result.load, result.source) == (approx(load, abs=0.05), "heart_rate")


@pytest.mark.parametrize(
    "thresholds",
    [Thresholds(lthr=195), Thresholds(lthr=195, max_hr=180), Thresholds(lthr=195, resting_hr=195)],
)
def test_assumed_heart_rates_suit_the_threshold(thresholds):
    assert ride(thresholds, heart_rate=195).load == approx(100)
    assert 100 < ride(thresholds, heart_rate=200).load < 120


def test_time_after_the_strap_died_counts_like_the_rest():
    result = ride(HEART, heart_rate=[170, 0])

    assert result.load == approx(100)
    assert "30 min without a reading" in result.method


def test_pace_load_is_the_square_of_relative_speed():
    result = score(
        sport="running",
        thresholds=Thresholds(pace=375 / MILE_KM),
        moving_s=HOUR,
        distance_m=HOUR / 469 * MILE_KM * 1000,
    )

    assert (result.load, result.source) == (approx(64, abs=0.1), "pace")


def test_pace_comes_from_speed_when_there_is_no_distance():
    result = score(sport="running", thresholds=EVERYTHING, streams=streams(speed=1000 / 300))

    assert result.load == approx(100)


@pytest.mark.parametrize(
    ("sport", "thresholds", "given", "source"),
    [
        ("cycling", EVERYTHING, {}, "power"),
        ("running", EVERYTHING, {}, "pace"),
        ("running", EVERYTHING, {"distance_m": 40_000}, "heart_rate"),
        ("running", EVERYTHING, {"distance_m": 0}, "heart_rate"),
        ("swimming", EVERYTHING, {}, "heart_rate"),
        ("cycling", HEART, {}, "heart_rate"),
        ("cycling", Thresholds(), {}, "reported"),
        ("cycling", Thresholds(), {"reported_load": None}, "rpe"),
        ("cycling", Thresholds(), {"reported_load": np.nan, "rpe": 11}, "estimated"),
    ],
)
def test_the_best_evidence_wins(sport, thresholds, given, source):
    evidence = {"distance_m": 10_000, "reported_load": 70, "rpe": 5} | given
    samples = streams(power=200, heart_rate=150)

    assert score(sport=sport, thresholds=thresholds, streams=samples, **evidence).source == source


def test_load_rises_with_effort():
    results = [score(sport="yoga", thresholds=FTP, moving_s=HOUR, rpe=n) for n in range(1, 11)]
    loads = [result.load for result in results]

    assert loads == sorted(set(loads))
    assert loads[8] == approx(100)
    assert results[0].method.startswith("Estimated")


def test_with_no_thresholds_the_load_is_an_estimate():
    by_heart = ride(Thresholds(), heart_rate=150)
    by_duration = score(sport="cycling", thresholds=Thresholds(), moving_s=HOUR)

    assert (by_heart.load, by_heart.source) == (approx(63.3, abs=0.05), "estimated")
    assert "no threshold heart rate is set" in by_heart.method
    assert (by_duration.load, by_duration.source) == (approx(46.24), "estimated")


@pytest.mark.parametrize("samples", [None, streams(range(0), power=200, heart_rate=150)])
def test_with_no_duration_there_is_no_load(samples):
    result = score(sport="cycling", thresholds=EVERYTHING, streams=samples, rpe=5)

    assert (result.load, result.source) == (None, None)


def test_a_reported_load_needs_no_duration():
    assert score(sport="cycling", thresholds=FTP, reported_load=80).load == 80


def test_decoupling_compares_the_halves_of_a_steady_ride():
    result = ride(Thresholds(), range(2 * HOUR), power=[193, 195], heart_rate=[136, 142])

    assert result.decoupling == approx(3.23, abs=0.005)
    assert result.efficiency == approx(194 / 139)


@pytest.mark.parametrize(
    ("time", "power", "heart_rate"),
    [
        (range(1800), 200, 140),
        (range(2 * HOUR), [100, 300] * 10, 140),
        (range(2 * HOUR), 200, [140, np.nan]),
    ],
    ids=["short", "intervals", "strap died"],
)
def test_other_rides_have_no_decoupling(time, power, heart_rate):
    result = ride(FTP, time, power=power, heart_rate=heart_rate)

    assert (result.efficiency, result.decoupling) == (None, None)
