"""compose.yaml's own commands and settings, run as plain processes from the installed wheel."""

import json
import re
import shlex
import tomllib

import pytest
import yaml

from athletes.models import Lane
from tests.e2e.install.installed import Visitor
from tests.paths import ROOT
from tests.programs import free_port, wait_for
from tests.rider import PASSWORD
from tests.sweeps import sweep

SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
OURS = {name: service for name, service in SERVICES.items() if "build" in service}
BACKGROUND = {name: service for name, service in OURS.items() if name != "web"}
DOCKERFILE = (ROOT / "Dockerfile").read_text()
HEALTH_CHECK, SERVE = map(json.loads, re.findall(r"CMD (\[.*\])", DOCKERFILE))


def test_only_web_is_published_and_no_password_is_built_in():
    published = {name: each["ports"] for name, each in SERVICES.items() if "ports" in each}
    assert published == {"web": ["127.0.0.1:8000:8000"]}
    password = SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD"]
    assert password.startswith("${POSTGRES_PASSWORD:?")
    assert {each["environment"]["PGPASSWORD"] for each in OURS.values()} == {password}


def test_the_rest_wait_for_web_and_share_its_settings_and_data():
    for service in BACKGROUND.values():
        assert service["depends_on"] == {"web": {"condition": "service_healthy"}}
        for shared in ("environment", "env_file", "volumes", "extra_hosts"):
            assert service[shared] == OURS["web"][shared]
    assert OURS["web"]["volumes"] == ["data:" + re.search(r"SOIGNEUR_HOME=(\S+)", DOCKERFILE)[1]]


def test_the_models_worker_has_a_name_for_the_host():
    assert SERVICES["worker-model"]["extra_hosts"] == ["host.docker.internal:host-gateway"]


def test_each_lane_has_a_worker_of_its_own():
    commands = " ".join(service["command"] for service in BACKGROUND.values())
    assert sorted(re.findall(r"-Q (\S+)", commands)) == sorted(Lane.values)


def test_the_images_pg_dump_matches_the_server():
    client = re.search(r"postgresql-client-(\d+)", DOCKERFILE)[1]
    assert SERVICES["postgres"]["image"] == f"postgres:{client}"


def test_the_image_is_given_all_that_the_wheel_is_built_from():
    let_in = set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    files = {"pyproject.toml", "requirements.txt", "README.md", "LICENSE"}
    assert let_in == {*wheel["packages"], *wheel["force-include"], *files}


@pytest.fixture(params=sweep(["database_url", "empty_database_url"], 1))
def on_loopback(request, installed, redis_url):
    """Stands in for Docker's network and volume, and for Compose's defaults."""
    port = str(free_port())
    swaps = {
        r"\$\{\w+:-(.*)\}": r"\1",
        r"\$\{POSTGRES_PASSWORD:\?.*\}": "throw-away",
        r"\b8000\b": port,
        r"0\.0\.0\.0": "127.0.0.1",
        r"postgres://soigneur@postgres:5432/soigneur": request.getfixturevalue(request.param),
        r"redis://redis:6379/0": redis_url,
        r"^/data$": str(installed.folder / "data"),
    }

    def swapped(text):
        for pattern, stand_in in swaps.items():
            text = re.sub(pattern, stand_in, text)
        return text

    return swapped


def test_its_commands_make_a_morning_call_and_a_backup(installed, on_loopback, smtp):
    in_image = dict(pair.split("=") for pair in re.search(r"ENV (.+)", DOCKERFILE)[1].split())
    settings = in_image | OURS["web"]["environment"] | {"EMAIL_URL": smtp.url}
    installed.env |= {name: on_loopback(value) for name, value in settings.items()}

    def is_healthy():
        return installed.run(*map(on_loopback, HEALTH_CHECK), check=False).returncode == 0

    assert installed.run(*map(on_loopback, HEALTH_CHECK), check=False).returncode == 1
    installed.start("web", *map(on_loopback, SERVE))
    visitor = Visitor(link := installed.wait_for("web", r"http\S+/join/\S+/"))
    wait_for(is_healthy)
    installed.add_tired_athlete()
    for name, service in BACKGROUND.items():
        installed.start(name, *shlex.split(service["command"]))

    wait_for(lambda: [*map(installed.printed, OURS)] and smtp.inbox, seconds=240)
    assert "Recovery" in smtp.inbox[0]["Subject"]
    kinds = [entry["kind"] for entry in installed.json("show", "ada", "log")]
    assert kinds.count("readiness") == 1
    wait_for(lambda: visitor.get(on_loopback("http://127.0.0.1:8000/readyz"), timeout=60).ok)
    visitor.submit(link, username="bea", password=PASSWORD)
    installed.run("soigneur", "sendtestemail", "you@example.org")
    assert "you@example.org" in [message["To"] for message in smtp.inbox]
    assert installed.json("backup", "site.zip")["engine"] == "postgresql"
