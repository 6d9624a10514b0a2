"""Each fault that a first live user may meet is named."""

import socket

import pytest

from agents.services.oura import replies
from tests.fakes.google import FakeGoogle
from tests.fakes.intervals import FakeIntervals
from tests.fakes.model import FakeModel
from tests.fakes.oura import FakeOura
from tests.fakes.server import Response
from tests.fakes.tavily import Tavily
from tests.fakes.twilio import FakeTwilio
from tests.fakes.whoop import FakeWhoop


def faults(command, *arguments):
    done = command("doctor", *arguments, "--json")
    assert all(set(each) == {"check", "ok", "detail"} for each in done.json)
    found = {each["check"]: each["detail"] for each in done.json if not each["ok"]}
    assert done.code == bool(found)
    return found


@pytest.fixture
def oura(outside, rider):
    oura = outside.add(FakeOura())
    oura.connect(rider)
    oura.night(rider.day(), hrv=61.25)
    return oura


@pytest.fixture
def server(smtp, settings):
    settings.MAIL_FOLDER = None
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", int(smtp.url.rpartition(":")[2])
    return smtp


def test_a_site_with_no_settings_is_well(command):
    assert faults(command) == {}
    assert "ok    database" in command("doctor").out


def test_it_tries_everything_and_changes_nothing(command, outside, rider, oura, server):
    for fake in (FakeWhoop(), FakeGoogle(), FakeIntervals()):
        outside.add(fake).connect(rider)
    twilio, _ = outside.add(FakeTwilio()), outside.add(Tavily())
    entries = len(rider.log())
    done = command("doctor", "--json")
    said = {each["check"]: each["detail"] for each in done.json if each["ok"]}
    sites = {"database", "jobs", "email", "sms", "tavily", "oura", "whoop", "google"}
    assert set(said) == sites | {f"{key}:ada" for key in ("oura", "whoop", "google", "intervals")}
    assert "1 of the last 7 days" in said["oura:ada"] and "61.25" not in done.out
    assert not (twilio.texts or server.inbox or rider.athlete.wellness.exists())
    assert len(rider.log()) == entries


def test_wrong_and_missing_keys(command, outside, settings):
    outside.add(FakeWhoop()), outside.add(FakeTwilio()), outside.add(Tavily())
    wrong = dict.fromkeys(("WHOOP_CLIENT_SECRET", "TWILIO_AUTH_TOKEN", "TAVILY_API_KEY"), "typo")
    settings.SERVICE_KEYS = {**settings.SERVICE_KEYS, **wrong, "GOOGLE_CLIENT_ID": "half"}
    found = faults(command)
    assert set(found) == {"whoop", "sms", "tavily", "google"} and "typo" not in str(found)
    assert "client id and secret" in found["whoop"] and "GOOGLE_CLIENT_SECRET" in found["google"]


def test_an_address_that_a_service_will_not_return_to(command, oura, settings):
    settings.SOIGNEUR_URL = "http://192.168.1.20:8000"
    assert "will not send people back" in faults(command)["oura"]


def test_a_reply_that_no_fake_foresaw_is_named_by_its_field(command, oura):
    oura.fail(Response({"data": "secret"}), on="GET .*/sleep")
    detail = faults(command, "ada")["oura:ada"]
    assert "could not be read" in detail and "data: Input should be" in detail
    assert "secret" not in detail


def test_a_fault_of_our_own_is_located_and_the_rest_go_on(command, rider, oura, monkeypatch):
    oura.rest_mode(rider.day())
    monkeypatch.setattr(replies.RestMode, "covers", lambda *_: {}["secret"])
    (detail,) = faults(command).values()
    assert "KeyError in" in detail and "secret" not in detail


def test_a_revoked_connection(command, oura):
    oura.revoke()
    assert "no longer accepts" in faults(command)["oura:ada"]


def test_mail_that_cannot_go(command, server, settings):
    settings.EMAIL_USE_TLS = True
    assert "STARTTLS" in faults(command)["email"]
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = closed.getsockname()[1]
        assert "refused" in faults(command)["email"]


def test_a_model_that_calls_no_tool(command, outside, settings):
    settings.MODEL_NAME, settings.MODEL_URL = "small", f"{outside.url}/model.test/v1"
    outside.add(FakeModel()).will("Hello.")
    assert "called no tool" in faults(command)["model"]
