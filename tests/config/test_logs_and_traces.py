import json
import logging
import logging.config
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.test.utils import CaptureQueriesContext
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from athletes.clients import http
from athletes.clients.errors import Unavailable
from config import tracing
from tests.config.environment import settings_from
from tests.fakes.server import Fake, Response, route
from tests.paths import ROOT
from tests.web.operator.trouble import break_a_morning, chat


@pytest.fixture
def json_log(settings, tmp_path):
    config = settings_from(SOIGNEUR_LOG_FORMAT="json")["LOGGING"]
    with (tmp_path / "log").open("w") as stream:
        config["handlers"]["stderr"]["stream"] = stream
        logging.config.dictConfig(config)
        yield lambda: [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
        logging.config.dictConfig(settings.LOGGING)


def test_a_failure_is_logged_with_its_ids_and_place_but_no_value(rider, monkeypatch, json_log):
    job = break_a_morning(rider, monkeypatch)
    run, failure, *_ = json_log()
    assert (run["run_id"], run["job_id"], failure["job_id"]) == (job.run.pk, job.pk, job.pk)
    assert "failed (ValueError)" in run["message"]
    assert "in weigh_signals" in failure["exception"] and "ValueError" in failure["exception"]
    assert "41.75" not in str(json_log())


def test_a_request_is_logged_with_its_id_but_not_its_token(db, client, json_log):
    response = client.get("/feed/s3cret/nothing", headers={"X-Request-Id": "mine"})
    (line,) = json_log()
    assert line["request_id"] == response["X-Request-Id"] != "mine"
    assert line["message"] == "Not Found: /feed/…/nothing"


@pytest.mark.parametrize(
    "name",
    ["LOG_FORMAT", "MAINTAINERS", "UNUSUAL_LOOKS", "MODEL_INPUT_PRICE", "MODEL_OUTPUT_PRICE"],
)
@pytest.mark.parametrize("value", ["nan", "-1", "$2"])
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ImproperlyConfigured, match=f"SOIGNEUR_{name}"):
        settings_from(**{f"SOIGNEUR_{name}": value})


class Collector(Fake):
    hosts = ("collector.test", "hooks.test")

    @route("POST", "/v1/traces")
    def receive(self, request):
        return Response()

    @route("POST", "/services/s3cret")
    def hook(self, request):
        return Response(status=503)

    def spans(self):
        tracing.flush()
        sent = [ExportTraceServiceRequest.FromString(each.body) for each in self.seen("traces")]
        scopes = [scope for each in sent for r in each.resource_spans for scope in r.scope_spans]
        return [span for scope in scopes for span in scope.spans]


@pytest.fixture
def collector(outside, settings, monkeypatch):
    variables = {"OTEL_EXPORTER_OTLP_ENDPOINT": f"{outside.url}/collector.test"}
    monkeypatch.setenv(*variables, *variables.values())
    settings.TRACING = settings_from(**variables)["TRACING"]
    yield outside.add(Collector())
    tracing._provider().shutdown()
    tracing._provider.cache_clear()


def test_each_node_and_call_is_a_span_within_its_run(rider, model, collector):
    rider.run()
    model.will("Nothing is planned.")
    chat(rider, "A private question")
    spans = collector.spans()
    names = {span.span_id: span.name for span in spans}
    parents = {span.name: names.get(span.parent_span_id) for span in spans}
    assert [name for name, parent in parents.items() if parent == "run morning"] == [
        *(
            "node fetch",
            "node weigh_signals",
            "node record_call",
            "node follow_decline",
            "node notice_absence",
            "node wait_for_athlete",
            "node follow_season",
            "node plan_way_back",
        ),
        *("node repair_week", "node select_workout", "node forecast_workouts"),
        *("node check_workouts", "node follow_up_unless_adjusting"),
    ]
    chain = ["call model", "node think", "run chat", "job chat"]
    assert [parents[name] for name in chain] == [*chain[1:], None]
    assert "private" not in str(spans)


def test_a_failure_is_traced_without_its_address_or_message(rider, collector, monkeypatch):
    with pytest.raises(Unavailable):
        http.call("slack", "POST", "https://hooks.test/services/s3cret?token=s3cret")
    break_a_morning(rider, monkeypatch)
    call, *others = collector.spans()
    assert {
        each.key: each.value.string_value or each.value.int_value for each in call.attributes
    } == {
        "soigneur.service": "slack",
        "http.request.method": "POST",
        "http.response.status_code": 503,
        "error.type": "Unavailable",
    }
    assert "ValueError" in str(others)
    assert not any(secret in str([call, others]) for secret in ("s3cret", "41.75"))


def test_pages_import_no_telemetry_while_it_is_off(site):
    script = """
import django, sys
django.setup()
import config.urls, agents.jobs.tasks
from config import tracing
with tracing.span("idle"):
    print([name for name in sys.modules if name.startswith(("opentelemetry", "prometheus"))])
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=site.env) == b"[]\n"
    )


def test_watching_adds_two_queries_to_a_run_that_changes_a_workout(rider):
    # The first call of its sort makes the row that counts them.
    rider.check_in(sick=True, fever=True)
    rider.run()
    rider.go_to("08:00", 1)
    rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    with CaptureQueriesContext(connection) as queries:
        rider.run()
    tables = ("agents_total", "athletes_switchchange", "athletes_incident", "athletes_heartbeat")
    assert len([each for each in queries if any(name in each["sql"] for name in tables)]) == 2
