"""The systemd units are checked, and their backup is run, but systemd itself runs nothing here."""

import os
import re
import shlex
import shutil

import pytest

from tests.paths import ROOT
from tests.programs import find_program


@pytest.fixture
def units(installed, environment):
    """With this installation's paths."""
    (folder := installed.folder / "units").mkdir()
    for unit in (ROOT / "deploy").glob("soigneur*"):
        text = unit.read_text().replace("/opt/soigneur", str(environment))
        (folder / unit.name).write_text(text.replace("/var/lib", str(installed.folder)))
    return folder


@pytest.mark.full
def test_systemd_finds_no_fault(pytestconfig, installed, units):
    analyze = find_program(pytestconfig, "systemd-analyze")
    done = installed.run(analyze, "verify", *units.iterdir())
    assert "soigneur" not in done.stdout + done.stderr


def test_the_nightly_backup_clears_out_old_ones_only(installed, units, migrated_sqlite):
    (backups := installed.folder / "soigneur-backups").mkdir()
    for name in ("soigneur-old.zip", "mine.zip", "soigneur-recent.zip"):
        (backups / name).touch()
    for name in ("soigneur-old.zip", "mine.zip"):
        os.utime(backups / name, (0, 0))
    (home := installed.folder / ".soigneur").mkdir()
    shutil.copy(migrated_sqlite, home / "soigneur.sqlite3")

    for line in re.findall("ExecStart=(.*)", (units / "soigneur-backup.service").read_text()):
        installed.run(*shlex.split(line.replace("$$", "$").replace("%%", "%")))

    mine, new, recent = sorted(path.name for path in backups.iterdir())
    assert (mine, recent) == ("mine.zip", "soigneur-recent.zip")
    assert re.fullmatch(r"soigneur-\d{4}-\d\d-\d\d-\d{6}\.zip", new)
