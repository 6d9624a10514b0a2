import datetime as dt
import logging
import re

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from athletes import accounts
from athletes.models import Athlete
from config.redaction import HideTokens
from tests.rider import PASSWORD

NEWCOMER = {"username": "grace", "email": "grace@example.org", "password": PASSWORD}


def log_in(name, password):
    return Client().post("/accounts/login/", {"login": name, "password": password})


def test_the_first_account_comes_from_the_newest_console_link_only(db, clock, client):
    old, new = (accounts.invite_first_operator(timezone.now()) for _ in range(2))
    assert "expired" in client.get(f"/join/{old}/").text
    assert client.post(f"/join/{new}/", NEWCOMER).url == "/welcome/"
    assert Athlete.objects.get().is_staff
    assert "already been used" in Client().post(f"/join/{new}/", NEWCOMER | {"username": "x"}).text
    assert accounts.invite_first_operator(timezone.now()) is None


def test_onboarding_comes_first_and_ends_with_a_call_on_its_way(db, clock, client):
    client.post(f"/join/{accounts.invite(timezone.now())}/", NEWCOMER)
    assert client.get("/plan/").url == "/welcome/"
    answers = {"experience": "new", "weekly_hours": 4, "ftp": 180, "timezone": "Asia/Tokyo"}
    client.post("/welcome/", answers | {"biometrics": "on"})
    athlete = Athlete.objects.get()
    assert (athlete.experience, athlete.weekly_hours, athlete.is_staff) == ("new", 4, False)
    assert (athlete.thresholds.get().value, athlete.consents.get().purpose) == (180, "biometrics")
    assert athlete.jobs.get().kind == "morning"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"username": "ADA"}, "taken"),
        ({"username": "a b"}, "valid username"),
        ({"email": "Ada@example.org"}, "already uses"),
        ({"password": "password"}, "too common"),
    ],
)
def test_a_mistake_does_not_use_up_the_invitation(rider, client, mistake, message):
    link = f"/join/{accounts.invite(timezone.now())}/"
    assert message in client.post(link, NEWCOMER | mistake).text
    assert client.post(link, NEWCOMER).status_code == 302


@pytest.mark.parametrize("has_smtp", [True, False])
def test_an_invitation_gives_a_link_to_copy_that_lasts_a_week(rider, owner, settings, has_smtp):
    Athlete.objects.update(is_staff=True)
    if has_smtp:
        settings.MAIL_FOLDER = None
    page = owner.post("/invitations/", {"email": "grace@example.org"}).text
    link = re.search(r'value="(http[^"]+)"', page)[1]
    assert [link in message.body for message in mail.outbox] == [True] * has_smtp
    assert ("no mail server" in page) != has_smtp
    assert Client().get(link).status_code == 200
    rider.clock.shift(dt.timedelta(days=7))
    assert Client().get(link).status_code == 410


def test_logging_in_by_name_or_address_is_throttled(rider):
    assert log_in("ada", PASSWORD).url == log_in("ada@example.org", PASSWORD).url == "/"
    for _ in range(5):
        assert log_in("ada", "wrong").status_code == 200
    assert "Too many failed login attempts" in log_in("ada", PASSWORD).text


def test_a_password_reset_goes_to_the_current_address_only(rider, client):
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    rider.set(email="new@example.org")
    for address in ("ada@example.org", "new@example.org"):
        client.post("/accounts/password/reset/", {"email": address})
    assert [message.to for message in mail.outbox] == [["ada@example.org"], ["new@example.org"]]

    link = re.search(r"http://127.0.0.1:8000\S+", mail.outbox[-1].body)[0]
    client.post(client.get(link).url, {"password1": "a new phrase", "password2": "a new phrase"})
    assert log_in("ada", "a new phrase").url == "/"


@pytest.mark.parametrize("path", ["/answer/", "/join/", "/accounts/password/reset/key/"])
def test_tokens_stay_out_of_the_servers_log(path):
    record = logging.LogRecord("django", 30, "", 0, "Gone: %s", (f"{path}secret/",), None)
    HideTokens().filter(record)
    assert record.getMessage() == f"Gone: {path}…/"
