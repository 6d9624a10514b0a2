"""Four weeks of morning calls for two athletes in turn: one of three months, one of ten years."""

import time
from statistics import median

from django.utils import timezone

from agents.jobs import schedule, worker
from agents.readiness.current import has_morning_call
from athletes.models import Lane
from benchmarks.scale import population
from benchmarks.scale.padding import ENTRIES_A_DAY, pad_log
from benchmarks.scale.targets import check

DAYS = 28


def measure() -> None:
    entries, timings = population.typical_entries(), {}
    with population.days_ago(DAYS) as clock:
        for length in (90, 3650):
            life = population.Life(clock, length - DAYS // 2)
            pad_log(life.athlete, entries, length * ENTRIES_A_DAY)
            timings[life] = []
        population.settle()
        for _ in range(DAYS):
            evening = timezone.now()
            for life, taken in timings.items():
                clock.move_to(evening)
                taken.append(_morning_ms(life))
                life.see_out_the_day()
    short, long = map(median, timings.values())
    print(f"A call takes {short:.1f} ms after three months, and {long:.1f} ms after ten years.")
    check("Ten years, against three months", long / short, at_most=1.3)


def _morning_ms(life: population.Life) -> float:
    life.wake_up()
    schedule.queue_due_calls(life.athlete, timezone.now())
    began = time.perf_counter()
    worker.work(life.athlete.pk, Lane.DECIDING)
    taken = 1000 * (time.perf_counter() - began)
    assert has_morning_call(life.athlete, life.day())
    return taken
