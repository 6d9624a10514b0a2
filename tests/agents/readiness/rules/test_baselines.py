import datetime as dt

import pytest

from agents.readiness.rules.cycle import luteal_nights
from agents.readiness.rules.snapshot import Series
from tests.agents.readiness.rules.snapshots import DAY, call, series, signal
from training.metrics.fitness import monotony


def after(*nights):
    """A call after a steady month and then these nights of HRV and heart rate, today's last."""
    wellness = {
        key: Series("csv", (*series(key, None).values[:-1], *values))
        for key, values in zip(("hrv", "resting_hr"), zip(*nights, strict=True), strict=True)
    }
    return call(wellness=wellness)


def periods(*days_ago):
    return tuple(DAY - dt.timedelta(n) for n in days_ago)


def test_a_step_for_the_better_starts_the_baseline_again_with_no_doubt():
    decision = after(*[(90, 40)] * 8)
    assert (signal(decision, "hrv").baseline, signal(decision, "hrv").doubt) == (90, "")
    assert after(*[(90, 40)] * 8, (63, 48)).verdict == "MODIFY"


def test_bad_nights_that_come_and_go_are_no_step():
    assert after(*[(42, 58), (42, 58), (60, 50)] * 3, (42, 58)).verdict == "MODIFY"


def test_getting_over_a_bad_week_is_no_very_good_morning():
    decision = after(*[(42, 58)] * 7, (60, 50), (72, 45))
    assert (decision.verdict, decision.cue) == ("GO", None)


def test_a_week_of_short_nights_is_no_new_normal():
    sleep = Series("csv", (*series("sleep_hours", 5).values, *[5] * 9))
    assert call(wellness={"sleep_hours": sleep}).verdict == "MODIFY"


@pytest.mark.parametrize(
    ("began", "nights"),
    [
        ((), []),
        ((0,), range(1, 14)),
        ((14,), range(15, 28)),
        ((15,), [0, *range(16, 29)]),
        # A period that is ticked on two days is one period.
        ((15, 14), [0, *range(16, 29)]),
        # Her own cycles are 24 days long.
        ((36, 12), [0, 1, *range(13, 26), *range(37, 50)]),
        # Long overdue, or not ticked.
        ((40,), [*range(7, 26), *range(41, 54)]),
    ],
)
def test_which_nights_are_luteal(began, nights):
    assert luteal_nights(periods(*began), DAY) == set(nights)


def test_the_luteal_phase_is_allowed_for_and_the_receipt_says_so():
    today = {"hrv": 50, "resting_hr": 54, "temperature": 0.7}
    assert call(today).verdict == call(today, cycle_starts=periods(5)).verdict == "MODIFY"
    decision = call(today, cycle_starts=periods(16))
    assert decision.verdict == "GO"
    assert all("your cycle" in signal(decision, key).note for key in today)
    assert call({"hrv": 37, "resting_hr": 60}, cycle_starts=periods(16)).verdict == "MODIFY"


def test_monotony_is_undefined_for_equal_loads_whatever_their_rounding():
    assert monotony([60, 0, 100, 50, 0, 150, 80]) == pytest.approx(1.263, abs=0.001)
    assert monotony([70.1] * 7) is monotony([0] * 7) is None
