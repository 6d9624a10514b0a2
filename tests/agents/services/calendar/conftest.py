import pytest

from tests.fakes.calendars import FakeCalendars


@pytest.fixture
def calendars(outside):
    return outside.add(FakeCalendars())
