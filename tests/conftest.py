import gc
import os
import socket
import sys

import pytest
import time_machine
from django.core.cache import cache

from agentlog import triggers
from tests.fakes.server import Outside
from tests.rider import NOW, Rider

pytest_plugins = ["tests.programs", "tests.databases", "tests.fixtures"]

# Containers often forbid bytecode, and then each process that a test starts compiles everything.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# At the usual 700, a tenth of the run goes on looking for garbage.
gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the long sweeps")
    parser.addoption(
        "--require-programs",
        action="store_true",
        help="fail, rather than skip, without a program such as PostgreSQL or Chromium",
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture
def clock():
    with time_machine.travel(NOW, tick=False) as traveller:
        yield traveller


@pytest.fixture
def committed(transactional_db):
    """Real commits, for threads and other processes. Django's clean-up would hit the triggers."""
    yield
    triggers.drop()


@pytest.fixture
def rider(db, clock):
    cache.clear()
    return Rider("ada", clock)


@pytest.fixture
def owner(client, rider):
    """A browser in which the rider is logged in."""
    client.force_login(rider.athlete)
    return client


@pytest.fixture(autouse=True, scope="session")
def loopback_only():
    """A second lock beside the relay: nothing in this process can look up another host."""
    look_up = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        assert host in (None, "127.0.0.1", "::1", "localhost"), f"A test tried to reach {host}"
        return look_up(host, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", guarded)
        yield


@pytest.fixture
def outside(settings, monkeypatch):
    """Add a fake to it for each service that the test uses."""
    outside = Outside()
    settings.SERVICE_RELAY = outside.url
    settings.SERVICE_KEYS = outside.keys = dict(settings.SERVICE_KEYS)
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")
    yield outside
    outside.close()
    assert not outside.errors, outside.errors[0]


@pytest.fixture
def impatient(settings):
    """For tests in which a service hangs."""
    settings.SERVICE_TIMEOUT = 0.5
