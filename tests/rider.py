"""An athlete to test with. Days are offsets from today, and data arrives as it would in life."""

import datetime as dt
import re
import tempfile
from pathlib import Path

from django.db.models import Q
from django.utils import timezone

from agentlog.content import Actor, Origin
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, read
from agents.account.onboarding import onboard
from agents.changes import changes
from agents.imports import lifecycle, report
from agents.jobs import schedule, worker
from agents.planning import own_workouts, workouts
from agents.readiness.current import current_call
from athletes import accounts, jobs, profile
from athletes.consent import set_consent
from athletes.models import Job, Lane, Measure, Purpose
from training import check_in
from training.files.sources import Source
from training.metrics.workouts import Prescription
from training.own_workouts import from_text
from training.readers.plans.options import PlanOptions

# A Tuesday, 08:00 in Paris.
NOW = dt.datetime(2026, 3, 3, 7, 0, tzinfo=dt.UTC)
PASSWORD = "correct horse battery"


def csv(rows):
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, *([str(row.get(column, "")) for column in columns] for row in rows)]
    return "\n".join(map(",".join, lines)).encode()


def steady_nights(today, days=30):
    """HRV near 60, resting heart rate near 50 and a score near 80, up to yesterday."""
    wobble = [0, 1, -1, 2, -2]
    return [
        {
            "date": today - dt.timedelta(n),
            "hrv": 60 + 3 * wobble[n % 5],
            "resting_hr": 50 - wobble[n % 5],
            "sleep_hours": 7.5,
            "readiness": 80 + 3 * wobble[n % 5],
        }
        for n in range(days, 0, -1)
    ]


def links_in(message):
    return dict(re.findall(r"^(Approve|Reschedule|Reject|Undo): (\S+)", message, re.MULTILINE))


class Rider:
    def __init__(self, name, clock, **settings):
        self.clock = clock
        self.athlete = accounts.create_account(name, email=f"{name}@example.org", password=PASSWORD)
        settings = {"timezone": "Europe/Paris", **settings}
        thresholds = {Measure.FTP: 250, Measure.LTHR: 165}
        onboard(self.athlete, settings, thresholds, self.origin, biometrics=True)

    @property
    def origin(self):
        return Origin(Actor("athlete", self.athlete.pk), "web", timezone.now())

    def day(self, offset=0):
        return self.athlete.day_at(timezone.now()) + dt.timedelta(offset)

    def go_to(self, time, offset=0):
        self.clock.move_to(self.athlete.instant(self.day(offset), dt.time.fromisoformat(time)))

    def set(self, **settings):
        profile.change_settings(self.athlete, settings, self.origin)

    def consent(self, purpose, granted):
        set_consent(self.athlete, Purpose(purpose), granted, self.origin)

    def use_mode(self, mode):
        self.set(mode=mode)
        self.consent("automatic_changes", mode == "auto")

    def upload(self, *files, **options):
        with tempfile.TemporaryDirectory() as folder:
            named = [Source(f"file-{n}", Path(folder, str(n))) for n in range(len(files))]
            for source, data in zip(named, files, strict=True):
                source.path.write_bytes(data)
            said = PlanOptions(**options)
            batch = lifecycle.import_now(self.athlete, named, self.origin, options=said)
            return report.reports_of(batch)

    def rode(self, loads, until=-1):
        first = until - len(loads) + 1
        rows = [{"date": self.day(first + n), "load": load} for n, load in enumerate(loads) if load]
        self.upload(csv(rows))

    def overreached(self, until=-1):
        """Their form is deep, though the last big day is no longer one to recover from."""
        self.rode([50] * 40 + [160, 226, 205, 72], until)

    def slept(self, offset=0, **values):
        """A month of steady nights, then this one."""
        night = {"date": self.day(offset), **values}
        self.upload(csv([*steady_nights(self.day(offset)), night]))

    def slept_badly(self):
        self.slept(hrv=36, resting_hr=60)

    def check_in(self, **answers):
        check_in.check_in(self.athlete, check_in.CheckIn(**answers), self.origin)

    def plan(self, kind, minutes, offset=0, name="", **details):
        wanted = workouts.Details(self.day(offset), Prescription(kind, minutes, name), **details)
        return workouts.add_workout(self.athlete, wanted, self.origin)

    def write(self, text, name="", pk=None):
        """In their own library."""
        workout = from_text(self.athlete, text, "", name, self.day())
        return own_workouts.save(self.athlete, workout, text, self.origin, pk)

    def queue(self, graph):
        """Put a graph in the queue, in place of whatever setting the scene has left there."""
        self.athlete.jobs.filter(lane=Lane.DECIDING).update(state=Job.State.DONE)
        return jobs.enqueue_afresh(
            self.athlete,
            jobs.JobKind(graph),
            cause="schedule",
            due_at=timezone.now(),
            day=self.day(1 if graph == "audit" else 0).isoformat(),
        )

    def run(self, graph="morning"):
        """Returns the entries that the graph wrote."""
        before, job = self._entries().count(), self.queue(graph)
        worker.work(self.athlete.pk, Lane.DECIDING, only=Q(pk=job.pk))
        job.refresh_from_db()
        assert job.state == Job.State.DONE, job.error
        return [read(entry, OWNER) for entry in self._entries()[before:]]

    def work(self):
        due = self._lanes_due()
        for lane in (Lane.MODEL, Lane.SLOW, Lane.DECIDING) * 2 + (Lane.SLOW, Lane.MODEL):
            if lane in due:
                worker.work(self.athlete.pk, lane)
                due = self._lanes_due()

    def _lanes_due(self):
        due = self.athlete.jobs.filter(state=Job.State.OPEN, due_at__lte=timezone.now())
        return set(due.values_list("lane", flat=True))

    def wait(self, **time):
        """Let time pass, and then do whatever has fallen due."""
        self.clock.shift(dt.timedelta(**time))
        self.tick()

    def tick(self):
        schedule.tick(timezone.now())
        self.work()

    def proposal(self):
        """A hard workout and a bad night, taken as far as the proposal."""
        workout = self.plan("vo2max", 75)
        self.slept_badly()
        self.run()
        return workout, self.athlete.changes.get(day=self.day())

    def answer(self, change, action):
        changes.answer(self.athlete, change.pk, action, self.origin)
        change.refresh_from_db()

    def decision(self):
        self.run()
        return current_call(self.athlete, self.day()).decision

    def log(self, kind=None):
        entries = self._entries().filter(kind=kind) if kind else self._entries()
        return [read(entry, OWNER) for entry in entries]

    def _entries(self):
        entries = AgentLogEntry.objects.filter(chain_id=self.athlete.chain_id)
        return entries.select_related("stored").order_by("seq")

    def gates(self):
        return [entry.outcome["gate"] for entry in self.log() if "gate" in entry.outcome]


def now_is(workout):
    workout.refresh_from_db()
    return workout.kind, workout.minutes


def kinds(entries):
    return [entry.kind for entry in entries]
