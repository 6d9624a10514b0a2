import http.client
import json
import stat
import subprocess
import sys

import pytest

from tests import fit_writer
from tests.e2e.site import Site
from tests.paths import ROOT
from tests.programs import free_port
from tests.rider import NOW


def test_a_database_that_is_not_migrated_is_named(tmp_path):
    refused = Site(tmp_path).manage("show", "ada", "log", check=False)
    assert "Run the migrate command" in refused.stderr


def test_a_wrong_key_stops_everything_with_a_clear_message(site):
    site.manage("add_athlete", "ada")
    key = site.home / "keys" / "encryption.key"
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    original = key.read_text()
    key.unlink()
    for command in (["up", "--port", 0], ["verify_log"]):
        refused = site.manage(*command, check=False)
        assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
        assert "encryption key is not the one" in refused.stderr
    key.write_text(original)
    assert site.json("verify_log")["ok"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SOIGNEUR_URL", "coach.local"),
        ("DATABASE_URL", "mysql://x"),
        ("EMAIL_URL", "gmail"),
        ("REDIS_URL", "localhost"),
    ],
)
def test_a_bad_setting_is_named(site, name, value):
    site.env[name] = value
    refused = site.manage("up", check=False)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert name in refused.stderr


def test_the_chosen_address_is_served_and_linked_and_no_other(site):
    port = free_port()
    site.env["SOIGNEUR_URL"] = f"http://coach.test:{port}"
    link = site.up("--port", port)
    assert link.startswith(f"http://coach.test:{port}/join/")

    def status(host, path):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("GET", path, headers={"Host": host})
        with connection.getresponse() as response:
            return response.status

    assert status(f"coach.test:{port}", "/accounts/login/") == 200
    assert status(f"coach.test:{port}", "/static/css/base.css") == 200
    assert status("other.test", "/accounts/login/") == 400

    del site.env["SOIGNEUR_URL"]
    assert site.json("add_athlete", "ada")["link"].startswith(f"http://coach.test:{port}/")
    assert "Cannot listen" in site.manage("up", "--port", port, check=False).stderr


def test_pages_do_not_import_langgraph_and_graphs_are_never_traced(site):
    script = """
import django, sys
django.setup()
import config.urls
assert not {"langgraph", "googleapiclient", "google_auth_oauthlib", "mcp"} & sys.modules.keys()
import agents.graphs.runner, langsmith.utils
print(langsmith.utils.tracing_is_enabled())
"""
    env = site.env | {"LANGCHAIN_TRACING_V2": "true", "LANGSMITH_TRACING": "true"}
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=env) == b"False\n"


def analyzed(*files):
    """The answer, and the modules that a fresh process loaded to give it."""
    command = [sys.executable, "-X", "importtime", "manage.py", "analyze", "--ftp=250", "--json"]
    done = subprocess.run([*command, *files], cwd=ROOT, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    return json.loads(done.stdout), loaded


def test_analyze_reads_a_ride_without_the_models_or_the_other_readers(tmp_path):
    (ride := tmp_path / "ride.fit").write_bytes(fit_writer.ride(NOW, power=250))
    (result,), loaded = analyzed(ride)
    assert result["activities"][0]["load"] == pytest.approx(100, abs=0.1)
    assert "training.readers.fit" in loaded
    assert not {"django.db.models", "pydantic", "chardet", "training.library"} & loaded


def test_analyze_needs_no_models_for_a_table_or_a_workout_either(tmp_path):
    (table := tmp_path / "a.csv").write_text("date,sport,minutes,load\n2026-01-05,cycling,60,55")
    (course := tmp_path / "b.mrc").write_text(
        "[COURSE HEADER]\nMINUTES PERCENT\n[COURSE DATA]\n0 70\n30 70\n"
    )
    (listed, written), loaded = analyzed(table, course)
    assert (listed["activities"][0]["load"], written["workouts"][0]["minutes"]) == (55, 30)
    assert "django.db.models" not in loaded


def test_the_migrations_match_the_models(site):
    assert "No changes" in site.manage("makemigrations", "--check", "--dry-run").stdout
