"""Times a 40-week season, each athlete in a new process. Exits with 1 if any takes a second."""

import datetime as dt
import multiprocessing
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from agents.planning.rules.season.build import build_season
from agents.planning.rules.season.inputs import Availability, Model, PlanInputs, Target
from tests.agents.planning.rules.athletes import racer
from training.preferences import Preferences

TARGET_SECONDS = 1.0
FIRST_DAY = dt.date(2027, 1, 4)


def athlete(
    fitness: float, minutes: tuple[int, ...], model: Model, *sports: str, races: int = 1
) -> PlanInputs:
    dates = (FIRST_DAY + dt.timedelta(weeks=40 - 9 * n, days=-1) for n in reversed(range(races)))
    return PlanInputs(
        FIRST_DAY,
        fitness,
        fitness,
        Availability(minutes),
        model=model,
        preferences=Preferences(sports, ("dumbbells",)),
        targets=tuple(Target(date) for date in dates),
    )


ATHLETES = {
    "newcomer, 2 h": athlete(0, (0, 30, 0, 30, 0, 60, 0), "pyramidal", "cycling"),
    "runner, 7 h": athlete(40, (45, 60, 45, 60, 30, 60, 120), "polarised", "running", "strength"),
    "lifter, 7 h": athlete(20, (60,) * 7, "pyramidal", "strength"),
    "weekends only, 12 h": athlete(100, (0, 0, 0, 0, 0, 360, 360), "pyramidal", "cycling"),
    "racer, 20 h, four A races": athlete(
        120, (90, 150, 180, 150, 90, 300, 240), "block", "cycling", "running", races=4
    ),
    "long triathlon, 18 h": racer(
        "long_triathlon",
        40,
        (75, 120, 120, 120, 75, 390, 180),
        cycling=(0, 0, 60, 0, 0, 150, 0),
        running=(0, 45, 0, 50, 0, 0, 80),
        swimming=(40, 0, 0, 0, 40, 0, 0),
    ),
}


def seconds_to_build(name: str) -> float:
    start = time.perf_counter()
    build_season(ATHLETES[name])
    return time.perf_counter() - start


def main() -> int:
    # A new process has none of the library's sessions in its cache.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        timings = {name: pool.apply(seconds_to_build, (name,)) for name in ATHLETES}
    for name, seconds in timings.items():
        print(f"{name:28}{seconds:6.3f} s")
    worst = max(timings.values())
    print(f"{'worst':28}{worst:6.3f} s (target: under {TARGET_SECONDS:g} s)")
    return int(worst >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
