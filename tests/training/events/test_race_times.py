import datetime as dt
from itertools import pairwise, product

import pytest

from training.events.race_evidence import Evidence, Run, choose, weekly_km
from training.events.race_times import predict
from training.metrics.races import HALF_MARATHON, MARATHON, Result

DISTANCES = (0.8, 1.609, 5, 7.3, 10, 21.09, HALF_MARATHON, 21.1, 30, MARATHON, 100, 350)
TODAY = dt.date(2026, 3, 3)


def test_any_runner_gets_their_own_result_back_and_slows_with_distance():
    for km, pace, weekly in product(DISTANCES, (150, 300, 720, 1500), (0, 50, 400)):
        result = Result(km, round(km * pace))
        said = {each: predict(result, weekly, each) for each in DISTANCES}
        assert said[km].seconds == result.seconds
        assert all(0 < each.low < each.seconds < each.high for each in said.values())
        for shorter, longer in pairwise(DISTANCES):
            assert (said[shorter].seconds - 1) / shorter < (said[longer].seconds + 1) / longer
            assert said[shorter].low <= said[longer].low + 1


def test_more_running_and_a_better_result_each_give_a_faster_marathon():
    by_volume = [predict(Result(10, 2700), km, MARATHON).seconds for km in (0, 30, 60, 120)]
    by_result = [predict(Result(10, s), 50, MARATHON).seconds for s in range(1600, 7200, 50)]
    assert by_volume == sorted(set(by_volume), reverse=True)
    assert by_result == sorted(set(by_result))


def test_an_elite_half_marathon_gives_elite_times():
    half = Result(HALF_MARATHON, 3600)
    assert 123 * 60 < predict(half, 190, MARATHON).seconds < 129 * 60
    assert 12.6 * 60 < predict(half, 190, 5).seconds < 13.5 * 60


def run(ago, km=10, seconds=3600, **parts):
    return Run(ago, TODAY - dt.timedelta(ago), km, seconds, **parts)


EASY = [run(n, efforts={720: 2.8 + n % 3 / 10, 3000: 2.8}) for n in range(0, 120, 2)]
THRESHOLD = Evidence("threshold", Result(13, 3600), TODAY)


def test_easy_running_predicts_nothing_and_one_fast_effort_does():
    assert choose(EASY, None, TODAY) is None
    basis = choose([*EASY, run(5, efforts={720: 4.1, 1200: 4, 3000: 3.2})], None, TODAY)
    assert (basis.evidence.source, basis.evidence.result) == ("effort", (4.8, 1200))


def test_the_best_recent_race_outranks_a_jogged_one_an_impossible_one_and_a_threshold():
    races = [run(ago, seconds=s, is_race=True) for ago, s in ((21, 2900), (3, 3500), (9, 600))]
    assert choose(EASY + races, THRESHOLD, TODAY).evidence.result == (10, 2900)


def test_older_and_weaker_evidence_has_a_wider_range():
    def width(runs, threshold=None):
        said = choose(EASY + runs, threshold, TODAY).predict(10)
        return said.high / said.low

    fresh, old = (width([run(ago, 13, is_race=True)]) for ago in (7, 300))
    assert fresh < min(old, width([], THRESHOLD), width([run(7, 13, is_hard=True)]))
    assert choose([run(400, is_race=True)], None, TODAY) is None


@pytest.mark.parametrize(
    ("runs", "km"),
    [
        (EASY, 35),
        (EASY[:7], 37.7),
        ([run(100)], 0),
        ([run(1), run(3, km=None, seconds=1800)], 15),
        ([run(3, is_race=True)], None),
    ],
)
def test_weekly_distance(runs, km):
    assert weekly_km(runs, TODAY) == km
