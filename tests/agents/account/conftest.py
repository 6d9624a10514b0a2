import pytest

from tests.fakes.oura import FakeOura


@pytest.fixture
def oura(outside, rider):
    oura = outside.add(FakeOura())
    oura.night(rider.day(), hrv=61.7319)
    oura.connect(rider)
    return oura
