"""The demo's set clock, and the real scheduler and workers running on it."""

import datetime as dt
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from agentlog.content import Actor, Origin, Surface
from agents.imports.lifecycle import import_now
from agents.jobs import schedule, worker
from athletes.models import Athlete, Job
from training.files.sources import Source


class Stage:
    """Days count back from today."""

    def __init__(self, athlete: Athlete, zone_name: str, end: dt.datetime) -> None:
        self.athlete, self.end, self.now = athlete, end, end
        # The athlete has no time zone until they are onboarded, which is already on this clock.
        self.local = Athlete(timezone=zone_name)
        self.days_ago = 0
        # Stand-ins that stay until the story is over.
        self.props = ExitStack()

    def day(self, days_ago: int) -> dt.date:
        return self.local.day_at(self.end) - dt.timedelta(days_ago)

    @property
    def today(self) -> dt.date:
        return self.day(self.days_ago)

    def go_to(self, days_ago: int, time: dt.time) -> None:
        """No further than the real time."""
        self.days_ago = days_ago
        self.now = min(self.local.instant(self.today, time), self.end)

    def origin(self, surface: Surface = "web") -> Origin:
        return Origin(Actor("athlete", self.athlete.pk), surface, self.now)

    def tick(self) -> None:
        schedule.tick(self.now)
        self.work()

    def work(self) -> None:
        due = Job.objects.filter(state=Job.State.OPEN, due_at__lte=self.now).order_by("lane")
        while job := due.first():
            worker.work(job.athlete_id, job.lane, clock=lambda: self.now)

    def upload(self, name: str, rows: Mapping[int, Mapping[str, object]]) -> None:
        lines = [["date", *next(iter(rows.values()))]]
        lines += [[str(self.day(n)), *map(str, row.values())] for n, row in rows.items()]
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, name)).write_bytes("\n".join(map(",".join, lines)).encode())
            import_now(self.athlete, [Source(name, path)], self.origin(), clock=lambda: self.now)
