import datetime as dt
import json
import statistics

import pytest
from django.core import mail

from agentlog import triggers
from agentlog.models import AgentLogEntry, Chain, EntryContent
from agents.readiness.rules import receipts
from athletes.models import Athlete
from tests import fit_writer
from tests.paths import SHARED
from tests.rider import NOW, csv

REAL_FILES = SHARED / "activities"


def test_add_athlete_records_settings_and_consent_and_prints_a_working_link(command, client):
    flags = ["--timezone", "Asia/Tokyo", "--ftp", 250, "--starting-fitness", 0, "--mode", "auto"]
    result = command("add_athlete", "grace", *flags)
    athlete = Athlete.objects.get()
    assert (athlete.timezone, athlete.starting_fitness, athlete.mode) == ("Asia/Tokyo", 0, "auto")
    assert {c.purpose for c in athlete.consents.all()} == {"biometrics", "automatic_changes"}
    form = client.get(result.out.split()[-1]).url
    client.post(form, {"password1": "a new phrase", "password2": "a new phrase"})
    assert client.get("/").status_code == 200


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add_athlete ada", "taken"),
        ("add_athlete bo --timezone Mars/Olympus", "not a time zone"),
        ("add_athlete bo --ftp -5", "FTP must be between"),
        ("add_athlete bo --ftp nan", "--ftp"),
        ("add_athlete bo --starting-fitness 900", "between 0 and 200"),
        ("add_athlete bo --email nope", "valid email"),
        ("add_athlete bo --mode wild", "invalid choice"),
        ("analyze ride.fit --ftp 0", "--ftp must be"),
        ("analyze missing.fit", "No such file"),
        ("import_files ada missing.fit", "No such file"),
        ("show nobody log", "no athlete named"),
        ("run_agent ada nap", "invalid choice"),
        ("verify_log --head abc", "64 hexadecimal"),
        (f"verify_log --head {'a' * 64}", "No entry has the hash"),
        ("build_plan ada --goal 2020-01-01 --hours 1,1,1,1,1,1,1", "not in the future"),
        ("build_plan ada --goal soon --hours 1,1,1,1,1,1,1", "not a date"),
        ("build_plan ada --goal 2026-06-01 --hours 1,1,nan", "seven numbers"),
        ("build_plan ada --goal 2026-06-01 --hours 1,1,1,1,1,1,25", "0 to 24 hours"),
        ("up --port 70000", "--port"),
    ],
)
def test_bad_input_gives_one_clear_line_and_fails(rider, command, line, cause):
    result = command(*line.split())
    assert result.code
    assert cause in result.err
    assert len(result.err.splitlines()) == 1
    assert Athlete.objects.count() == 1


