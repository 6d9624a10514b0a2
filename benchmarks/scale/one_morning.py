"""What one athlete's whole morning run costs, in empty graphs and in queries."""

import time
from statistics import fmean, median
from typing import Any

from django.db import connection
from django.utils import timezone

from agents.jobs import schedule, worker
from athletes import dispatch
from athletes.models import Job, Lane
from benchmarks.scale import mornings, population, stack
from benchmarks.scale.targets import check

ORIGINALS, ROUNDS, EACH_ROUND = 5, 7, 30


def measure() -> None:
    originals = population.originals(ORIGINALS)
    counts = list(map(_queries, population.copies(originals, ORIGINALS)))
    print(f"Queries: {counts}, or {fmean(counts):.1f} on average. The first slept badly.")

    ids = population.copies(originals, (ROUNDS + 1) * EACH_ROUND)
    ratios = []
    with stack.celery(Lane.DECIDING.value, beat=False):
        _run_ms(ids[:EACH_ROUND])
        # By turns, so that whatever else the machine is doing slows both alike.
        empty = [mornings.empty_graph_ms(EACH_ROUND)]
        for start in range(EACH_ROUND, len(ids), EACH_ROUND):
            whole = _run_ms(ids[start : start + EACH_ROUND])
            empty.append(mornings.empty_graph_ms(EACH_ROUND))
            ratios.append(whole / fmean(empty[-2:]))
            print(f"{whole:.1f} ms against {fmean(empty[-2:]):.1f} ms: {ratios[-1]:.2f}")
    mornings.wait_for_calls(ids)

    check("A whole run, in empty graphs", median(ratios), at_most=mornings.MOST_EMPTY_GRAPHS)
    check("The median run's queries", median(counts), at_most=30)


def _run_ms(ids: list[int]) -> float:
    """The mean, from Celery's first message to the last job being done."""
    unmade = Job.objects.filter(lane=Lane.DECIDING, state=Job.State.OPEN)
    with dispatch.afterwards():
        schedule.attend(ids, timezone.now())
        began = time.perf_counter()
    while unmade.exists():
        assert time.perf_counter() - began < 120, "The calls were not made."
        time.sleep(0.05)
    return 1000 * (time.perf_counter() - began) / len(ids)


def _queries(athlete_id: int) -> int:
    """All that Django sends. The checkpointer has a connection of its own."""
    sent = []

    def count(execute: Any, sql: str, *rest: Any) -> Any:
        sent.append(sql)
        return execute(sql, *rest)

    schedule.attend([athlete_id], timezone.now())
    with connection.execute_wrapper(count):
        worker.work(athlete_id, Lane.DECIDING)
    return len(sent)
