import datetime as dt

import pytest
from django.test import Client

from tests.agents.services.wearables import connected, connection_of, stored, sync
from tests.fakes.oura import FakeOura
from tests.fakes.server import Response
from tests.fakes.whoop import FakeWhoop

PUBLIC = "https://coach.example.org"


@pytest.fixture(params=[FakeOura, FakeWhoop])
def fake(request, outside, rider):
    return connected(rider, outside, request.param())


@pytest.fixture
def oura(outside, rider, settings):
    settings.SOIGNEUR_URL = PUBLIC
    return connected(rider, outside, FakeOura())


def deliver(fake, event):
    client = Client(enforce_csrf_checks=True)
    return client.post(f"/webhooks/{fake.service}/", **event).status_code


def queued(rider):
    return rider.athlete.jobs.filter(kind="sync", cause="webhook").count()


def callbacks(oura):
    return [subscription["callback_url"] for subscription in oura.subscriptions.values()]


def test_an_event_only_queues_a_sync_and_a_repeat_does_not(rider, fake):
    sync(rider, fake)
    fake.night(rider.day())
    asked, event = len(fake.requests), fake.event(age=3000)
    assert (deliver(fake, event), deliver(fake, event)) == (204, 204)
    assert (queued(rider), len(fake.requests)) == (1, asked)
    rider.work()
    assert stored(rider)["hrv"] == 60

    assert deliver(fake, fake.event(body=event["data"])) == 204
    assert queued(rider) == 1
    deliver(fake, fake.event())
    assert queued(rider) == 2


def test_what_is_not_a_fresh_signed_event_is_refused(rider, fake):
    good = fake.event()
    answers = [
        (fake.event(secret="another"), 403),
        ({**good, "data": good["data"] + b" "}, 403),
        ({**good, "headers": {}}, 403),
        ({**good, "headers": dict.fromkeys(good["headers"], "é")}, 403),
        (fake.event(age=3 * 3600), 403),
        (fake.event(age=-3 * 3600), 403),
        (fake.event(body=b"\xff not JSON"), 400),
        (fake.event(body=b"[]"), 400),
        (fake.event(user_id=None), 400),
        (fake.event(user_id="a\0b"), 400),
        (fake.event(padding="x" * 20_000), 413),
    ]
    assert [deliver(fake, event) for event, _ in answers] == [status for _, status in answers]
    assert queued(rider) == 0


def test_an_event_about_nobody_here_is_accepted_and_dropped(rider, fake):
    rider.athlete.connections.update(remote_id="")
    assert [deliver(fake, fake.event(user_id=user)) for user in (7, "")] == [204, 204]
    assert queued(rider) == 0


def test_without_the_sites_secret_there_is_no_webhook(rider, fake, settings):
    settings.SERVICE_KEYS[f"{fake.service.upper()}_CLIENT_SECRET"] = ""
    assert (deliver(fake, fake.event(secret="")), queued(rider)) == (404, 0)


def test_whoops_workouts_are_of_no_interest(rider, outside):
    whoop = connected(rider, outside, FakeWhoop())
    assert (deliver(whoop, whoop.event(type="workout.updated")), queued(rider)) == (204, 0)


def test_the_handshake_answers_only_the_token_that_oura_was_given(rider, oura, client):
    sync(rider, oura)
    url = "/webhooks/oura/"
    assert callbacks(oura) == [PUBLIC + url] * 9
    token = oura.seen("POST")[0].json["verification_token"]
    answer = client.get(url, {"verification_token": token, "challenge": "<b>"})
    assert answer.json() == {"challenge": "<b>"}
    for query in ({"challenge": "x"}, {"verification_token": "é", "challenge": "x"}):
        assert client.get(url, query).status_code == 403


def test_subscriptions_are_checked_twice_a_day_and_renewed_near_their_end(rider, oura):
    for _ in range(2):
        sync(rider, oura)
    assert len(oura.seen("GET .*/subscription")) == 1
    for days, renewed in [(70, 0), (10, 9)]:
        rider.clock.shift(dt.timedelta(days))
        sync(rider, oura)
        assert (len(oura.seen("PUT")), len(oura.subscriptions)) == (renewed, 9)


def test_subscriptions_follow_a_site_that_moves_and_spare_another_programs(rider, oura, settings):
    sync(rider, oura)
    next(iter(oura.subscriptions.values()))["callback_url"] = "https://other.example.org/hook"
    settings.SOIGNEUR_URL = "https://new.example.org"
    rider.clock.shift(dt.timedelta(1))
    sync(rider, oura)
    moved = ["https://new.example.org/webhooks/oura/"] * 8
    assert callbacks(oura) == ["https://other.example.org/hook", *moved]


@pytest.mark.parametrize(
    "address",
    ["http://coach.example.org", "https://localhost", "https://192.168.1.20", "https://nas.local"],
)
def test_without_a_public_address_polling_works_alone(rider, oura, settings, address):
    settings.SOIGNEUR_URL = address
    sync(rider, oura)
    oura.night(rider.day())
    rider.wait(minutes=30)
    assert (oura.seen("webhook"), stored(rider)["hrv"]) == ([], 60)


@pytest.mark.parametrize("status", [422, 504])
def test_a_failed_subscription_is_the_operators_problem_alone(rider, oura, caplog, status):
    oura.night(rider.day())
    oura.fail(Response({}, status), on="POST .*/subscription")
    sync(rider, oura)
    assert (stored(rider)["hrv"], connection_of(rider, oura).problem) == (60, "")
    assert "Could not subscribe" in caplog.text
