"""A first sync whose worker is killed, once in mid-download and once in mid-transaction."""

import os
import signal
import threading
from collections import Counter

import pytest
from django.conf import settings as live_settings

from agents.jobs import schedule, worker
from agents.readiness.current import current_call
from athletes.models import Lane
from tests import forks
from tests.agents.services.garmin.days import backfills, fetch_history, next_slice
from tests.agents.services.intervals.days import at, exchange, told
from tests.agents.services.test_disconnecting import is_sound
from tests.fakes.server import HANG
from tests.rider import Rider
from training.models import Recording


def start_worker(rider, outside, *how):
    env = {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "SOIGNEUR_HOME": str(live_settings.HOME),
        "SOIGNEUR_OFFER_GARMIN": "true",
    }
    module, now = "tests.agents.services.garmin.slice_worker", rider.origin.now.isoformat()
    return forks.Python(["-m", module, rider.athlete.pk, now, *how], os.environ | env | outside.env)


def stored(rider):
    return rider.athlete.activities.count()


@pytest.mark.both_databases
@pytest.mark.parametrize("count", [45, pytest.param(2000, marks=pytest.mark.full)])
def test_it_resumes_and_delays_nobodys_morning_call(
    committed, rider, new_garmin, outside, settings, count
):
    settings.OFFER_GARMIN, other = True, Rider("ben", rider.clock)
    for n in range(1, count + 1):
        new_garmin.add_ride(at(rider, -n, "18:00"), seconds=60)
    exchange(rider)
    while stored(rider) < count // 3:
        next_slice(rider)
    rider.go_to("06:00", 1)
    before = stored(rider)

    is_downloading = threading.Event()
    new_garmin.fail(lambda _: None, on="/download", times=4)
    new_garmin.fail(lambda _: is_downloading.set() or HANG, on="/download")
    process = start_worker(rider, outside)
    try:
        assert is_downloading.wait(60)
        for time in ("06:25:01", "06:30:01"):
            rider.go_to(time)
            schedule.tick(rider.origin.now)
        for each in (rider, other):
            worker.work(each.athlete.pk, Lane.DECIDING)
            assert current_call(each.athlete, each.day())
        assert process.poll() is None
    finally:
        process.kill()
    assert (process.wait(60), stored(rider)) == (-signal.SIGKILL, before)

    exchange(rider, after_minutes=5)
    assert stored(rider) == before + 10
    rider.clock.move_to(backfills(rider).get().due_at)
    assert start_worker(rider, outside, "storing").wait(60) == -signal.SIGKILL
    assert stored(rider) == before + 10

    fetch_history(rider)
    assert stored(rider) == Recording.objects.exclude(streams=None).count() == count
    downloads = Counter(request.path for request in new_garmin.seen("/download"))
    assert Counter(downloads.values()) == {1: count - 15, 2: 15}
    (entry,) = told(rider, "Fetched")
    assert entry.outcome["activities"] == count
    assert not new_garmin.refused and is_sound(rider)
