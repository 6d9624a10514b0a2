"""The course of a soak: kills among outages, outages alone, and then time to settle."""

import datetime as dt
import itertools
import random
import time
from collections import Counter

from django.db import connection
from django.db.models import Min, Sum

from athletes.models import Connection, Job
from tests.soak.cast import Cast
from tests.soak.processes import jobs_in_hand
from tests.soak.traffic import Traffic

WAVE = 3
# Counted in kills.
FIRST_OUTAGE, OUTAGE_EVERY = 8, 20
OUTAGE_SECONDS = 2.5
# How far the clock is put forward after each kill.
SECONDS_PER_KILL = 10
# With nothing moving for this long, whatever is due is waiting for a lease to run out.
STALL_SECONDS = 4


class Soak:
    def __init__(self, site, clock, services, seed):
        self.site, self.clock, self.services = site, clock, services
        self.chance = random.Random(seed)
        self.cast = Cast(clock, services, random.Random(seed))
        self.traffic = Traffic(site, self.cast, random.Random(seed))
        self.traps = itertools.cycle(services.faults().items())
        self.kills, self.faults, self.interrupted = Counter(), Counter(), Counter()
        self.kills_in_a_job, self.pages = 0, Counter()

    def run(self, kills):
        self.cast.add_wave(WAVE)
        self.traffic.start()
        outages = itertools.cycle(self.site.outages)
        for count in range(1, kills + 1):
            if count % 2 or kills < OUTAGE_EVERY:
                self.set_a_trap()
            if count % 3 == 0:
                self.cast.add_wave(1)
            self.kill(count)
            self.clock.shift(seconds=SECONDS_PER_KILL)
            if count % OUTAGE_EVERY == FIRST_OUTAGE:
                self.suffer(next(outages))
        # No kill follows these, since a restart would hide a process that they had left stuck.
        for outage in self.site.outages:
            self.suffer(outage)
        self.cast.add_wave(WAVE)
        if not all(self.traffic.try_the_site()):
            self.traffic.complaints.append("The site does not work after the last outage")
        self.keep_busy_until(lambda: self.traffic.confirmed)
        self.traffic.stop()
        self.settle()

    def set_a_trap(self):
        name, set_it = next(self.traps)
        set_it()
        self.faults[name] += 1

    def kill(self, count):
        # Some work gets done between kills. Otherwise the same job would meet every one.
        self.keep_busy_until(self.more_jobs_ended(self.chance.randint(1, 3)))
        delay, pick, how = self.chance.uniform(0, 0.05), self.chance.random(), None
        while not how:
            self.keep_busy_until(self.working)
            time.sleep(delay)
            if pids := self.working():
                before = self.orphans()
                how = self.site.kill(pids[int(pick * len(pids))], count)
            delay /= 2
        orphans = self.orphans() - before
        self.kills[how] += 1
        self.kills_in_a_job += bool(orphans)
        self.interrupted += orphans

    def suffer(self, outage):
        self.cast.add_wave(1)
        self.keep_busy_until(self.working)
        with outage():
            time.sleep(OUTAGE_SECONDS)
            reads, saves = self.traffic.try_the_site()
        connection.close()
        name = outage.__name__.replace("_", " ")
        self.faults[name] += 1
        self.pages[f"{name}: {'work' if saves else 'read only' if reads else 'down'}"] += 1

    def working(self):
        self.site.check_alive()
        return [pid for pid, _ in jobs_in_hand(self.site.folder) if self.site.owner_of(pid)]

    def orphans(self):
        in_hand = jobs_in_hand(self.site.folder)
        return Counter(kind for pid, kind in in_hand if not self.site.owner_of(pid))

    def more_jobs_ended(self, count):
        ended = Job.objects.exclude(state=Job.State.OPEN).filter(attempts__gt=0)
        enough = ended.count() + count
        return lambda: ended.count() >= enough

    def keep_busy_until(self, condition):
        idle_since = time.monotonic()
        while not condition():
            time.sleep(0.03)
            if self.working():
                idle_since = time.monotonic()
            elif time.monotonic() - idle_since > 0.3 and self.due().count() < WAVE:
                self.cast.add_wave(WAVE)
                self.clock.shift(seconds=SECONDS_PER_KILL)
                idle_since = time.monotonic() + 1
            elif time.monotonic() - idle_since > STALL_SECONDS:
                self.cast.add_wave(1)
                idle_since = time.monotonic()

    def due(self):
        return Job.objects.filter(state=Job.State.OPEN, due_at__lte=self.clock.now())

    def settle(self):
        self.services.recover()
        self.drain()
        # A calendar whose job gave up is put right by the next poll.
        Connection.objects.update(next_sync_at=self.clock.now())
        self.drain()

    def drain(self):
        """Skips the waits for retries and leases, until two ticks have found nothing to do."""
        waiting = Job.objects.filter(state=Job.State.OPEN)
        seen, moved_at = None, time.monotonic()
        while True:
            time.sleep(0.2)
            if (tried := Job.objects.aggregate(Sum("attempts"))) != seen or self.working():
                seen, moved_at = tried, time.monotonic()
                continue
            is_stalled = time.monotonic() - moved_at > STALL_SECONDS
            first = waiting.aggregate(at=Min("due_at"))["at"]
            if first is None:
                if is_stalled:
                    return
            elif first > self.clock.now():
                self.skip_to(first + dt.timedelta(minutes=2))
                moved_at = time.monotonic()
            elif is_stalled:
                self.skip_to(self.clock.now() + dt.timedelta(minutes=8))
                moved_at = time.monotonic()

    def skip_to(self, moment):
        """Polls are put off, or each skip would bring more work than it let finish."""
        later = Connection.objects.filter(next_sync_at__gt=self.clock.now())
        later.update(next_sync_at=moment + dt.timedelta(hours=1))
        self.clock.move_to(moment)
