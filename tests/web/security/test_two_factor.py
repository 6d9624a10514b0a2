import datetime as dt
import re

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from athletes.login import set_password_link
from tests.rider import PASSWORD
from tests.web.security.codes import code_for

PAGES = "/accounts/two-factor/"
CODE_PAGE = f"{PAGES}code/"


def recovery_codes(browser):
    return re.findall(r"<li>(\d{8})</li>", browser.get(f"{PAGES}recovery-codes/").text)


def past_the_password():
    browser = Client()
    browser.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    return browser


def is_in(browser):
    return browser.get("/log/").status_code == 200


def logs_in_with(code):
    browser = past_the_password()
    browser.post(CODE_PAGE, {"code": code})
    return is_in(browser)


def changes(rider):
    return [(entry.outcome["two_factor"], entry.actor.role) for entry in rider.log("account")]


@pytest.fixture
def secret(owner, rider):
    assert "/accounts/reauthenticate/" in owner.get(f"{PAGES}on/").url
    owner.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = re.search(r'id="secret" value="(\w+)"', owner.get(f"{PAGES}on/").text)[1]
    assert "That code is wrong" in owner.post(f"{PAGES}on/", {"code": "1"}).text
    owner.post(f"{PAGES}on/", {"code": code_for(secret)})
    assert changes(rider) == [("on", "athlete")]
    return secret


def test_login_takes_a_code_which_works_once(secret):
    assert not is_in(past_the_password())
    assert not logs_in_with("000000") and not logs_in_with("")
    assert logs_in_with(code_for(secret))
    assert not logs_in_with(code_for(secret))


def test_a_form_without_a_code_logs_nobody_in(secret):
    browser = past_the_password()
    assert browser.post(CODE_PAGE).status_code == 200 and not is_in(browser)


def test_secrets_are_stored_encrypted(secret):
    stored = {key: value for row in Authenticator.objects.all() for key, value in row.data.items()}
    assert stored["secret"].startswith("gAAAA") and stored["seed"].startswith("gAAAA")
    assert secret not in str([stored, *(row.get_decoded() for row in Session.objects.all())])


def test_a_recovery_code_works_once_and_new_ones_end_the_old(secret, owner, rider):
    first, second, *_ = recovery_codes(owner)
    assert logs_in_with(first) and not logs_in_with(first)
    assert "9 recovery codes left" in owner.get(PAGES).text
    owner.post(f"{PAGES}recovery-codes/new/")
    assert not logs_in_with(second) and logs_in_with(recovery_codes(owner)[0])
    assert changes(rider)[-1] == ("new_codes", "athlete")


def test_a_password_reset_still_asks_for_the_code(secret, rider):
    browser, new = Client(), "another long password"
    rider.athlete.refresh_from_db()
    form = browser.get(set_password_link(rider.athlete)).url
    assert browser.post(form, {"password1": new, "password2": new}).url == CODE_PAGE
    assert not is_in(browser)
    browser = Client()
    browser.post("/accounts/login/", {"login": "ada", "password": new})
    browser.post(CODE_PAGE, {"code": code_for(secret)})
    assert is_in(browser)


def test_wrong_codes_are_limited(secret):
    browser = past_the_password()
    for _ in range(5):
        assert browser.post(CODE_PAGE, {"code": "000000"}).status_code == 200
    refused = past_the_password().post(CODE_PAGE, {"code": code_for(secret)})
    assert (refused.status_code, refused["Retry-After"]) == (429, "300")


def test_turning_it_off_takes_the_password_again(secret, owner, rider, clock):
    clock.shift(dt.timedelta(minutes=10))
    for page in ("off/", "recovery-codes/", "recovery-codes/new/"):
        assert "/accounts/reauthenticate/" in owner.get(PAGES + page).url
    asked = owner.post(f"{PAGES}off/").url
    assert not is_in(past_the_password())
    owner.post(asked, {"password": PASSWORD})
    assert is_in(past_the_password()) and not Authenticator.objects.exists()
    assert changes(rider)[-1] == ("off", "athlete")


def test_the_operator_can_remove_it(secret, rider):
    call_command("remove_two_factor", "ada")
    assert is_in(past_the_password())
    with pytest.raises(CommandError, match="does not use two-factor"):
        call_command("remove_two_factor", "ada")
    assert changes(rider) == [("on", "athlete"), ("off", "operator")]


def test_a_visitor_is_sent_to_log_in(client, db):
    for page in ("", "code/", "on/", "off/", "recovery-codes/", "recovery-codes/new/"):
        assert client.get(PAGES + page).url.startswith("/accounts/login/")
