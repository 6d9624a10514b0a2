"""How long two commands take, against the first release. Exits with 1 unless twice as fast."""

import datetime as dt
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import released
import rides

RUNS, WANTED = 9, 2


def seconds(checkout: Path, arguments: list[str], scratch: Path) -> float:
    env = released.environment(scratch)
    began = time.perf_counter()
    command = [sys.executable, "manage.py", *arguments]
    subprocess.run(command, cwd=checkout, env=env, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def main() -> bool:
    with tempfile.TemporaryDirectory() as name:
        scratch, ratios = Path(name), []
        checkouts = released.checkout(scratch), released.ROOT
        (ride := scratch / "ride.fit").write_bytes(
            rides.ride(dt.datetime(2026, 3, 1, 9, tzinfo=dt.UTC), 7200, seed=1)
        )
        for arguments in (["--help"], ["analyze", str(ride), "--ftp", "250"]):
            runs = [
                [seconds(each, arguments, scratch) for each in checkouts] for _ in range(RUNS + 1)
            ]
            old, new = map(median, zip(*runs[1:], strict=True))
            ratios.append(old / new)
            print(f"{arguments[0]}: {old:.2f} s then, {new:.2f} s now, {old / new:.1f}× faster")
    return min(ratios) >= WANTED


if __name__ == "__main__":
    sys.exit(not main())
