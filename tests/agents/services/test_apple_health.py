"""An iPhone posts when it happens to be unlocked, in pieces that overlap."""

import random
from itertools import pairwise

import pytest

from agents.account import retention
from agents.llm import gates
from athletes import connections
from athletes.models import Purpose
from tests.agents.account.scenes import exported
from tests.agents.services.browsing import page_of, press
from tests.fakes.health_auto_export import Phone, at
from tests.rider import Rider

NIGHT = {"hrv_sdnn": 50, "resting_hr": 52, "sleep_hours": 7.5}


def token_of(rider):
    return connections.find(rider.athlete, "apple_health").secrets["key"]


@pytest.fixture
def phone(rider):
    phone = Phone()
    for ago in range(20):
        phone.night(rider.day(-ago))
    return phone


@pytest.fixture
def post(rider, owner, client):
    press(owner, "connect", "apple_health")
    token = token_of(rider)

    def send(body, token=token):
        headers = {"Authorization": f"Bearer {token}"}
        return client.post("/webhooks/apple_health/", body, "application/json", headers=headers)

    return send


def stored(rider):
    return {
        (day.date - rider.day()).days: {name: day.values.get(name) for name in NIGHT}
        for day in rider.athlete.wellness.all()
    }


def test_the_page_shows_what_to_paste_and_only_that_token_works(rider, owner, post, phone):
    assert f"Bearer {token_of(rider)}" in page_of(owner, "apple_health")
    assert [post(phone.export(), wrong).status_code for wrong in ("", "guess", "é")] == [401] * 3
    press(owner, "connect", "apple_health", again="")
    assert post(phone.export()).status_code == 401 and not stored(rider)
    assert post(phone.export(), token_of(rider)).status_code == 200
    assert stored(rider) == dict.fromkeys(range(-19, 1), NIGHT)


@pytest.mark.parametrize("summarize", [False, True])
def test_repeated_and_overlapping_posts_change_nothing(rider, post, phone, summarize):
    phone.workout(at(rider.day(-1), 17))
    post(phone.export(summarize=summarize))
    rider.work()
    before, entries = stored(rider), len(rider.log())
    assert before == dict.fromkeys(range(-19, 1), NIGHT)
    # Each begins at a midnight, and so with the end of a night.
    for ago in (1, 0, 7, 9, 10, 15, 19):
        post(phone.export(since=at(rider.day(-ago), 0), summarize=summarize))
    rider.work()
    assert (stored(rider), len(rider.log())) == (before, entries)
    assert rider.athlete.activities.count() == 1


@pytest.mark.parametrize("seed", range(3))
def test_pieces_in_any_order_make_the_same_nights(rider, post, phone, seed):
    post(phone.export(until=at(rider.day(-3), 12)))
    cuts = [at(rider.day(), hours) for hours in (-60, -48, -45.2, -24, -0.6, 3, 12)]
    names = ("heart_rate_variability", "resting_heart_rate", "sleep_analysis")
    pieces = [phone.export(a, b, name) for a, b in pairwise(cuts) for name in names]
    for piece in random.Random(seed).sample(pieces, len(pieces)):
        post(piece)
    assert stored(rider) == dict.fromkeys(range(-19, 1), NIGHT)


def test_a_night_that_comes_after_the_call_changes_it(rider, post):
    phone = Phone()
    for ago in range(1, 20):
        phone.night(rider.day(-ago), hrv=(50, 55, 60 + ago % 5))
    post(phone.export())
    rider.run()
    assert rider.decision().verdict == "GO"
    rider.go_to("08:45")
    phone.night(rider.day(), hrv=(28, 30, 32), resting_hr=63)
    post(phone.export(since=at(rider.day(-1), 0)))
    rider.work()
    assert rider.decision().verdict == "MODIFY"
    assert not gates.audience_for(rider.athlete).allows_source("apple_health_api")


def test_a_workout_is_one_with_its_file_and_stays_deleted(rider, owner, post, phone):
    phone.workout(at(rider.day(-1), 17))
    rider.upload(phone.export())
    post(phone.export())
    activity = rider.athlete.activities.get()
    assert activity.recordings.count() == 2
    activity.delete()
    post(phone.export())
    assert not rider.athlete.activities.exists()


def test_without_consent_no_reading_is_kept(rider, post, phone):
    rider.consent(Purpose.BIOMETRICS, False)
    phone.workout(at(rider.day(-1), 17))
    post(phone.export())
    assert not stored(rider) and rider.athlete.activities.count() == 1
    assert connections.READINGS not in connections.find(rider.athlete, "apple_health").cursor


def test_deleted_wellness_does_not_come_back_with_the_next_post(rider, post, phone):
    post(phone.export())
    retention.delete_wellness(rider.athlete, rider.origin)
    post(phone.export(since=at(rider.day(), -3)))
    assert stored(rider) == {0: NIGHT}


def test_a_refused_post_shows_on_the_page_until_one_works(rider, owner, post, phone):
    assert post(b"Date,HRV\n").status_code == 400
    assert "Set the export format to JSON" in page_of(owner, "apple_health")
    assert post(b" " * (17 << 20)).status_code == 413
    post(phone.export())
    assert "was refused" not in page_of(owner, "apple_health")


def test_it_is_exported_and_goes_when_asked(rider, owner, clock, post, phone):
    phone.workout(at(rider.day(-1), 17))
    post(phone.export())
    bea = Rider("bea", clock)
    bea.upload(exported(rider))
    assert stored(bea) == stored(rider) and bea.athlete.activities.count() == 1

    press(owner, "disconnect", "apple_health", delete_data="on")
    assert post(phone.export()).status_code == 401
    rider.work()
    assert not (
        stored(rider) or rider.athlete.activities.exists() or rider.athlete.connections.exists()
    )
