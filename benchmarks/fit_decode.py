"""Times FIT bytes to arrays, beside fitdecode and fitfast. Exits with 1 if a target is missed.

With no arguments it generates its own files.
"""

import argparse
import datetime as dt
import io
import random
import statistics
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

import fitdecode  # type: ignore[import-untyped]
import fitfast
import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.fit_writer import SINT32, UINT8, UINT16, Field, FitWriter, stamp
from training.readers.fit import read_fit
from training.readers.records import UnreadableFile

Timings = dict[str, float]

TARGETS = {"fitdecode": 50, "fitfast": 2}
COLUMNS = ("timestamp", "power", "heart_rate", "cadence", "speed", "altitude", "distance")
REFUSALS = (UnreadableFile, fitdecode.FitError, fitfast.FitDecodeError)


def with_fitdecode(data: bytes) -> object:
    # Without a processor, fitdecode skips its conversions to dates and units.
    rows = [
        [frame.get_raw_value(name, fallback=None) for name in COLUMNS]
        for frame in fitdecode.FitReader(io.BytesIO(data), processor=None)
        if frame.frame_type == fitdecode.FIT_FRAME_DATA and frame.name == "record"
    ]
    return np.array(rows, dtype=float).T


def with_fitfast(data: bytes) -> object:
    return fitfast.records(data, degrees=False)


# Each with its number of runs, of which the best counts.
DECODERS: dict[str, tuple[Callable[[bytes], object], int]] = {
    "soigneur": (read_fit, 25),
    "fitfast": (with_fitfast, 25),
    "fitdecode": (with_fitdecode, 3),
}


def generated_ride(seconds: int, *, with_rr: bool) -> bytes:
    """An outdoor ride with the fields that a head unit usually writes."""
    rng, writer = random.Random(seconds), FitWriter()
    start = stamp(dt.datetime(2025, 3, 1, 9, tzinfo=dt.UTC))
    for second in range(seconds):
        position = [Field(0, SINT32, 600_000_000 + second), Field(1, SINT32, 1_000_000 + second)]
        writer.record(
            start + second,
            power=rng.randrange(400),
            heart_rate=rng.randrange(120, 170),
            speed=8,
            distance=8 * second,
            extra=[*position, Field(2, UINT16, 3000), Field(4, UINT8, rng.randrange(70, 100))],
        )
        if with_rr:
            writer.rr(rng.randrange(400, 500), rng.randrange(400, 500))
    return writer.session(start, timer=seconds, elapsed=seconds).finish()


def inputs(paths: list[Path]) -> Iterator[tuple[str, bytes]]:
    if not paths:
        yield "1 hour", generated_ride(3600, with_rr=False)
        yield "2 hours with RR intervals", generated_ride(2 * 3600, with_rr=True)
        yield "6 hours", generated_ride(6 * 3600, with_rr=False)
    for path in paths:
        files = sorted(path.rglob("*.[fF][iI][tT]")) if path.is_dir() else [path]
        yield from ((file.name, file.read_bytes()) for file in files)


def cpu_seconds(decode: Callable[[bytes], object], data: bytes) -> float:
    began = time.thread_time()
    decode(data)
    return time.thread_time() - began


def measure(name: str, data: bytes) -> Timings | None:
    timings = {}
    for decoder, (decode, runs) in DECODERS.items():
        try:
            timings[decoder] = min(cpu_seconds(decode, data) for _ in range(runs))
        except REFUSALS:
            print(f"{name:48} left out: {decoder} refuses it")
            return None
    print(f"{name:48}", *(f"{1000 * seconds:10.2f}" for seconds in timings.values()))
    return timings


def meets_target(rival: str, results: list[Timings]) -> bool:
    target = TARGETS[rival]
    overall = sum(r[rival] for r in results) / sum(r["soigneur"] for r in results)
    ratios = [r[rival] / r["soigneur"] for r in results]
    print(
        f"{overall:.1f}x {rival} overall, target {target}x: "
        f"{'met' if overall >= target else 'MISSED'}. "
        f"By file: median {statistics.median(ratios):.1f}x, worst {min(ratios):.1f}x, "
        f"{sum(ratio < target for ratio in ratios)} of {len(ratios)} under the target."
    )
    return overall >= target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="FIT files, or folders of them")
    warnings.filterwarnings("ignore", module="fitdecode")
    print(f"{'CPU time in ms':48}", *(f"{decoder:>10}" for decoder in DECODERS))
    measured = (measure(name, data) for name, data in inputs(parser.parse_args().paths))
    results = [timings for timings in measured if timings]
    if not results:
        print("There is no file that all three decoders read.")
        return 1
    print(f"{'Total':48}", *(f"{1000 * sum(r[d] for r in results):10.2f}" for d in DECODERS))
    verdicts = [meets_target(rival, results) for rival in TARGETS]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
