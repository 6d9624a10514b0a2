"""Imports generated ZIPs of 300 and 3,000 rides in full, beside fitdecode merely decoding some.

Exits with 1 if a target is missed. It needs about 1 GB of temporary disk space.
"""

import datetime as dt
import io
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import fitdecode
import rides

ROOT = Path(__file__).resolve().parents[1]
SIZES = (300, 3000)
SAMPLE = 10
TIMES_FITDECODE, MOST_MB, MOST_GROWTH = 20, 400, 1.25


def records_in(number: int) -> int:
    return 3000 + 6000 * (number % 5) // 4


def ride(number: int) -> bytes:
    day = dt.datetime.now(dt.UTC).replace(hour=9, minute=0, second=0) - dt.timedelta(number + 1)
    return rides.ride(day, records_in(number), seed=number)


def fitdecode_seconds_per_record(**options: object) -> float:
    files = [ride(number) for number in range(SAMPLE)]
    began = time.perf_counter()
    for data in files:
        for _ in fitdecode.FitReader(io.BytesIO(data), **options):
            pass
    return (time.perf_counter() - began) / sum(map(records_in, range(SAMPLE)))


def import_rides(count: int) -> tuple[float, float]:
    """The seconds and peak megabytes of the whole command, start-up included."""
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(
            path := Path(folder, "rides.zip"), "w", zipfile.ZIP_DEFLATED
        ) as archive:
            for number in range(count):
                archive.writestr(f"{number}.fit", ride(number))

        env = os.environ | {"SOIGNEUR_HOME": f"{folder}/home", "DATABASE_URL": "", "REDIS_URL": ""}
        manage = [sys.executable, str(ROOT / "manage.py")]
        for command in (["migrate"], ["add_athlete", "a", "--ftp", "250", "--lthr", "165"]):
            subprocess.run(manage + command, env=env, check=True, stdout=subprocess.DEVNULL)

        began = time.perf_counter()
        process = subprocess.Popen(
            [*manage, "import_files", "a", path], env=env, stdout=subprocess.DEVNULL
        )
        peak_kb = os.wait4(process.pid, 0)[2].ru_maxrss
        seconds = time.perf_counter() - began

        stored = json.loads(
            subprocess.check_output([*manage, "show", "a", "activities", "--json"], env=env)
        )
        assert [each["load_source"] for each in stored] == ["power"] * count
        return seconds, peak_kb / 1024


def main() -> int:
    usual, bare = fitdecode_seconds_per_record(), fitdecode_seconds_per_record(processor=None)
    print(f"fitdecode: {1 / usual:,.0f} records a second, or {1 / bare:,.0f} without conversions")
    per_record, megabytes = {}, 0.0
    for count in SIZES:
        seconds, megabytes = import_rides(count)
        per_record[count] = seconds / sum(map(records_in, range(count)))
        print(
            f"{count} rides: {seconds:.1f} s, {1000 * seconds / count:.1f} ms a ride, "
            f"{megabytes:.0f} MB, {usual / per_record[count]:.1f}x fitdecode "
            f"({bare / per_record[count]:.1f}x without conversions)"
        )

    small, large = (per_record[count] for count in SIZES)
    checks = {
        f"at least {TIMES_FITDECODE}x fitdecode": usual / large >= TIMES_FITDECODE,
        f"under {MOST_MB} MB": megabytes < MOST_MB,
        f"linear ({large / small:.2f} times the cost per record)": large / small <= MOST_GROWTH,
    }
    for target, met in checks.items():
        print(f"{target}: {'met' if met else 'MISSED'}")
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
