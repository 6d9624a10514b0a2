"""Imports a generated Apple Health export. Exits with 1 above 400 MB, or if days go missing."""

import argparse
import datetime as dt
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests import xml_writers as writers  # noqa: E402

LIMIT_MB = 400
DAYS = 3650
FIRST_NIGHT = dt.datetime(2015, 1, 1, 23, tzinfo=dt.timezone(dt.timedelta(hours=1)))
STAGES = ("AsleepCore", "AsleepDeep", "AsleepCore", "AsleepREM") * 7 + ("Awake", "AsleepCore")
COUNT_DAYS = "from training.models import WellnessDay; print(WellnessDay.objects.count())"


def wellness_records(bedtime: dt.datetime) -> str:
    """A night in stages from a watch and whole from a ring, and the readings of the day after."""
    times = [bedtime + dt.timedelta(minutes=15 * step) for step in range(96)]
    records = [
        *map(writers.apple_sleep, times, times[1:], STAGES),
        writers.apple_sleep(bedtime, times[len(STAGES)], "AsleepUnspecified", "Ring"),
        *(writers.apple_record(writers.SDNN, 40 + moment.hour, moment) for moment in times[::12]),
        writers.apple_record(writers.RESTING_HR, 50, times[8], times[80]),
    ]
    return "".join(records)


def write_export(path: Path, size: int) -> None:
    """Ten years of wellness, brought up to the size with heart rates, as real exports are."""
    with path.open("wb") as file:
        file.write((writers.DECLARATION + writers.APPLE_DTD + writers.APPLE_ROOT).encode())
        for day in range(DAYS):
            bedtime = FIRST_NIGHT + dt.timedelta(day)
            file.write(wellness_records(bedtime).encode())
            filler = writers.apple_record(writers.HEART_RATE, 60, bedtime).encode()
            file.write(filler * ((size * (day + 1) // DAYS - file.tell()) // len(filler)))
        file.write(writers.APPLE_END.encode())


def manage(home: Path, *arguments: str) -> tuple[str, float]:
    """The command's output, and its peak memory in MB."""
    # Any other setting could point the command at a real database.
    environment = {"PATH": os.environ.get("PATH", ""), "SOIGNEUR_HOME": str(home)}
    command = [sys.executable, str(ROOT / "manage.py"), *arguments]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed.\n{output}")
    return output, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1024, help="at least about 55")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home, export = Path(folder, "home"), Path(folder, "export.xml")
        write_export(export, options.megabytes * 1024 * 1024)
        manage(home, "migrate")
        manage(home, "add_athlete", "ana")
        began = time.perf_counter()
        _, peak = manage(home, "import_files", "ana", str(export))
        seconds = time.perf_counter() - began
        days = int(manage(home, "shell", "--verbosity=0", "--command", COUNT_DAYS)[0])
        print(f"{export.stat().st_size / 2**20:,.0f} MB, {days:,} of {DAYS:,} days stored")
    print(f"{seconds:.1f} s, peak memory {peak:.0f} MB (limit {LIMIT_MB})")
    return int(peak > LIMIT_MB or days != DAYS)


if __name__ == "__main__":
    sys.exit(main())
