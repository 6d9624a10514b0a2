"""A morning that fails while it is easing the day."""

import datetime as dt
from dataclasses import replace

import pytest
from django.core import mail
from django.db import OperationalError
from django.db.models import Q

from agents.jobs import worker
from agents.planning import workouts
from agents.readiness import adapt
from athletes.models import Job, Lane
from tests.several import planned


def cut_off(rider, monkeypatch, *, after_the_change):
    job, real = rider.queue("morning"), adapt.adapt_day

    def fail(*arguments, **options):
        if after_the_change:
            real(*arguments, **options)
        raise OperationalError("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(adapt, "adapt_day", fail)
        worker.work(rider.athlete.pk, Lane.DECIDING, only=Q(pk=job.pk))
    return job


@pytest.mark.parametrize("mode", ["auto", "preview"])
def test_the_morning_message_waits_for_the_change(rider, monkeypatch, mode):
    rider.use_mode(mode)
    rider.set(morning_message=True)
    rider.plan("vo2max", 75)
    rider.slept_badly()
    rider.athlete.jobs.update(state=Job.State.DONE)
    mail.outbox.clear()
    cut_off(rider, monkeypatch, after_the_change=False)
    worker.work(rider.athlete.pk, Lane.SLOW)
    assert not mail.outbox

    rider.clock.shift(dt.timedelta(minutes=1))
    rider.work()
    [message] = mail.outbox
    assert "Recovery · 45 min" in message.body


def test_it_resumes_after_its_proposal_has_been_taken_apart(rider, monkeypatch):
    rider.use_mode("preview")
    ride = planned(rider, "09:00", "cycling", "vo2max", 60)
    run = planned(rider, "18:00", "running", "threshold", 50)
    rider.slept_badly()
    job = cut_off(rider, monkeypatch, after_the_change=True)
    ride.refresh_from_db()
    later = replace(workouts.Details.of(ride), time=dt.time(10))
    workouts.edit_workout(rider.athlete, ride.pk, later, rider.origin, revision=ride.revision)
    workouts.cancel_workout(rider.athlete, run.pk, rider.origin)
    rider.clock.shift(dt.timedelta(minutes=1))
    worker.work(rider.athlete.pk, Lane.DECIDING, only=Q(pk=job.pk))
    job.refresh_from_db()
    assert job.state == Job.State.DONE
