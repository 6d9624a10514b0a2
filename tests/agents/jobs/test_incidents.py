import datetime as dt
from contextlib import suppress

import pytest
from django.utils import timezone

from agents.jobs import data, schedule
from agents.models import ModelCall, Run
from athletes import data_access, incidents
from athletes.clients import breaker, http
from athletes.clients.errors import Unavailable
from athletes.models import Athlete, CoachLink, Incident, Job, Quota
from tests.fakes.server import Fake, Response, route
from tests.programs import free_port
from tests.web.operator.trouble import break_a_morning, chat, next_round

pytestmark = pytest.mark.both_databases


class Vendor(Fake):
    hosts = ("vendor.test",)

    @route("GET", "/")
    def home(self, request):
        return self.reply

    def says(self, status=200, times=1, **headers):
        named = {f"X-RateLimit-{name.title()}": value for name, value in headers.items()}
        self.reply = Response(status=status, headers=named)
        for _ in range(times):
            with suppress(Unavailable):
                http.call("intervals", "GET", "https://vendor.test/")


@pytest.fixture
def vendor(outside, operator):
    return outside.add(Vendor())


def test_an_outage_is_one_message_however_long_it_lasts(vendor, clock):
    vendor.says(503, times=breaker.FAILURES_TO_OPEN - 1)
    assert next_round(clock) == []
    vendor.says(503)
    (message,) = next_round(clock)
    assert (message.to, message.subject) == (
        ["olive@example.org"],
        "Soigneur incident: Breaker open",
    )
    assert "intervals.icu keeps failing" in message.body and "/operator/" in message.body

    vendor.says(503)
    assert next_round(clock) == []
    vendor.says(200)
    assert not incidents.ongoing().exists()
    vendor.says(503, times=breaker.FAILURES_TO_OPEN)
    assert len(next_round(clock)) == 1


@pytest.mark.parametrize(
    ("reply", "used"),
    [
        ({"limit": "2500,5000", "remaining": "2400,500"}, 0.9),
        ({"limit": "100, 100;window=60, 10000;window=86400", "remaining": "15"}, 0.85),
        ({"limit": "2500,5000", "remaining": "2000,4900"}, 0.2),
        ({"status": 429}, 1),
        ({"status": 432}, 1),
        ({"limit": "0", "remaining": "0"}, None),
        ({"limit": "many", "remaining": "-1"}, None),
        ({}, None),
    ],
)
def test_a_quota_is_read_from_the_reply(vendor, clock, reply, used):
    vendor.says(**reply, times=2)
    assert Quota.objects.values_list("used", flat=True).first() == used
    assert len(next_round(clock)) == ((used or 0) >= 0.8)


def test_a_quiet_athlete_does_not_hide_a_quota_that_creeps_up(vendor, clock):
    for remaining in (22, 99, 20, 99):
        vendor.says(limit="100", remaining=str(remaining))
    assert Quota.objects.get().used == 0.8
    assert "80% of a limit" in next_round(clock)[0].body


def test_a_model_budget_that_nears_is_mailed_without_a_name(operator, rider, model, settings):
    settings.MODEL_DAILY_TOKENS, settings.MAINTAINERS = 500, ["ops@example.org"]
    model.will("Nothing is planned.")
    chat(rider)
    chat(rider)
    (message,) = next_round(rider.clock)
    assert message.to == ["ops@example.org"]
    assert "daily model budget: 86%" in message.body and "ada" not in message.body


def test_jobs_that_give_up_alike_are_one_incident_until_a_quiet_day(operator, rider, monkeypatch):
    break_a_morning(rider, monkeypatch)
    (message,) = next_round(rider.clock)
    assert "A job gave up: morning (ValueError)" in message.body
    break_a_morning(rider, monkeypatch)
    assert next_round(rider.clock) == next_round(rider.clock, days=1) == []
    assert not incidents.ongoing().exists()


def test_a_log_that_fails_its_check_is_an_incident(operator, rider):
    job = Job(athlete=rider.athlete)
    data.check_log(job, rider.origin)
    assert next_round(rider.clock) == []
    type(rider.athlete.chain).objects.update(closed=True)
    data.check_log(job, rider.origin)
    assert "Run verify_log" in next_round(rider.clock)[0].body


def test_mail_that_fails_is_sent_by_a_later_round(operator, clock, settings):
    incidents.report(Incident.Kind.JOBS, "sync", "A job gave up.", timezone.now())
    working, settings.EMAIL_BACKEND = (
        settings.EMAIL_BACKEND,
        "django.core.mail.backends.smtp.EmailBackend",
    )
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    next_round(clock)
    settings.EMAIL_BACKEND = working
    assert next_round(clock, minutes=1) == []
    assert (len(next_round(clock)), len(next_round(clock))) == (1, 0)


@pytest.mark.parametrize(
    ("role", "linked_days_ago", "count", "is_unusual"),
    [
        ("operator", None, 3, True),
        ("operator", None, 2, False),
        ("coach", 30, 4, False),
        ("coach", 0, 3, True),
        ("operator", 30, 3, True),
    ],
)
def test_reading_many_athletes_is_unusual_unless_they_are_a_steady_roster(
    operator, clock, settings, role, linked_days_ago, count, is_unusual
):
    settings.UNUSUAL_ACCESSES, now = 3, timezone.now()
    athletes = [Athlete.objects.create(username=f"athlete{n}") for n in range(count)]
    for athlete in athletes if linked_days_ago is not None else ():
        since = now - dt.timedelta(linked_days_ago)
        CoachLink.objects.create(athlete=athlete, coach=operator.account, granted_at=since)
    for subject in ("your log", "your plan"):
        data_access.record(operator.account, athletes, role, subject, now)
    sent = next_round(clock) + next_round(clock)
    assert ["olive looked at the data of 3 athletes" in m.body for m in sent] == [True] * is_unusual


def test_old_runs_calls_and_incidents_are_pruned(rider, model, monkeypatch):
    model.will("Nothing is planned.")
    chat(rider)
    break_a_morning(rider, monkeypatch)

    def left_after(days):
        next_round(rider.clock, days=days)
        schedule.queue_due_calls(rider.athlete, timezone.now())
        return [table.objects.count() for table in (Run, Incident, ModelCall)]

    assert left_after(29) == [2, 1, 1]
    assert left_after(2) == [0, 1, 1]
    assert left_after(60) == [0, 0, 1]
    assert left_after(310) == [0, 0, 0]
