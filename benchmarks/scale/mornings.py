"""Thousands of athletes, all due in the same minute."""

import datetime as dt
import time
import uuid
from collections import Counter
from dataclasses import dataclass
from statistics import fmean, median
from typing import TypedDict

from django.db import connection, transaction
from django.db.models import Avg, Max, Min, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from langgraph.graph import START, StateGraph

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.graphs import checkpoints
from agents.jobs import schedule
from athletes.jobs import JobKind
from athletes.models import Athlete, Job, Lane
from benchmarks.scale import population, stack
from benchmarks.scale.targets import check
from tests.programs import wait_for

FEW, MANY = 1_000, 10_000
MOST_EMPTY_GRAPHS = 4


class Empty(TypedDict):
    run: int


@dataclass(frozen=True)
class Rush:
    """Times are the wall clock's, in milliseconds for each athlete."""

    scheduling: float
    calling: float

    @property
    def in_all(self) -> float:
        return self.scheduling + self.calling


def measure() -> None:
    originals = population.originals()
    ids = population.copies(originals, FEW)
    before, alone, after = empty_graph_ms(), rush(ids, workers=1), empty_graph_ms()
    empty = fmean([before, after])
    print(f"An empty graph takes {before:.1f} ms before and {after:.1f} ms after.")
    in_graph = _mornings(ids).aggregate(ms=Avg("run__duration_ms"))["ms"]
    _follow_up(len(ids))
    small_tick = _idle_tick()
    few = rush(population.copies(originals, FEW), workers=2)
    many = rush(population.copies(originals, MANY), workers=2)
    large_tick = _idle_tick()

    check("A whole run, in empty graphs", alone.calling / empty, at_most=MOST_EMPTY_GRAPHS)
    print(f"       Without its job and lease: {in_graph / empty:.2f}")
    print(f"       With its scheduling: {alone.in_all / empty:.2f}")
    check("Time for each of many, against each of few", many.in_all / few.in_all, at_most=1.2)
    check("A second worker's speed-up", alone.in_all / few.in_all, at_least=1.5)
    check("An idle tick among many, against few", large_tick / small_tick, at_most=1.3)


def rush(ids: list[int], workers: int) -> Rush:
    with stack.celery(*[Lane.DECIDING.value] * workers) as processes:
        began, busy = time.monotonic(), stack.busy_seconds()
        ended = wait_for_calls(ids)
        cores = (stack.busy_seconds() - busy) / (time.monotonic() - began)
        *working, beat = map(stack.megabytes, processes)
    scheduled = _mornings(ids).aggregate(first=Min("due_at"), last=Max("due_at"))
    first, last = scheduled["first"].timestamp(), scheduled["last"].timestamp()
    # The last batch was stamped as it began.
    scheduling = (last - first) * len(ids) / (len(ids) - workers * schedule.BATCH)
    found = Rush(1000 * scheduling / len(ids), 1000 * (ended - first - scheduling) / len(ids))
    print(
        f"{len(ids):,} athletes, {workers} working: one call each in {ended - first:.1f} s, "
        f"{found.scheduling:.1f} + {found.calling:.1f} ms each, {cores:.2f} cores busy. "
        f"A worker holds {max(working):.0f} MB, and beat {beat:.0f} MB.",
        flush=True,
    )
    return found


def wait_for_calls(ids: list[int]) -> float:
    """Returns when the last was made, having checked that each athlete got exactly one."""
    deadline = time.monotonic() + 60 + len(ids) / 2
    unscheduled = Athlete.objects.filter(next_tick_at__lte=timezone.now())
    unmade = Job.objects.filter(lane=Lane.DECIDING, state=Job.State.OPEN)
    while unscheduled.exists() or unmade.exists():
        assert time.monotonic() < deadline, "The calls were not made."
        time.sleep(0.2)
    ended = time.time()
    chains = Athlete.objects.filter(pk__in=ids).values_list("chain", flat=True)
    calls = AgentLogEntry.objects.filter(chain__in=chains, kind__in=(Kind.READINESS, Kind.RECHECK))
    assert Counter(calls.values_list("chain", flat=True)) == Counter(chains)
    assert _mornings(ids).filter(state=Job.State.DONE, attempts=1).count() == len(ids)
    return ended


def empty_graph_ms(runs: int = 300) -> float:
    """Eight nodes that do nothing, with the checkpointer and durability of a real run."""
    graph = StateGraph(Empty).add_sequence([(f"node{n}", lambda state: None) for n in range(8)])
    compiled = graph.add_edge(START, "node0").compile(checkpointer=checkpoints.saver())
    timings = []
    for _ in range(runs):
        thread, began = uuid.uuid4().hex, time.perf_counter()
        compiled.invoke({"run": 1}, {"configurable": {"thread_id": thread}}, durability="sync")
        timings.append(1000 * (time.perf_counter() - began))
        checkpoints.saver().delete_thread(thread)
    return median(timings)


def _mornings(ids: list[int]) -> QuerySet[Job]:
    return Job.objects.filter(athlete__in=ids, kind=JobKind.MORNING)


def _follow_up(athletes: int) -> None:
    """The slow lane's share of the same morning: emails, and the weekly check of each log."""
    left = Job.objects.filter(state=Job.State.OPEN, due_at__lte=Now())
    count = left.count()
    with stack.celery(Lane.DECIDING.value, Lane.SLOW.value):
        began = time.monotonic()
        wait_for(lambda: not left.exists(), 600)
        each = 1000 * (time.monotonic() - began) / athletes
    print(f"The {count:,} jobs that followed took one worker {each:.1f} ms for each athlete.")


def _idle_tick() -> float:
    Job.objects.update(state=Job.State.DONE)
    Athlete.objects.update(next_tick_at=timezone.now() + dt.timedelta(hours=1))
    population.settle()
    timings = []
    for _ in range(200):
        began = time.perf_counter()
        schedule.tick(timezone.now())
        timings.append(1000 * (time.perf_counter() - began))
    read = (
        "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables WHERE relname = %s"
    )
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(read, [Athlete._meta.db_table])
        (before,) = cursor.fetchone()
        schedule.tick(timezone.now())
        cursor.execute(read, [Athlete._meta.db_table])
        rows = cursor.fetchone()[0] - before
    athletes = Athlete.objects.count()
    print(f"An idle tick takes {median(timings):.1f} ms and reads {rows} of {athletes:,} athletes.")
    return median(timings)
