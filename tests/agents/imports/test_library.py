"""Workout files, on their way into the athlete's own library."""

import pytest

from athletes.models import Measure
from athletes.thresholds import set_threshold
from ops.management import documents
from tests.agents.account.scenes import exported
from tests.agents.imports.archives import zipped
from tests.rider import Rider
from tests.written import FIVE_BY_FOUR, IN_WATTS, names, on_day
from training import own_workouts
from training.library import files, text
from training.metrics.thresholds import Thresholds

FTP = Thresholds(ftp=250)


@pytest.fixture
def folder(tmp_path):
    session = text.read(FIVE_BY_FOUR).session
    for fmt in files.FORMATS:
        (tmp_path / f"a.{fmt}").write_bytes(files.workout_file(fmt, f"As {fmt}", session, FTP))
    (tmp_path / "As text.txt").write_text(FIVE_BY_FOUR)
    return tmp_path


@pytest.mark.both_databases
def test_every_format_is_stored_once_and_can_be_undone(rider, command, folder):
    first = command("import_files", "ada", folder, "--json")
    assert [(row["error"], row["warnings"], row["added"]) for row in first.json] == [
        (None, [], 1)
    ] * 5
    shown = command("show", "ada", "workouts", "--json").json
    assert len({row["key"] for row in shown}) == 5
    for row in shown:
        assert list(row) == ["key", "name", "sport", "kind", "minutes", "load", "steps"]
        assert (row["sport"], row["kind"], row["minutes"]) == ("cycling", "vo2max", 60)
        assert list(row["steps"][1]) == ["seconds", "low", "high"]
    assert "As text" in command("show", "ada", "workouts").out

    again = command("import_files", "ada", folder, "--json")
    assert [(row["added"], row["skipped"]) for row in again.json] == [(0, 1)] * 5
    assert command("show", "ada", "workouts", "--json").json == shown

    # The second import brought them too, so they go only with that one.
    command("undo_import", "ada", rider.athlete.imports.earliest("pk").pk)
    assert len(names(rider)) == 5
    command("undo_import", "ada")
    assert not names(rider)


def test_undo_leaves_what_was_edited_or_planned(rider, command, folder):
    command("import_files", "ada", folder)
    row = rider.athlete.own_workouts.get(name="As text")
    rider.write(f"Stay seated.\n\n{FIVE_BY_FOUR}", row.name, row.pk)
    rider.athlete.own_workouts.get(name="As zwo").delete()
    assert command("undo_import", "ada").code == 0
    assert names(rider) == ["As text"]


def test_a_file_in_watts_is_the_same_workout_under_a_new_ftp(rider):
    archive = zipped({"Three by ten.txt": IN_WATTS})
    rider.upload(archive)
    set_threshold(rider.athlete, Measure.FTP, 310, rider.day(), rider.origin)
    rider.work()
    assert [report.skipped for report in rider.upload(archive)] == [1]
    assert rider.athlete.own_workouts.get().kind == "tempo"


def test_a_full_library_refuses_the_rest_and_says_so(rider, monkeypatch):
    monkeypatch.setattr(own_workouts, "MOST_WORKOUTS", 1)
    reports = rider.upload(zipped({"a.txt": FIVE_BY_FOUR, "b.txt": IN_WATTS}))
    assert [report.error for report in reports] == [None, "A library holds 1 workouts at most."]
    assert names(rider) == ["a"]


def test_an_export_brings_the_library_and_the_days_to_another_account(
    rider, clock, command, folder
):
    def shown(who):
        library = [row | {"key": ""} for row in documents.workouts(who.athlete, who.day())]
        return library, documents.planned(who.athlete, who.day())

    command("import_files", "ada", folder)
    rider.write(f"Keep it smooth.\n{IN_WATTS}", "In watts")
    rider.write("6x\n- 800mtr 3:50/km pace\n- 2m Z1 pace", "Track")
    on_day(rider, offset=1)
    bea, export = Rider("bea", clock), exported(rider)
    bea.upload(export)
    assert shown(bea) == shown(rider)
    assert bea.athlete.own_workouts.get(name="In watts").text == f"Keep it smooth.\n{IN_WATTS}"
    rider.upload(export)
    assert shown(bea) == shown(rider)
