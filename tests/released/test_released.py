"""Each release leaves a data folder here, which every later release must open whole."""

import gzip
import json
import shutil
from functools import cache
from pathlib import Path

import pytest

from config import __version__
from tests.ops.backups.sites import Installation
from tests.sweeps import sweep

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def released(request):
    return request.param


@pytest.fixture
def expected(released):
    return json.loads((released / "expected.json").read_text())


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    @cache
    def upgrade(released):
        site = Installation(tmp_path_factory.mktemp("upgraded"))
        shutil.copytree(released / "home", site.home)
        site.manage("migrate")
        return site

    return upgrade


@pytest.fixture
def site(tmp_path, upgraded, released):
    return Installation(tmp_path).copy_of(upgraded(released))


def with_keys_of(expected, rows):
    """A later release may add keys, and entries at the end."""
    return [{key: row[key] for key in old} for old, row in zip(expected, rows, strict=False)]


def rounded(rows):
    """The last digit of a computed load depends on the processor."""
    return json.loads(json.dumps(rows), parse_float=lambda number: round(float(number), 9))


def test_this_version_has_left_its_folder():
    assert __version__ in [folder.name for folder in FOLDERS], "python -m tests.released.make"


def test_chains_verify_receipts_replay_and_the_data_is_the_same(site, expected):
    holds_the_same(site, expected)


def holds_the_same(site, expected):
    assert site.json("verify_log", "ada", "--head", expected["log"][-1]["hash"])["ok"]
    assert site.json("verify_log")["ok"]
    replays = site.json("replay", "ada")
    assert replays["replayed"] >= 5 and not replays["differs"]
    for name, rows in [*expected["shown"].items(), ("log", expected["log"])]:
        shown = with_keys_of(rows, site.json("show", "ada", name))
        assert rows and rounded(shown) == rounded(rows)


@pytest.mark.parametrize("released", FOLDERS[:1], ids=["0.1.0"])
def test_nobody_who_never_said_yes_is_searched_for(site):
    count = "print(Athlete.objects.filter(routine_searches=True).count())"
    assert site.manage("shell", "--verbosity", "0", "--command", count).stdout == "0\n"


def test_thresholds_are_given_their_sports_and_sources(site):
    rows = site.sql("SELECT DISTINCT measure, sport, source FROM athletes_threshold ORDER BY 1")
    assert rows == [("ftp", "cycling", "typed"), ("lthr", "", "typed")]


@pytest.mark.parametrize("days_later", sweep([1, 3650], 1))
def test_it_decrypts_every_page_loads_and_coaching_carries_on(site, released, expected, days_later):
    carries_on(site, released, expected, days_later)


def carries_on(site, released, expected, days_later=1):
    done = site.python("-m", "tests.released.reader", released / "expected.json", days_later)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)

    assert found["decrypted"] == expected["decrypted"]
    pages = found["pages"]
    assert {path: status for path, status in pages.items() if status not in (200, 302, 405)} == {}
    entries = [
        status for path, status in pages.items() if path.removeprefix("/log/")[:-1].isdigit()
    ]
    assert entries == [200] * len(expected["log"])
    assert {pages[path] for path in ("/", "/log/", "/coach/", "/operator/", "/api/v1/log")} == {200}

    assert found["failed_jobs"] == []
    since = site.json("show", "ada", "log")[len(expected["log"]) :]
    assert "readiness" in [entry["kind"] for entry in since]
    assert site.json("verify_log")["ok"]


def test_its_exported_log_verifies_and_its_backup_restores(tmp_path, released, expected):
    site, head = Installation(tmp_path), expected["log"][-1]["hash"]
    log = tmp_path / "log.jsonl"
    log.write_bytes(gzip.decompress((released / "log.jsonl.gz").read_bytes()))
    assert site.json("verify_log", "--file", log, "--head", head)["ok"]
    key = released / "home" / "keys" / "encryption.key"
    assert site.json("restore", released / "backup.zip", "--key", key)["ok"]
    wellness = expected["shown"]["wellness"]
    assert with_keys_of(wellness, site.json("show", "ada", "wellness")) == wellness


@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_it_opens_whole_on_postgresql(tmp_path, released, expected, empty_database_url, source):
    site, backup = Installation(tmp_path), released / "backup.zip"
    shutil.copytree(released / "home", site.home)
    if source == "data folder":
        site.manage("backup", backup := tmp_path / "backup.zip")
    site.env["DATABASE_URL"] = empty_database_url
    assert site.json("restore", backup)["ok"]
    (site.home / "soigneur.sqlite3").unlink()
    holds_the_same(site, expected)
    carries_on(site, released, expected)


LOOK_AT_THE_PLAN = """
import json
from agents.planning.inputs.digest import digest_of
from training.library import session
season, made = Season.objects.get(), Workout.objects.filter(written="").exclude(template="")
both = [each for workout in made for each in (workout.current, workout.original) if each.template]
print(json.dumps({
    "is_up_to_date": season.digest == digest_of(season.athlete),
    "own_steps": [each.stored == session(each.template, each.minutes) for each in both],
}))
"""


def test_its_season_needs_no_rebuild_and_its_workouts_have_their_steps(site):
    found = json.loads(site.manage("shell", "-v", "0", "-c", LOOK_AT_THE_PLAN).stdout)
    assert found["is_up_to_date"]
    assert len(found["own_steps"]) > 5 and all(found["own_steps"])


ANSWER_ITS_ACTIONS = """
from agentlog.content import Actor, Origin
from agents.operations.agent_actions import answer
for key, reply in (("rescale_workout", "undo"), ("move_threshold", "approve")):
    action = AgentAction.objects.get(operation=key)
    ada = action.athlete
    answer(ada, action.pk, reply, Origin(Actor("athlete", ada.pk), "web", action.entry.at))
print(ada.tuning, ada.workouts.get(template="ride_threshold_4x5", by_planner=False).minutes)
"""


@pytest.mark.parametrize("released", FOLDERS[1:2], ids=["0.2.0"])
def test_an_action_from_before_can_still_be_undone_or_approved(site):
    done = site.manage("shell", "-v", "0", "-c", ANSWER_ITS_ACTIONS)
    assert done.stdout == "{'sleep_mild': 2.1} 70\n"
