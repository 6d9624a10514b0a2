import pytest

from training.metrics import critical_power
from training.metrics.efforts import DURATIONS


def test_two_efforts_give_the_worked_value():
    model = critical_power.fit({180: 350, 720: 290})
    assert (model.watts, model.reserve_j) == pytest.approx((270, 14_400))


def test_sprints_and_long_rides_stay_out_of_the_fit():
    curve = {span: 250 + 20_000 / span for span in DURATIONS} | {5: 900, 3600: 180}
    model = critical_power.fit(curve)
    assert (model.watts, model.reserve_j) == pytest.approx((250, 20_000))


@pytest.mark.parametrize(
    "curve",
    [
        pytest.param({}, id="nothing"),
        pytest.param({120: 400, 180: 350, 300: 310}, id="only short efforts"),
        pytest.param({720: 290, 1200: 280}, id="only long efforts"),
        pytest.param({120: 205, 300: 202, 1200: 200}, id="steady riding"),
        pytest.param({120: 600, 1200: 150}, id="one hard effort in an easy ride"),
        pytest.param({120: 340, 180: 340, 300: 340, 720: 220, 1200: 200}, id="a step"),
    ],
)
def test_efforts_that_were_not_all_out_give_no_fit(curve):
    assert critical_power.fit(curve) is None
