"""How long two commands take, against the first release. Exits with 1 unless twice as fast."""

import datetime as dt
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import rides

ROOT = Path(__file__).resolve().parents[1]
RELEASED = "8a5a6d65377b32523fef6e46bb18084f388aaea4"
RUNS, WANTED = 9, 2


def seconds(checkout: Path, arguments: list[str], scratch: Path) -> float:
    env = os.environ | {"SOIGNEUR_HOME": f"{scratch}/home", "PYTHONPYCACHEPREFIX": f"{scratch}/pyc"}
    # An installed site has its bytecode.
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    began = time.perf_counter()
    command = [sys.executable, "manage.py", *arguments]
    subprocess.run(command, cwd=checkout, env=env, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        scratch, ratios = Path(name), []
        archive = subprocess.check_output(["git", "archive", "--prefix=old/", RELEASED], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=scratch, check=True)
        (ride := scratch / "ride.fit").write_bytes(
            rides.ride(dt.datetime(2026, 3, 1, 9, tzinfo=dt.UTC), 7200, seed=1)
        )
        for arguments in (["--help"], ["analyze", str(ride), "--ftp", "250"]):
            runs = [
                [seconds(each, arguments, scratch) for each in (scratch / "old", ROOT)]
                for _ in range(RUNS + 1)
            ]
            old, new = map(median, zip(*runs[1:], strict=True))
            ratios.append(old / new)
            print(f"{arguments[0]}: {old:.2f} s then, {new:.2f} s now, {old / new:.1f}× faster")
    return min(ratios) >= WANTED


if __name__ == "__main__":
    sys.exit(not main())
