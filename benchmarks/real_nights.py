"""The rules on real people's nights, as they were and with bad ones planted.

It takes a CSV of person, hrv, resting_hr and sleep_hours, each person's nights in order.
benchmarks/README.md gives the method, and the source of its figures.
"""

import argparse
import csv
import datetime as dt
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).parents[1]))

from agents.readiness.rules.decide import decide
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.snapshot import HISTORY_DAYS, Series, Snapshot

DAY = dt.date(2026, 3, 3)
HEART = ("hrv", "resting_hr")
# Each with its required figure, in percent, and whether that is the most or the least.
TARGETS = {
    "Ordinary days eased": (14, "most"),
    "Points more with sleep": (2, "most"),
    "Two-night episodes caught": (83, "least"),
    "Held decline, weeks two and three": (70, "least"),
    "After a slide": (70, "least"),
}

Nights = dict[str, list[float | None]]


def read(path: Path) -> list[Nights]:
    people: dict[str, Nights] = defaultdict(lambda: defaultdict(list))
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            for key in (*HEART, "sleep_hours"):
                people[row["person"]][key].append(float(row[key]) if row.get(key) else None)
    return list(people.values())


def planted(nights: Nights, badness: list[float]) -> Nights:
    """A night that is wholly bad has 30% less HRV and 8 more beats."""
    return {
        "hrv": [v and v * (1 - 0.3 * bad) for v, bad in zip(nights["hrv"], badness, strict=True)],
        "resting_hr": [
            v and v + 8 * bad for v, bad in zip(nights["resting_hr"], badness, strict=True)
        ],
    }


def eased(nights: Nights, days: range, policy: Policy) -> list[bool]:
    def is_eased(day: int) -> bool:
        first = max(day - HISTORY_DAYS, 0)
        series = {key: Series("csv", tuple(each[first : day + 1])) for key, each in nights.items()}
        return decide(Snapshot(DAY, wellness=series), policy).verdict != "GO"

    return [is_eased(day) for day in days if day < len(nights["hrv"])]


def measure(people: list[Nights], policy: Policy) -> dict[str, float]:
    ordinary, with_sleep, episodes, held, slide = ([] for _ in range(5))
    for nights in people:
        count = len(nights["hrv"])
        days, starts = range(count), range(20, count - 1, 17)
        ordinary += eased(planted(nights, [0] * count), days[14:], policy)
        with_sleep += eased(nights, days[14:], policy)
        twice = planted(nights, [day in starts or day - 1 in starts for day in days])
        episodes += [any(eased(twice, range(day, day + 2), policy)) for day in starts]
        held += eased(planted(nights, [day >= 25 for day in days]), range(32, 46), policy)
        sliding = planted(nights, [min(max((day - 20) / 21, 0), 1) for day in days])
        slide += eased(sliding, range(42, 56), policy)
    shares = [100 * fmean(each) for each in (ordinary, with_sleep, episodes, held, slide)]
    shares[1] -= shares[0]
    return dict(zip(TARGETS, shares, strict=True))


def misses(figures: dict[str, float]) -> list[str]:
    return [
        name
        for name, (target, side) in TARGETS.items()
        if (figures[name] > target if side == "most" else figures[name] < target)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nights", type=Path)
    people = read(parser.parse_args().nights)
    groups = {"Odd": people[::2], "Even": people[1::2], "Everyone": people}
    figures = {name: measure(group, Policy()) for name, group in groups.items()}
    print(f"{'%':34}", *(f"{name:>10}" for name in groups), "  Required")
    for name, (target, side) in TARGETS.items():
        cells = (f"{group[name]:10.1f}" for group in figures.values())
        print(f"{name:34}", *cells, f"  {target} at {side}")
    return bool(misses(figures["Everyone"]))


if __name__ == "__main__":
    sys.exit(main())
