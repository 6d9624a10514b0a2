"""What goes into a real Redis when nobody is there to take it out."""

import datetime as dt

import pytest
from celery import Celery
from django.utils import timezone

from agents.jobs import schedule
from athletes import dispatch, jobs
from athletes.jobs import JobKind
from athletes.models import Athlete, Job
from config import celery


@pytest.fixture
def take(redis_url, settings, monkeypatch, db):
    """Returns a function that takes wake-ups from a lane as a worker would, and names whose."""
    app = Celery(broker=redis_url, set_as_current=False)
    app.conf.task_queues = celery.app.conf.task_queues
    settings.REDIS_URL = redis_url
    monkeypatch.setattr(celery, "app", app)

    def take(lane, most=1000):
        with app.connection() as broker:
            found = (broker.default_channel.basic_get(lane, no_ack=True) for _ in range(most))
            return [message.payload[0][0] for message in found if message]

    yield take
    app.close()


def crowd(count):
    """Each has a job that is due, and that no worker has heard of. The first has waited longest."""
    athletes = [Athlete.objects.create(username=f"rider-{n}") for n in range(count)]
    for waited, athlete in enumerate(reversed(athletes)):
        due_at = timezone.now() - dt.timedelta(seconds=waited)
        jobs.enqueue(athlete, JobKind.CHECK_LOG, key="1", cause="schedule", due_at=due_at)
    return [athlete.pk for athlete in athletes]


def test_a_tick_makes_good_every_lost_wake_up(take):
    ids = crowd(50)
    schedule.tick(timezone.now())
    assert take("slow") == ids


def test_a_long_queue_is_not_added_to_itself_each_minute(take):
    crowd(100)
    for _ in range(4):
        schedule.tick(timezone.now())
    assert len(take("slow")) == 100 + 3 * schedule.ALWAYS_WOKEN


def test_one_that_is_lost_from_a_long_queue_is_still_repeated(take):
    ids = crowd(50)
    for athlete_id in ids[1:] * 2:
        dispatch.wake(athlete_id, "slow")
    schedule.tick(timezone.now())
    assert ids[0] in take("slow")


def test_a_check_in_goes_ahead_of_the_mornings_calls(
    take, rider, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        for other in Athlete.objects.filter(pk__in=crowd(5)):
            jobs.enqueue(other, JobKind.MORNING, key="1", cause="schedule", due_at=timezone.now())
        rider.check_in(fatigue=4)
    woken = take("deciding")
    assert (woken[0], len(woken)) == (rider.athlete.pk, 6)


def test_wake_ups_that_are_held_back_go_out_once_even_after_an_error(take):
    with pytest.raises(ZeroDivisionError), dispatch.afterwards():
        dispatch.wake(7, "slow")
        dispatch.wake(7, "slow")
        assert take("slow") == []
        raise ZeroDivisionError
    assert take("slow") == [7]


def test_the_tick_hands_out_batches_and_a_repeated_batch_does_no_harm(rider, monkeypatch):
    monkeypatch.setattr(schedule, "BATCH", 2)
    others = [Athlete.objects.create(username=f"rider-{n}").pk for n in range(4)]
    now, batches = timezone.now(), []
    Athlete.objects.update(onboarded_at=now, next_tick_at=now)
    schedule.tick(now, batches.append)
    assert batches == [[rider.athlete.pk, others[0]], others[1:3], others[3:]]
    assert not Job.objects.filter(kind="morning").exists()

    for batch in batches * 2:
        schedule.attend(batch, now)
    assert Job.objects.filter(kind="morning").count() == 5
