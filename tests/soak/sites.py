"""The two ways to run Soigneur, each with the faults that it can suffer.

An outage is a context manager: whatever it takes away is back when it ends.
"""

import os
import signal
import time
from contextlib import contextmanager, suppress

import redis
import requests

from tests.programs import PostgreSQL, Redis, free_port, wait_for
from tests.soak.disk import disk_at
from tests.soak.processes import Program

WHOLE_WORKER_EVERY = 5
WORKERS = {"deciding": "deciding", "slow": "slow,model"}


class Site:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.port, self.programs = folder, stack, free_port(), {}
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {"SOIGNEUR_HOME": str(folder / "data" / "home"), "SOIGNEUR_URL": self.url}
        # Odd while the database is out of use.
        self.database_turns = 0

    def run(self, name, command):
        self.programs[name] = self.stack.enter_context(
            Program(self.folder / f"{name}.log", command)
        )

    def start(self):
        self.run("up", f"soigneur up --port {self.port}")
        self.wait_until_serving()

    def wait_until_serving(self):
        def answers():
            self.check_alive()
            with suppress(requests.RequestException), requests.Session() as browser:
                browser.trust_env = False
                return browser.get(f"{self.url}/healthz", timeout=30).ok

        wait_for(answers, seconds=120)

    def owner_of(self, pid):
        return next((each for each in self.programs.values() if each.owns(pid)), None)

    def check_alive(self):
        for name, program in self.programs.items():
            assert program.process.is_alive(), f"{name} died by itself. See {program.log}"

    def silent_beats(self):
        return []

    @contextmanager
    def without_database(self):
        self.database_turns += 1
        yield
        self.database_turns += 1


class SingleProcess(Site):
    def __init__(self, folder, stack, options):
        super().__init__(folder, stack)
        self.disk = stack.enter_context(disk_at(folder / "data", may_mount=options.mount))
        self.title = f"One process on SQLite. The full disk is {self.disk.name}"
        self.outages = [self.disk_full]

    def kill(self, pid, count):
        self.programs["up"].kill()
        self.programs["up"].start()
        self.wait_until_serving()
        return "process"

    @contextmanager
    def disk_full(self):
        with self.without_database(), self.disk.full(self.programs["up"].process.pid):
            yield


class Cluster(Site):
    title = "PostgreSQL, Redis, two beats and two workers of two children each"

    def __init__(self, folder, stack, options):
        super().__init__(folder, stack)
        self.postgresql = stack.enter_context(PostgreSQL())
        self.redis = stack.enter_context(Redis(folder))
        self.env |= {"DATABASE_URL": f"{self.postgresql.url}/postgres", "REDIS_URL": self.redis.url}
        self.outages = [self.redis_flushed, self.redis_restarted, self.postgresql_restarted]
        self.stop_modes = ["immediate", "fast"]

    def start(self):
        super().start()
        for name, queues in WORKERS.items():
            self.run(name, f"celery -A config worker -Q {queues} -n {name} -c 2")
        for name in ("beat-1", "beat-2"):
            self.run(name, "celery -A config beat -l INFO")

    def kill(self, pid, count):
        if not (worker := self.owner_of(pid)):
            return None
        if count % WHOLE_WORKER_EVERY:
            os.kill(pid, signal.SIGKILL)
            wait_for(lambda: not worker.owns(pid))
            return "pool child"
        worker.kill()
        worker.start()
        return "whole worker"

    def silent_beats(self):
        """Each beat has to show that it still ticks, or the other would hide its silence."""
        beats = {name: each for name, each in self.programs.items() if name.startswith("beat")}

        def ticks(name):
            return beats[name].printed().count("Sending due task")

        before, deadline = {name: ticks(name) for name in beats}, time.monotonic() + 30
        while (
            silent := [n for n in beats if ticks(n) == before[n]]
        ) and time.monotonic() < deadline:
            time.sleep(0.1)
        return [f"{name} has stopped ticking" for name in silent]

    @contextmanager
    def redis_flushed(self):
        with redis.Redis.from_url(self.redis.url) as client:
            client.flushall()
        yield

    @contextmanager
    def redis_restarted(self):
        self.redis.stop()
        yield
        self.redis.start()

    @contextmanager
    def postgresql_restarted(self):
        self.stop_modes.reverse()
        with self.without_database():
            self.postgresql.stop(self.stop_modes[-1])
            yield
            self.postgresql.start()


SITES = {"celery": Cluster, "single": SingleProcess}
