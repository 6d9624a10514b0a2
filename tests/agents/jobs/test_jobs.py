import datetime as dt

import pytest
from django.core import mail
from django.utils import timezone

from agents.jobs import leases, worker
from athletes.models import Job
from tests.agents.notify.news import tell
from tests.programs import free_port


@pytest.fixture
def mail_server_down(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()


def keep_trying(rider, hours, every=1):
    for _ in range(hours // every):
        rider.work()
        rider.clock.shift(dt.timedelta(hours=every))


def test_a_long_outage_delays_a_message_and_loses_none(rider, mail_server_down, settings):
    rider.proposal()
    keep_trying(rider, 9)
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    keep_trying(rider, 2)
    assert ["Approve" in each.body for each in mail.outbox] == [True] and not rider.log("job")


def test_a_message_that_an_outage_has_overtaken_is_not_sent_late(rider, mail_server_down, settings):
    _, change = rider.proposal()
    keep_trying(rider, 7)
    rider.answer(change, "approve")
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    keep_trying(rider, 2)
    assert not mail.outbox and "already settled" in rider.log("notification")[-1].summary


def test_after_two_days_it_gives_up_and_says_so(rider, mail_server_down):
    tell(rider)
    keep_trying(rider, 48, every=6)
    assert not rider.log("job")
    rider.work()
    (entry,) = rider.log("job")
    assert entry.summary.startswith("Gave up on sending you a message by email")
    assert "could not be reached" in entry.text()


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
