import numpy as np

from training.metrics import zones


def seconds_in(values, threshold, scheme):
    spent = zones.time_in_zones(np.array(values, float), threshold, scheme)
    return [zone.seconds for zone in spent]


def test_an_upper_bound_belongs_to_its_own_power_zone():
    tops = [110, 150, 180, 210, 240, 300]
    assert seconds_in(tops, 200, zones.POWER) == [1, 1, 1, 1, 1, 1, 0]
    assert seconds_in([top + 1 for top in tops], 200, zones.POWER) == [0, 1, 1, 1, 1, 1, 1]


def test_heart_rate_zones_meet_without_a_gap():
    spent = zones.time_in_zones(np.array([150.0]), 170, zones.HEART_RATE)
    limits = [(zone.lowest, zone.highest) for zone in spent]
    assert limits == [(0, 115), (116, 141), (142, 159), (160, 178), (179, None)]
    assert [zone.name for zone in spent if zone.seconds] == ["Tempo"]


def test_coasting_counts_and_a_dropout_does_not():
    assert seconds_in([0, 0, np.nan], 200, zones.POWER) == [2, 0, 0, 0, 0, 0, 0]
