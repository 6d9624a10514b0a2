import pytest

from tests.databases import copy_of
from tests.ops.backups.sites import Installation


@pytest.fixture(scope="session")
def sqlite_seed(tmp_path_factory, migrated_sqlite):
    return Installation(tmp_path_factory.mktemp("seed")).with_database(migrated_sqlite).seeded()


@pytest.fixture(scope="session")
def postgresql_seed(tmp_path_factory, migrated_postgresql):
    return Installation(tmp_path_factory.mktemp("seed"), copy_of(migrated_postgresql)).seeded()


@pytest.fixture
def engine():
    return "sqlite"


@pytest.fixture
def site(request, tmp_path, engine):
    seed = request.getfixturevalue(f"{engine}_seed")
    url = seed.url and copy_of(seed.url)
    site = Installation(tmp_path / "site", url).copy_of(seed)
    yield site
    site.close()


@pytest.fixture
def empty(request, tmp_path, engine):
    url = request.getfixturevalue("empty_database_url") if engine == "postgresql" else ""
    return Installation(tmp_path / "empty", url)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "site.zip"
