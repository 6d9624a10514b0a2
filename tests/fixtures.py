"""Fixtures that the tests of several features use."""

import json
from types import SimpleNamespace

import pytest
from django.core.management import ManagementUtility
from django.test import Client

from athletes import accounts, connections
from tests.agents.services.intervals.days import connection_of
from tests.e2e.site import Site
from tests.fakes.garmin import FakeGarmin
from tests.fakes.google import FakeGoogle
from tests.fakes.intervals import FakeIntervals
from tests.fakes.model import FakeModel
from tests.rider import PASSWORD


@pytest.fixture
def google(outside, rider):
    google = outside.add(FakeGoogle())
    rider.consent("calendar_writes", True)
    google.connect(rider)
    return google


@pytest.fixture
def new_icu(outside, rider):
    """intervals.icu, just connected. The first sync has yet to run."""
    icu = outside.add(FakeIntervals())
    icu.connect(rider)
    return icu


@pytest.fixture
def icu(rider, new_icu):
    """The same, but with no past year to fetch."""
    connections.remember(connection_of(rider), history=None)
    return new_icu


@pytest.fixture
def new_garmin(outside, rider):
    """Garmin, just connected. The first sync has yet to run."""
    garmin = outside.add(FakeGarmin())
    garmin.connect(rider)
    return garmin


@pytest.fixture
def garmin(rider, new_garmin):
    """The same, but with no history to fetch."""
    connections.remember(connections.find(rider.athlete, "garmin"), history=None, past_nights=None)
    return new_garmin


@pytest.fixture
def model(outside, settings, rider):
    settings.MODEL_NAME, settings.MODEL_URL = "small", f"{outside.url}/model.test/v1"
    rider.consent("language_model", True)
    return outside.add(FakeModel())


@pytest.fixture
def command(db, capsys, monkeypatch):
    """Runs a command line as `manage.py` would, in this process."""
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    # Setting up again would leave logging attached to this test's captured output.
    monkeypatch.setattr("django.setup", lambda: None)
    # Whether a progress bar appears would depend on how busy the machine is.
    monkeypatch.setattr("ops.management.progress.QUIET_SECONDS", float("inf"))

    def run(*arguments):
        try:
            ManagementUtility(["manage.py", *map(str, arguments)]).execute()
            code = 0
        except SystemExit as stopped:
            code = stopped.code
        out, err = capsys.readouterr()
        document = json.loads(out) if "--json" in arguments and out else None
        return SimpleNamespace(code=code, out=out, err=err, json=document)

    return run


@pytest.fixture
def site(tmp_path, migrated_sqlite):
    site = Site(tmp_path).with_database(migrated_sqlite)
    yield site
    site.close()


@pytest.fixture
def operator(db, clock):
    """A browser in which an operator is logged in."""
    account = accounts.create_account("olive", email="olive@example.org", password=PASSWORD)
    account.is_staff = True
    account.save()
    browser = Client()
    browser.force_login(account)
    browser.account = account
    return browser


@pytest.fixture
def fit(rider):
    """It is Tuesday morning, and their fitness is 50."""
    rider.set(starting_fitness=50)
    rider.rode([50] * 42)
    rider.tick()
    return rider
