"""Each kill lands at the worst moment: after a node's effect, and before its checkpoint."""

import os
import signal

import pytest
from django.conf import settings
from django.db.models import Q

from agentlog.models import Chain
from agentlog.verify import first_fault
from agents.graphs import checkpoints
from agents.jobs import worker
from agents.models import Run
from tests import forks
from tests.rider import NOW, kinds, now_is

pytestmark = pytest.mark.both_databases


def work_until_killed(rider, node):
    command = ["-m", "tests.e2e.doomed_worker", rider.athlete.pk, NOW.isoformat(), node]
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "SOIGNEUR_HOME": str(settings.HOME),
    }
    done = forks.run(command, env)
    assert (done.returncode, done.stderr) == (0 if node == "never" else -signal.SIGKILL, "")
    return done.stdout.split()


def stored_checkpoints(rider):
    thread = f"{rider.athlete.chain_id}:{Run.objects.get().pk}"
    return list(checkpoints.saver().list({"configurable": {"thread_id": thread}}))


def test_a_killed_worker_resumes_at_its_node_and_writes_each_entry_once(committed, rider):
    rider.use_mode("auto")
    workout = rider.plan("vo2max", 75)
    rider.slept_badly()
    before, job = len(rider.log()), rider.queue("morning")

    making_the_call = ["fetch", "weigh_signals", "record_call"]
    assert work_until_killed(rider, "record_call") == making_the_call
    assert stored_checkpoints(rider)
    assert "hrv" not in repr(stored_checkpoints(rider))
    assert work_until_killed(rider, "check_workouts") == [*making_the_call, "check_workouts"]
    assert work_until_killed(rider, "adjust") == ["check_workouts", "record_caps", "adjust"]
    assert work_until_killed(rider, "never") == ["record_caps", "adjust"]

    job.refresh_from_db()
    assert kinds(rider.log()[before:]) == ["readiness", "load_adjustment", "workout_adaptation"]
    assert (job.state, now_is(workout), workout.revision) == ("done", ("recovery", 45), 2)
    assert rider.athlete.jobs.filter(kind="notify").count() == 1
    assert stored_checkpoints(rider) == []
    assert first_fault(Chain.objects.get()) is None


@pytest.mark.parametrize("node", ["record_call", "check_workouts", "record_caps", "adjust"])
def test_a_fever_reported_while_the_worker_was_dead_has_the_last_word(committed, rider, node):
    rider.use_mode("auto")
    workout = rider.plan("vo2max", 75)
    rider.slept_badly()
    job = rider.queue("morning")
    work_until_killed(rider, node)

    rider.check_in(sick=True, fever=True)
    worker.work(rider.athlete.pk, "deciding", only=Q(pk=job.pk))
    calls = [*rider.log("readiness"), *rider.log("recheck")]
    assert [entry.outcome["verdict"] for entry in calls] == ["MODIFY", "REST"]
    assert now_is(workout) == ("rest", 0)


def test_a_resumed_run_whose_inputs_have_changed_decides_again(committed, rider):
    rider.overreached(until=0)
    rider.plan("vo2max", 75, offset=1)
    job = rider.queue("audit")
    work_until_killed(rider, "weigh_signals")

    rider.check_in(sick=True, fever=True)
    worker.work(rider.athlete.pk, "deciding", only=Q(pk=job.pk))
    assert [entry.outcome["verdict"] for entry in rider.log("load_audit")] == ["REST"]
    assert rider.athlete.changes.get().description == "VO2max · 75 min → Rest"
