"""How long another athlete waits on SQLite while ten years of rides are undone or erased.

Exits with 1 if a wait is too long. It takes two minutes and about 1 GB of temporary disk space.
"""

import datetime as dt
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import rides

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

RIDES, NIGHTS, RECORDS = 3000, 3650, 6000
LONGEST_WAIT_S = 2.0
JOBS = {
    "Undoing the import": ["undo_import", "ada"],
    "Closing the account": ["close_account", "ada", "--yes"],
}


def manage(*arguments: str | Path) -> "subprocess.Popen[bytes]":
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL)


def write_history(folder: Path) -> None:
    folder.mkdir()
    today = dt.datetime.now(dt.UTC).replace(hour=9, minute=0, second=0)
    for n in range(1, RIDES + 1):
        (folder / f"{n}.fit").write_bytes(rides.ride(today - dt.timedelta(n), RECORDS, seed=n))
    nights = (f"{today.date() - dt.timedelta(n)},{50 + n % 20},50\n" for n in range(NIGHTS))
    (folder / "nights.csv").write_text("date,hrv,resting_hr\n" + "".join(nights))


def waits_during(job: "subprocess.Popen[bytes]") -> list[float]:
    """Of another athlete, who reads their account and writes to their log ten times a second."""
    from django.db import connection
    from django.utils import timezone

    from agentlog.content import OPERATOR, Origin, statement
    from agentlog.kinds import Kind
    from athletes.models import Athlete
    from athletes.transactions import atomic_for

    waits = []
    while job.poll() is None:
        began = time.perf_counter()
        athlete = Athlete.objects.get(username="bea")
        with atomic_for(athlete, Origin(OPERATOR, "web", timezone.now())) as tx:
            tx.log(Kind.SETTINGS, statement("Still here."))
        waits.append(time.perf_counter() - began)
        time.sleep(0.1)
    connection.close()
    assert job.returncode == 0
    return sorted(waits)


def measure(name: str, *command: str | Path) -> float:
    began, waits = time.perf_counter(), waits_during(manage(*command))
    print(
        f"{name}: {time.perf_counter() - began:.1f} s. Of {len(waits)} writes by another athlete, "
        f"the median took {waits[len(waits) // 2]:.3f} s and the longest {waits[-1]:.2f} s."
    )
    return waits[-1]


def main(folder: Path) -> int:
    import django

    for command in (
        ["migrate"],
        *(["add_athlete", name, "--ftp", "250"] for name in ("ada", "bea")),
    ):
        assert manage(*command).wait() == 0
    django.setup()
    write_history(folder / "history")
    longest = [measure("Importing", "import_files", "ada", folder / "history")]
    database = folder / "home" / "soigneur.sqlite3"
    print(f"The database has {database.stat().st_size / 1e6:.0f} MB.")
    shutil.copy(database, folder / "full")
    for name, command in JOBS.items():
        shutil.copy(folder / "full", database)
        longest.append(measure(name, *command))
    return int(max(longest) > LONGEST_WAIT_S)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"SOIGNEUR_HOME": f"{scratch}/home", "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
        sys.exit(main(Path(scratch)))
