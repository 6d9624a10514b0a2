import datetime as dt

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from agents.jobs import leases, schedule
from athletes.clients import quotas
from athletes.models import Athlete, Lane
from tests.agents.services.google.days import poll
from tests.fakes.server import Response
from tests.programs import free_port

pytestmark = pytest.mark.both_databases


def failing(client):
    response = client.get("/readyz")
    assert response.status_code == (200 if response.json()["ready"] else 503)
    return response.json()["failing"]


def test_readiness_notices_a_scheduler_that_never_started_or_has_stopped(db, client, clock):
    assert failing(client) == ["scheduler"]
    schedule.tick(timezone.now())
    clock.shift(dt.timedelta(minutes=5))
    assert failing(client) == []
    clock.shift(dt.timedelta(seconds=1))
    assert failing(client) == ["scheduler"]


def test_readiness_notices_jobs_that_no_worker_takes(rider, client):
    rider.tick()
    rider.queue("morning")
    rider.clock.shift(dt.timedelta(minutes=16))
    schedule.tick(timezone.now())
    assert failing(client) == ["workers"]
    leases.hold(rider.athlete.pk, Lane.DECIDING, leases.new_holder(), timezone.now())
    assert failing(client) == []


def test_without_the_database_the_site_is_alive_but_not_ready(db, client):
    def refuse(*_):
        raise OperationalError("connection to db.internal refused")

    with connection.execute_wrapper(refuse):
        assert client.get("/healthz").json() == {"alive": True}
        assert client.get("/readyz").json() == {"ready": False, "failing": ["database"]}


def test_readiness_asks_redis(db, client, settings, redis_url):
    schedule.tick(timezone.now())
    settings.REDIS_URL = redis_url
    assert failing(client) == []
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    assert failing(client) == ["redis"]


def test_metrics_need_the_token(db, client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "s3cret"
    for offered in ("", "s3cret", "Bearer s3cre", "Bearer é"):
        assert client.get("/metrics", headers={"Authorization": offered}).status_code == 401


@pytest.fixture
def scrape(client, settings):
    settings.METRICS_TOKEN = "s3cret"

    def scrape():
        with CaptureQueriesContext(connection) as queries:
            text = client.get("/metrics", headers={"Authorization": "Bearer s3cret"}).text
        assert len(queries) <= 7 and not any("agentlog" in each["sql"] for each in queries)
        return {
            " ".join([sample.name.removeprefix("soigneur_"), *sample.labels.values()]): sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
        }

    return scrape


def test_calls_and_answers_are_counted_once_and_hidden_on_a_small_site(rider, scrape):
    _, change = rider.proposal()
    rider.run()
    rider.run("audit")
    rider.answer(change, "approve")
    assert not any(name.startswith(("calls", "answers")) for name in scrape())

    for n in range(4):
        Athlete.objects.create(username=f"athlete{n}", onboarded_at=timezone.now())
    counted = {name: n for name, n in scrape().items() if "_total" in name and n}
    verdict = rider.log("readiness")[0].outcome["verdict"]
    assert counted == {
        f"calls_total readiness {verdict}": 1,
        "calls_total load_audit GO": 1,
        "answers_total approve": 1,
    }


def test_metrics_show_calendar_success_lag_and_quota(rider, google, scrape):
    poll(rider)
    worked = scrape()["calendar_syncs_total ok"]
    google.fail(Response(status=503))
    poll(rider)
    rider.queue("morning")
    rider.clock.shift(dt.timedelta(seconds=90))
    quotas.note("whoop", 0.9)
    found = scrape()
    assert worked >= 1 and found["calendar_syncs_total failed"] == 1
    assert (found["job_lag_seconds deciding"], found["jobs_waiting deciding"]) == (90, 1)
    assert (found["quota_used_ratio whoop"], found["incidents_open quota"]) == (0.9, 1)
