import sys

import pytest
from django.db import OperationalError

from agents.graphs import checkpoints
from agents.jobs import worker
from agents.readiness import calls
from athletes.models import Job


def morning_after(rider, kills):
    """A kill leaves nothing on the job but the attempt that was counted."""
    job = rider.queue("morning")
    Job.objects.filter(pk=job.pk).update(attempts=kills)
    rider.work()
    job.refresh_from_db()
    return job


@pytest.mark.parametrize(("kills", "state", "made"), [(19, "done", 1), (20, "failed", 0)])
def test_a_morning_call_outlasts_many_kills_but_not_for_ever(rider, kills, state, made):
    assert morning_after(rider, kills).state == state
    assert len(rider.log("readiness")) == made


def test_so_does_the_look_at_a_check_in(rider):
    rider.check_in(pain="acute")
    rider.athlete.jobs.filter(kind="inputs_changed").update(attempts=19)
    rider.work()
    assert not rider.athlete.jobs.filter(state="failed") and len(rider.log("readiness")) == 1


@pytest.mark.parametrize(("problem", "state"), [(OperationalError, "done"), (KeyError, "failed")])
def test_it_outlasts_the_database_failing_but_not_a_bug(rider, monkeypatch, problem, state):
    def fail(*_, **__):
        raise problem

    with monkeypatch.context() as patch:
        patch.setattr(calls, "record_morning_call", fail)
        job = morning_after(rider, kills=4)
    rider.clock.shift(31 * 60)
    rider.work()
    job.refresh_from_db()
    assert job.state == state


def test_dying_just_after_giving_up_leaves_no_checkpoint(rider, monkeypatch):
    checkpoints.forget("")
    monkeypatch.setattr(calls, "record_morning_call", lambda *_, **__: 1 / 0)
    morning_after(rider, kills=0)
    assert list(checkpoints.saver().list(None))

    monkeypatch.setattr(worker, "_drop_unfinished_run", lambda *_: sys.exit())
    rider.clock.shift(31 * 60)
    Job.objects.filter(kind="morning").update(attempts=20)
    with pytest.raises(SystemExit):
        rider.work()
    assert not list(checkpoints.saver().list(None))
