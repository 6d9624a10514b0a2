"""One athlete lives a year, with a FIT file for each ride. How much does the database grow?"""

import datetime as dt
import math
import time
from collections import Counter

from django.db import connection
from django.utils import timezone

from agentlog import verify
from agentlog.models import Chain
from benchmarks import rides
from benchmarks.scale import population
from training.models import Workout

GROUPS = {"training_recording": "Streams", "agentlog_": "The log", "training_": "Other training"}
SIZES = "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables"


class Recorded(population.Life):
    hours = 0.0

    def train(self, workout: Workout) -> None:
        hours = workout.minutes / 60
        watts = 0.95 * 250 * math.sqrt(workout.current.load / 100 / hours)
        began = timezone.now() - dt.timedelta(hours=hours)
        self.upload(rides.ride(began, 60 * workout.minutes, seed=workout.pk, watts=watts))
        self.hours += hours


def measure() -> None:
    with population.days_ago(365) as clock:
        life = Recorded(clock, 90)
        before = _megabytes()
        life.live(140)
        life.aim_at(life.day(224))
        life.live(225)
    grown, chain = _megabytes() - before, Chain.objects.get(pk=life.athlete.chain_id)
    print(f"A year of {life.hours:.0f} hours and {chain.length:,} entries: {grown.total():.1f} MB.")
    for group, megabytes in grown.most_common():
        print(f"{megabytes:6.2f} MB {group}")
    began = time.perf_counter()
    assert verify.first_fault(chain) is None
    print(f"Checking its log takes {1000 * (time.perf_counter() - began):.0f} ms.")


def _megabytes() -> Counter[str]:
    sizes = Counter[str]()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM FULL")
        for table, size in cursor.execute(SIZES).fetchall():
            group = next((GROUPS[start] for start in GROUPS if table.startswith(start)), "The rest")
            sizes[group] += size / 1e6
    return sizes
