import datetime as dt

import pytest
from django.utils import timezone

from agents.jobs import leases, worker
from athletes.models import Job
from tests.programs import free_port


@pytest.fixture
def mail_server_down(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()


def test_retries_are_capped_and_giving_up_is_logged(rider, mail_server_down):
    rider.proposal()
    for _ in range(8):
        rider.work()
        rider.clock.shift(dt.timedelta(minutes=31))
    job = rider.athlete.jobs.get(kind="deliver")
    assert (job.state, job.attempts, job.error) == ("failed", 5, "Unavailable")
    assert [e.summary for e in rider.log("job")] == [
        "Gave up on sending you a message by email after 5 attempts."
    ]
    assert rider.athlete.changes.get().state == "pending"


def test_a_failed_job_waits_before_its_next_attempt(rider, mail_server_down):
    rider.proposal()
    rider.work()
    rider.work()
    assert rider.athlete.jobs.get(kind="deliver").attempts == 1


@pytest.mark.both_databases
def test_a_lease_keeps_other_workers_out_of_its_lane_until_it_expires(rider):
    job = rider.queue("morning")
    assert leases.hold(rider.athlete.pk, "deciding", "elsewhere 1 a", timezone.now())
    assert leases.hold(rider.athlete.pk, "slow", leases.new_holder(), timezone.now())
    worker.work(rider.athlete.pk, "deciding")
    assert Job.objects.get(pk=job.pk).attempts == 0

    rider.clock.shift(dt.timedelta(minutes=3))
    worker.work(rider.athlete.pk, "deciding")
    assert Job.objects.get(pk=job.pk).state == "done"
