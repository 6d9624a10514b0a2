"""Whatever grows with history works in short transactions, and has one effect after a crash."""

import datetime as dt
from contextlib import contextmanager, suppress

import pytest
from django.db import connection
from django.db.models import Q

from agentlog import verify
from agentlog.content import quoting, statement
from agentlog.kinds import Kind
from agents.account import closing, erasures, retention
from agents.imports import undoing
from agents.jobs import worker
from athletes import jobs, ownership
from athletes.jobs import JobKind
from athletes.models import Athlete
from athletes.transactions import atomic_for
from tests import fit_writer
from tests.agents.imports.archives import PowerCut
from tests.rider import NOW, csv
from training import undo
from training.models import ImportStep, Recording, WellnessDay

DAYS = 24
# Of rows changed by one transaction, with slices of two. Each table here has more.
MOST_ROWS = 16


class Transactions:
    """Counts the rows that each outermost transaction changes, and can cut one short."""

    def __init__(self, cut_in=None):
        self.rows, self.cut_in = {}, cut_in
        self.depth = len(connection.savepoint_ids)

    def __call__(self, execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith(("DELETE", "UPDATE")) and "athletes_lease" not in sql:
            opened = connection.savepoint_ids[self.depth : self.depth + 1]
            key = (opened and opened[0]) or object()
            self.rows[key] = self.rows.get(key, 0) + context["cursor"].rowcount
            transactions = [each for each in self.rows if isinstance(each, str)]
            if (
                len(transactions) == self.cut_in
                and "athletes_job" not in sql
                and self.rows[key] > 1
            ):
                raise PowerCut
        return result


@contextmanager
def watched(cut_in=None):
    with connection.execute_wrapper(transactions := Transactions(cut_in)):
        yield transactions


@pytest.fixture
def history(rider, monkeypatch):
    """Long ago, and as if from intervals.icu."""
    for module, name in (
        *((undo, "SLICE"), (erasures, "SLICE"), (ownership, "ERASED_AT_ONCE")),
        *((retention, "RECORDINGS_A_SLICE"), ("agents.account.service_data", "RECORDINGS_A_SLICE")),
        ("agentlog.personal_data", "BATCH"),
    ):
        monkeypatch.setattr(f"{getattr(module, '__name__', module)}.{name}", 2)
    rider.upload(
        csv([{"date": rider.day(-n), "hrv": 60} for n in range(DAYS)]),
        *(fit_writer.ride(NOW - dt.timedelta(n + 1), seconds=30) for n in range(DAYS)),
    )
    Recording.objects.update(source="intervals_api")
    WellnessDay.objects.update(source="intervals_api")
    with atomic_for(rider.athlete, rider.origin) as tx:
        for _ in range(DAYS):
            tx.log(Kind.IMPORT, statement("Fetched.", quoting("intervals_api", "A ride.")))
    rider.clock.shift(dt.timedelta(200))
    rider.athlete.jobs.all().delete()


def queue(rider, kind, **payload):
    jobs.enqueue_afresh(rider.athlete, kind, cause="test", due_at=rider.origin.now, **payload)


def undo_it(rider):
    undoing.begin(rider.athlete, rider.athlete.imports.get().pk, rider.origin)


def delete_the_service(rider):
    queue(rider, JobKind.DELETE_DATA, service="intervals")


def delete_wellness(rider):
    queue(rider, JobKind.DELETE_WELLNESS)


def keep_90_days(rider):
    Athlete.objects.update(retention_days=90)
    queue(rider, JobKind.RETENTION)


JOBS = {
    undo_it: "Undid the import of 24 activities and 24 days of wellness.",
    delete_the_service: "Deleted 24 days of wellness data and 24 recordings.",
    delete_wellness: "Deleted 24 days of wellness data.",
    keep_90_days: "24 days of wellness data and the second-by-second data of 24 activities.",
}


def run_once(rider):
    job = rider.athlete.jobs.earliest("pk")
    worker.work(rider.athlete.pk, job.lane, only=Q(pk=job.pk))


@pytest.mark.parametrize("ask", [pytest.param(a, marks=pytest.mark.both_databases) for a in JOBS])
def test_it_works_in_slices_and_crashes_change_nothing(rider, history, ask):
    before = len(rider.log())
    ask(rider)
    attempts = 0
    while rider.athlete.jobs.earliest("pk").state == "open" and attempts < 20:
        attempts += 1
        with watched(cut_in=8) as transactions, suppress(PowerCut):
            run_once(rider)
        assert max(transactions.rows.values()) <= MOST_ROWS
        assert verify.first_fault(rider.athlete.chain) is None
        rider.athlete.jobs.update(attempts=0)

    assert 3 < attempts < 20
    (entry,) = rider.log()[before:]
    assert JOBS[ask] in entry.text()
    assert not WellnessDay.objects.exists()
    assert not ImportStep.objects.exists()
    assert Recording.objects.exclude(streams=None).exists() == (ask is delete_wellness)
    assert any("A ride." in each.text() for each in rider.log()) == (ask is undo_it)


def test_an_undo_that_a_job_finishes_is_in_the_athletes_name(rider, history):
    for _ in range(2):
        undo_it(rider)
    assert rider.athlete.jobs.count() == 1
    run_once(rider)
    entry = rider.log()[-1]
    assert (entry.summary, entry.actor.role, entry.surface) == (JOBS[undo_it], "athlete", "web")


def test_files_that_are_imported_again_during_the_undo_stay(rider, history):
    Recording.objects.update(source="fit")
    undo_it(rider)
    undoing.go_on(rider.athlete.imports.get(), rider.origin, most_slices=DAYS // 2 + 3)
    assert 0 < rider.athlete.activities.count() < DAYS
    rider.upload(*(fit_writer.ride(NOW - dt.timedelta(n + 1), seconds=30) for n in range(DAYS)))
    run_once(rider)
    assert rider.athlete.activities.count() == DAYS


def test_retention_stops_when_the_athlete_changes_their_mind(rider, history):
    keep_90_days(rider)
    with watched(cut_in=4), pytest.raises(PowerCut):
        run_once(rider)
    Athlete.objects.update(retention_days=None)
    run_once(rider)
    assert WellnessDay.objects.count() == DAYS - 6
    assert "Deleted 6 days of wellness data." in rider.log()[-1].text()
    assert all(entry.is_intact for entry in rider.log())


def test_an_account_is_erased_in_slices(rider, history):
    with watched() as transactions:
        closing.erase(rider.athlete, rider.origin)
    assert max(transactions.rows.values()) <= MOST_ROWS
    assert not Athlete.objects.exists()
