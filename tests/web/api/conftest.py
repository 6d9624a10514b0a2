import pytest

from tests.web.api.app import App


@pytest.fixture
def app(rider):
    return App(rider)
