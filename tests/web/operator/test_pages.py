import re

import pytest
from django.urls import URLResolver
from django.utils import timezone

from agentlog.models import AgentLogEntry
from agents.jobs import worker
from agents.models import Run
from athletes import incidents, jobs
from athletes.clients import breaker, quotas
from athletes.models import DataAccess, Job, Lane
from tests.web.operator.trouble import break_a_morning, chat, run_out_of_attempts
from web.operator.site import site

LISTS = ["", "run/", "job/", "services/", "incident/", "switches/"]


def main_of(response):
    assert response.status_code == 200
    return re.search(r"<main.*</main>", response.text, re.DOTALL)[0]


def retry(browser, job):
    form = {"action": "retry", "index": 0, "_selected_action": job.pk}
    return browser.post("/operator/job/", form, follow=True)


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{prefix}{each.pattern}")
        else:
            yield f"{prefix}{each.pattern}"


def test_only_operators_get_in(rider, client):
    urls = [f"/operator/{route}".replace("<int:pk>", "1") for route in routes(site.get_urls())]
    assert "/operator/job/" in urls
    for url in urls:
        assert client.get(url).url.startswith("/accounts/login/")
    client.force_login(rider.athlete)
    for url in urls:
        assert (client.get(url).status_code, client.post(url).status_code) == (404, 404)


def test_nothing_can_be_added_edited_or_deleted(operator, rider, monkeypatch):
    job = break_a_morning(rider, monkeypatch)
    assert not any(model._meta.app_label == "agentlog" for model in site._registry)
    assert not any(re.search("add|change|delete", route) for route in routes(site.get_urls()))
    form = {"action": "delete_selected", "index": 0, "_selected_action": job.pk, "post": "yes"}
    operator.post("/operator/job/", form)
    assert Job.objects.filter(pk=job.pk).exists()


def test_a_run_shows_its_steps_but_not_which_way_the_call_went(operator, rider):
    rider.plan("vo2max", 75, name="Secret hill")
    rider.run()
    rider.check_in(sick=True, fever=True)
    rider.run()
    go, rest = Run.objects.order_by("pk")
    assert rider.athlete.changes.exists()
    assert [name for name, _ in go.steps] == [name for name, _ in rest.steps]
    assert 0 < sum(ms for _, ms in rest.steps) <= rest.duration_ms + 1

    pages = [*LISTS, f"run/{rest.pk}/", f"athlete/{rider.athlete.pk}/"]
    shown = " ".join(main_of(operator.get(f"/operator/{page}")) for page in pages)
    assert "Weigh signals" in shown and "Act on call" in shown
    assert not re.search(r"\b(GO|MODIFY|REST|fever|sick|Secret hill|VO2max|check_in)\b", shown)


def test_lists_name_nobody_and_opening_an_athlete_is_recorded(operator, rider, monkeypatch):
    job = break_a_morning(rider, monkeypatch)
    for page in LISTS:
        assert "ada" not in main_of(operator.get(f"/operator/{page}")).split()
    for query in ("job/?athlete__id__exact=1", "job/?athlete=1", "run/?job__athlete=1"):
        assert operator.get(f"/operator/{query}").status_code == 400
    assert not DataAccess.objects.exists()

    for page in (f"run/{job.run.pk}/", f"job/{job.pk}/", "athlete/?name=ADA"):
        assert "ada" in main_of(operator.get(f"/operator/{page}", follow=True))
        look = rider.athlete.data_accesses.get()
        assert (look.viewer, look.role, look.with_biometrics) == (operator.account, "operator", 0)
        look.delete()
    assert "no account called “bo”" in operator.get("/operator/athlete/?name=bo", follow=True).text


def test_a_failed_run_shows_where_it_stopped_and_retry_makes_the_call(operator, rider, monkeypatch):
    job = break_a_morning(rider, monkeypatch)
    page = main_of(operator.get(f"/operator/run/{job.run.pk}/"))
    assert re.search("Failed: ValueError.*Weigh signals <[^>]*>Stopped here", page, re.DOTALL)
    assert "41.75" not in page
    assert "Failed" in main_of(operator.get("/operator/run/?outcome=failed&graph=morning"))

    assert "1 job will be tried again" in retry(operator, job).text
    worker.work(rider.athlete.pk, Lane.DECIDING)
    *_, gave_up, retried = rider.log("job")
    assert gave_up.summary.startswith("Gave up")
    assert retried.as_json(rider.athlete.zone)["detail"]["actor"]["role"] == "operator"
    assert (len(rider.log("readiness")), Run.objects.get().failure) == (1, "")


def test_a_retried_job_that_gives_up_again_says_so_again(operator, rider, monkeypatch):
    retry(operator, break_a_morning(rider, monkeypatch))
    monkeypatch.setattr("agents.readiness.rules.receipts.issue", None)
    run_out_of_attempts(rider)
    assert sum(entry.summary.startswith("Gave up") for entry in rider.log("job")) == 2


def test_a_job_that_was_wound_up_cannot_be_retried(operator, rider):
    job = jobs.enqueue_afresh(rider.athlete, jobs.JobKind.CHAT, cause="", due_at=timezone.now())
    Job.objects.update(state="failed")
    entries = AgentLogEntry.objects.count()
    assert "the athlete must ask again" in retry(operator, job).text
    assert (Job.objects.get(pk=job.pk).state, AgentLogEntry.objects.count()) == ("failed", entries)


@pytest.mark.parametrize(
    ("prices", "model_now", "cost"),
    [((10, 100), "small", "0.0070"), ((None, 1), "small", "Unknown"), ((1, 1), "big", "Unknown")],
)
def test_model_use_shows_provider_tokens_and_cost(
    operator, rider, model, settings, prices, model_now, cost
):
    model.will("Nothing is planned.")
    chat(rider)
    settings.MODEL_INPUT_PRICE, settings.MODEL_OUTPUT_PRICE = prices
    settings.MODEL_NAME = model_now
    assert ">430<" in operator.get("/operator/run/").text
    for page in ("run/", f"run/{Run.objects.get().pk}/", "services/"):
        shown = main_of(operator.get(f"/operator/{page}"))
        assert "small at 127.0.0.1" in shown and cost in shown
        assert "my week" not in shown


def test_services_show_breakers_connections_and_quota(operator, google):
    for _ in range(breaker.FAILURES_TO_OPEN):
        breaker.note_failure("push:mozilla", "Web Push")
    quotas.note("intervals", 0.42)
    text = " ".join(re.sub("<[^>]*>", " ", main_of(operator.get("/operator/services/"))).split())
    assert "Google Calendar Connected: 1 No failures" in text
    assert re.search("Web Push 5 failures in a row on “push:mozilla”. .* Paused", text)
    assert "intervals.icu Quota: 42% used" in text
    assert "Oura Not set up" in text
    assert str(incidents.ongoing().get()) in operator.get("/operator/").text
