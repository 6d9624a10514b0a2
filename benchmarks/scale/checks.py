"""The weekly check of two logs in turn: one of a year, and one of ten years."""

import time
from statistics import median

from django.utils import timezone

from agentlog import verify
from benchmarks.scale import population
from benchmarks.scale.padding import ENTRIES_A_DAY, pad_log
from benchmarks.scale.targets import check

WEEKS = 7


def measure() -> None:
    entries, timings = population.typical_entries(), {}
    with population.days_ago(0) as clock:
        for days in (365, 3650):
            life = population.Life(clock, 30)
            pad_log(life.athlete, entries, days * ENTRIES_A_DAY)
            timings[life] = []
        population.settle()
        in_full = [_check_ms(life) for life in timings]
        for _ in range(WEEKS):
            for life, taken in timings.items():
                pad_log(life.athlete, entries, 7 * ENTRIES_A_DAY)
                taken.append(_check_ms(life))
    short, long = map(median, timings.values())
    print(f"A week's check takes {short:.1f} ms after one year, and {long:.1f} ms after ten.")
    print(f"Every eighth week it is in full: {in_full[0]:.0f} and {in_full[1]:.0f} ms.")
    check("Ten years, against one", long / short, at_most=1.5)


def _check_ms(life: population.Life) -> float:
    began = time.perf_counter()
    found = verify.check_what_is_new(life.athlete.chain, timezone.now())
    assert not found.problem
    return 1000 * (time.perf_counter() - began)
