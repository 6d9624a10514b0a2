import numpy as np
import pytest
from pytest import approx

from tests.training.metrics.outings import Exactly, outing, ride, run
from training.metrics.heart_rate_bests import best_heart_rates


def bests(sport, *parts, **options):
    return best_heart_rates(sport, outing(sport, *parts, **options).streams)


@pytest.mark.parametrize("every", [1, 5])
def test_each_duration_has_its_best_mean(every):
    found = bests("cycling", ride(38), ride(22, heart_rate=170), every=every)

    assert found["10"] == approx(172, abs=4)
    assert (found["1200"], found["3600"]) == approx((170, 149.5), abs=0.5)


def test_what_was_not_measured_is_absent():
    assert bests("cycling", ride(30), without=["heart_rate"]) is None
    assert list(bests("cycling", ride(15), ride(40, heart_rate=np.nan), ride(15))) == ["10"]


@pytest.mark.parametrize("before", [0, 20])
@pytest.mark.parametrize("minutes", [0.1, 1, 5])
def test_a_straps_spike_makes_none(before, minutes):
    parts = ride(before), ride(minutes, heart_rate=Exactly(205)), ride(30, heart_rate=Exactly(138))

    assert bests("cycling", *parts)["10"] < 143


def test_a_strap_that_finds_contact_late_counts_from_then():
    parts = ride(3, heart_rate=Exactly(70)), ride(30, heart_rate=Exactly(160))

    assert bests("cycling", *parts) == {"10": 160, "1200": 160}


@pytest.mark.parametrize(("before", "after"), [(10, 25), (25, 0), (0, 25), (0, 0)])
def test_cadence_lock_makes_none(before, after):
    locked = run(25, heart_rate=176, cadence=Exactly(88))
    found = bests("running", run(before), locked, run(after, cadence=Exactly(88)))

    assert max(found.values(), default=0) < 165


def test_a_race_at_a_pulse_that_matches_the_steps_counts():
    race = run(25, heart_rate=176, cadence=Exactly(88), speed=4.2)

    assert bests("running", run(10), race, run(10))["1200"] == approx(176, abs=1)
