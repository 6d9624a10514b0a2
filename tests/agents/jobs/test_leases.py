import pytest
from django.db.models import QuerySet
from django.utils import timezone

from agents.jobs import leases, worker
from athletes.models import Lane

pytestmark = pytest.mark.both_databases


def test_a_lease_that_goes_between_two_queries_is_no_error(rider, monkeypatch):
    assert leases.hold(rider.athlete.pk, Lane.SLOW, "elsewhere 1 a", timezone.now())
    assert leases.is_held(rider.athlete.pk, Lane.SLOW, timezone.now())
    # So the insert collides with a row that the read after it does not see.
    monkeypatch.setattr(QuerySet, "first", lambda self: None)
    assert not leases.hold(rider.athlete.pk, Lane.SLOW, "elsewhere 2 b", timezone.now())


@pytest.mark.parametrize("attempts", [0, 1])
def test_a_job_that_is_done_between_the_look_and_the_lease_is_left(rider, monkeypatch, attempts):
    job, hold = rider.queue("morning"), leases.hold
    rider.athlete.jobs.update(attempts=attempts)

    def after_another_worker(*arguments):
        monkeypatch.setattr(leases, "hold", hold)
        worker.work(rider.athlete.pk, Lane.DECIDING)
        return hold(*arguments)

    monkeypatch.setattr(leases, "hold", after_another_worker)
    worker.work(rider.athlete.pk, Lane.DECIDING)
    job.refresh_from_db()
    assert (job.state, job.attempts, len(rider.log("readiness"))) == ("done", attempts + 1, 1)
