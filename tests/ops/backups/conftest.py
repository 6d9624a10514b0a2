import secrets

import psycopg
import pytest

from tests.ops.backups.sites import Installation


def new_database(server, template="template0"):
    name = f"soigneur_{secrets.token_hex(4)}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server}/{name}"


@pytest.fixture(scope="session")
def sqlite_seed(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("seed")).seeded()


@pytest.fixture(scope="session")
def postgresql_seed(tmp_path_factory, postgresql):
    return Installation(tmp_path_factory.mktemp("seed"), new_database(postgresql)).seeded()


@pytest.fixture
def engine():
    return "sqlite"


@pytest.fixture
def site(request, tmp_path, engine):
    seed = request.getfixturevalue(f"{engine}_seed")
    url = seed.url and new_database(*seed.url.rsplit("/", 1))
    site = Installation(tmp_path / "site", url).copy_of(seed)
    yield site
    site.close()


@pytest.fixture
def empty(request, tmp_path, engine):
    url = new_database(request.getfixturevalue("postgresql")) if engine == "postgresql" else ""
    return Installation(tmp_path / "empty", url)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "site.zip"