def test_analyze_reports_on_each_file_in_order_and_stores_nothing(command, tmp_path):
    ride = fit_writer.ride(NOW, power=250)
    files = {"whole": ride, "cut": ride[: len(ride) // 2], "wellness": b"date,hrv\n2026-01-01,50"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    result = command("analyze", *(tmp_path / name for name in files), "--ftp", 250, "--json")
    whole, cut, wellness = result.json
    assert whole["activities"] == [
        {
            "start": "2026-03-03T07:00:00+00:00",
            "date": "2026-03-03",
            "sport": "cycling",
            "moving_s": 3600,
            "normalized_power": pytest.approx(250),
            "load": pytest.approx(100, abs=0.1),
            "load_source": "power",
        }
    ]
    assert (cut["error"], bool(cut["warnings"])) == (None, True)
    assert cut["activities"][0]["load"] == pytest.approx(50, abs=1)
    assert "no activities" in wellness["error"]


@pytest.mark.skipif(not REAL_FILES.exists(), reason="the real device files are not here")
def test_analyze_meets_the_tolerances_on_real_rides(command):
    errors = []
    for file in json.loads((REAL_FILES / "manifest.json").read_text())["files"]:
        check, sessions = file.get("load_check", {}), file["expected"]["sessions"]
        if not check.get("np_reproducible") or len(sessions) != 1:
            continue
        (device,) = sessions
        ftp = device["threshold_power"]
        result = command("analyze", REAL_FILES / file["name"], "--ftp", ftp or 250, "--json")
        (ride,) = result.json[0]["activities"]
        errors.append(abs(ride["normalized_power"] / device["normalized_power"] - 1))
        if ftp and device["timer_s"] >= 1200 and check["power_seconds"] > 0.95 * device["timer_s"]:
            assert ride["load"] == pytest.approx(device["tss"], rel=0.05, abs=1), file["name"]
    assert len(errors) > 15
    assert max(errors) <= 0.025
    assert statistics.median(errors) <= 0.005


def test_import_a_folder_then_show_each_subject(rider, command, tmp_path):
    rider.set(starting_fitness=50)
    (tmp_path / "a.fit").write_bytes(fit_writer.ride(NOW - dt.timedelta(1), power=250))
    (tmp_path / "b.csv").write_bytes(csv([{"date": rider.day(), "hrv": 61, "sleep_hours": 7.5}]))
    (tmp_path / "c.csv").write_bytes(csv([{"date": rider.day(1), "workout": "rest"}]))
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    imported = command("import_files", "ada", tmp_path, "--json")
    assert (imported.code, [each["added"] for each in imported.json]) == (0, [1, 1, 1])

    def show(subject):
        assert command("show", "ada", subject).out
        return command("show", "ada", subject, "--json").json

    assert show("activities")[0]["start"] == "2026-03-02T08:00:00+01:00"
    assert show("wellness") == [
        {
            "date": "2026-03-03",
            "hrv": 61,
            "hrv_sdnn": None,
            "resting_hr": None,
            "sleep_hours": 7.5,
            "readiness": None,
        }
    ]
    first, today = show("fitness")
    assert (first["ctl"], first["atl"]) == pytest.approx((51.176, 56.656), abs=0.01)
    assert (today["date"], today["load"], today["tsb"]) == (
        "2026-03-03",
        0,
        today["ctl"] - today["atl"],
    )
    assert list(show("plan")[0].values())[:4] == ["2026-03-04", "rest", 0, 0]
    entry = show("log")[-1]
    assert list(entry) == ["seq", "at", "about", "kind", "summary", "hash", "detail"]
    assert (entry["detail"]["actor"]["role"], entry["detail"]["surface"]) == ("operator", "command")


def test_run_agent_returns_what_it_wrote_and_sends_the_mail(rider, command):
    rider.plan("vo2max", 75)
    rider.slept_badly()
    call, cap, proposal = command("run_agent", "ada", "morning", "--json").json
    assert (call["kind"], call["detail"]["verdict"]) == ("readiness", "MODIFY")
    assert (cap["kind"], proposal["kind"]) == ("load_adjustment", "proposed_adaptation")
    assert command("run_agent", "ada", "morning", "--json").json == []
    assert len(mail.outbox) == 1

    (audit,) = command("run_agent", "ada", "audit", "--json").json
    assert (audit["about"], audit["detail"]["verdict"]) == ("2026-03-04", "GO")
    rider.check_in(sick=True, fever=True)
    assert command("run_agent", "ada", "recheck", "--json").json[0]["kind"] == "recheck"


@pytest.mark.both_databases
def test_verify_log_names_the_first_bad_entry(committed, rider, command):
    assert command("verify_log").code == 0
    triggers.drop()
    AgentLogEntry.objects.filter(seq__in=[2, 4]).update(kind="readiness")
    result = command("verify_log", "ada")
    assert result.code == 1
    assert "ada: entry 2 was edited" in result.err


def test_a_hash_from_an_email_exposes_a_neatly_cut_tail(committed, rider, command):
    head = Chain.objects.get().head
    rider.run()
    assert command("verify_log", "--head", head).code == 0
    triggers.drop()
    EntryContent.objects.filter(entry__seq__gt=3).delete()
    AgentLogEntry.objects.filter(seq__gt=3).delete()
    Chain.objects.update(length=3, head=AgentLogEntry.objects.get(seq=3).hash)
    assert command("verify_log").code == 0
    assert command("verify_log", "--head", head).code == 1


def test_replay_needs_only_the_receipts_and_notices_changed_rules(rider, command, monkeypatch):
    rider.overreached()
    rider.proposal()
    rider.run("audit")
    rider.athlete.wellness.all().delete()
    rider.athlete.activities.all().delete()
    result = command("replay", "ada", "--json")
    assert (result.code, result.json) == (
        0,
        {"replayed": 2, "same": 2, "differs": 0, "older_rules": 0},
    )

    monkeypatch.setattr("agents.readiness.rules.baselines.LOWEST_HRV", 100)
    result = command("replay", "ada", "--json")
    assert (result.code, result.json["differs"]) == (1, 1)
    monkeypatch.setattr(receipts, "RULES_VERSION", receipts.RULES_VERSION + 1)
    result = command("replay", "ada", "--json")
    assert (result.code, result.json["older_rules"]) == (0, 2)


def test_undo_import_takes_back_the_latest(rider, command):
    rider.rode([50])
    rider.rode([70], until=-2)
    assert command("undo_import", "ada").code == 0
    assert rider.athlete.activities.get().load == 50
    assert "no such import" in command("undo_import", "ada", 10**30).err


def test_a_long_import_shows_progress_on_standard_error(rider, command, tmp_path, monkeypatch):
    monkeypatch.setattr("ops.management.progress.QUIET_SECONDS", -1)
    (tmp_path / "a.fit").write_bytes(fit_writer.ride(NOW, seconds=60))
    result = command("import_files", "ada", tmp_path, "--json")
    assert (result.json[0]["added"], result.err.splitlines()[-1]) == (1, f"[{'#' * 30}] 100%")


def test_build_plan_plans_from_tomorrow_to_the_goal_and_again_changes_nothing(rider, command):
    line = ("build_plan", "ada", "--goal", rider.day(70), "--hours", "0,1,1.5,1,0,3,2", "--json")
    days = command(*line, "--model", "polarized").json
    assert [day["date"] for day in days] == [str(rider.day(n)) for n in range(1, 71)]
    entries = len(rider.log())
    assert command(*line).json == days == command("show", "ada", "plan", "--json").json
    assert len(rider.log()) == entries
    assert command("run_agent", "ada", "weekly", "--json").json[-1]["kind"] == "weekly_plan"


def test_import_files_places_a_grid_once_it_is_told_how(rider, command, tmp_path):
    (grid := tmp_path / "plan.csv").write_text("Week,Tue,Thu,Sun\n1,3,4,10K race\n")
    assert "--race-date" in command("import_files", "ada", grid).err
    line = ("import_files", "ada", grid, "--race-date", rider.day(5))
    assert "--unit" in command(*line).err
    assert command(*line, "--unit", "mi", "--json").json[0]["added"] == 3
    assert command("show", "ada", "plan", "--json").json[0]["distance_km"] == 4.828
