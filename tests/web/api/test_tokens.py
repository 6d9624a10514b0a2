import datetime as dt
import re

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client

from athletes import api_tokens, login
from athletes.models import ApiToken, Scope
from tests.rider import PASSWORD, Rider
from tests.web.api.app import App, error_of

NEEDS = [
    ("get", "today", Scope.READ),
    ("get", "plan", Scope.READ),
    ("get", "activities", Scope.READ),
    ("get", "log", Scope.READ),
    ("get", "changes", Scope.READ),
    ("get", "actions", Scope.READ),
    ("get", "ability", Scope.READ),
    ("post", "workouts/{id}/felt", Scope.REPORT),
    ("get", "wellness", Scope.BIOMETRICS),
    ("post", "wellness", Scope.REPORT),
    ("post", "check-in", Scope.REPORT),
    ("post", "imports", Scope.UPLOAD),
    ("get", "imports/{id}", Scope.UPLOAD),
    ("post", "workouts/{id}/move", Scope.ANSWER),
    ("post", "changes/{id}/{reply}", Scope.ANSWER),
    ("post", "actions/{id}/{reply}", Scope.ANSWER),
    *(("get", path, Scope.READ) for path in ("goals", "availability", "season")),
    ("get", "goals/{id}/race-day", Scope.READ),
    *(("post", path, Scope.PLAN) for path in ("goals", "commitments", "season", "season/preview")),
    *((method, "goals/{id}", Scope.PLAN) for method in ("put", "delete")),
    *((method, "commitments/{id}", Scope.PLAN) for method in ("put", "delete")),
    ("patch", "availability", Scope.PLAN),
    *(("get", path, Scope.READ) for path in ("library", "plan/check")),
    *(("post", path, Scope.PLAN) for path in ("library", "workouts")),
    *((method, "library/{id}", Scope.PLAN) for method in ("put", "delete")),
    ("post", "plan/repair", Scope.ANSWER),
]


def whose(token):
    return Client().get("/api/v1/athlete", headers={"Authorization": f"Bearer {token}"})


def test_a_token_is_shown_once_and_works_until_it_is_revoked(rider, owner):
    page = owner.post("/settings/api/", {"name": "<b>Phone", "scopes": ["training:read"]})
    secret = re.search(r'value="(sgn_[^"]+)"', page.text)[1]
    assert "no-store" in page["Cache-Control"] and "Never used" in page.text
    assert "<b>Phone" not in page.text
    assert secret[4:] not in f"{list(ApiToken.objects.values())} {rider.log()}"

    assert whose(secret).json() == {
        "name": "ada",
        "timezone": "Europe/Paris",
        "mode": "preview",
        "scopes": ["training:read"],
    }
    later = owner.get("/settings/api/").text
    assert secret not in later and "Last used 3 Mar 2026, 08:00" in later

    for _ in range(2):
        owner.post(f"/settings/api/{ApiToken.objects.get().pk}/revoke/")
    assert error_of(whose(secret)) == (401, "unauthorized")
    assert [entry.summary for entry in rider.log("account")] == [
        "Made the API token “<b>Phone”.",
        "Revoked the API token “<b>Phone”.",
    ]


def test_a_token_needs_a_scope_and_there_is_a_most(rider, owner, monkeypatch):
    assert "Tick at least one" in owner.post("/settings/api/", {"name": "Phone"}).text
    monkeypatch.setattr(api_tokens, "MOST_TOKENS", 1)
    App(rider)
    page = owner.post("/settings/api/", {"name": "Two", "scopes": ["training:read"]})
    assert "Revoke one first" in page.text and ApiToken.objects.count() == 1


def test_nobody_else_can_revoke_a_token(app, client, clock):
    url = f"/settings/api/{ApiToken.objects.get().pk}/revoke/"
    assert "/accounts/login/" in client.post(url).url
    client.force_login(Rider("bob", clock).athlete)
    assert client.post(url).status_code == 404
    assert app.get("athlete").status_code == 200


def test_a_switched_off_account_has_no_api(app, rider):
    rider.athlete.is_active = False
    rider.athlete.save()
    assert app.get("athlete").status_code == 401


@pytest.mark.parametrize("scope", Scope)
def test_a_scope_opens_its_own_operations_and_no_others(rider, scope):
    app = App(rider, scope)
    for method, path, needed in NEEDS:
        status = app.send(method, path.format(id=0, reply="undo")).status_code
        assert (status == 403) == (scope != needed), (method, path)


def test_a_session_cookie_opens_no_operation(owner):
    paths = owner.get("/api/v1/openapi.json").json()["paths"]
    found = {(method, path.removeprefix("/api/v1/")) for path in paths for method in paths[path]}
    assert found == {("get", "athlete"), *((method, path) for method, path, _ in NEEDS)}
    for method, path in found:
        # There are more of them than an address may get wrong.
        cache.clear()
        response = getattr(owner, method)("/api/v1/" + path.format(id=1, reply="undo"))
        assert error_of(response) == (401, "unauthorized")


def test_a_token_opens_no_page(app):
    assert "/accounts/login/" in app.client.get("/log/").url


def test_requests_are_limited_for_each_athlete(app, rider, clock):
    for _ in range(120):
        assert app.get("athlete").status_code == 200
    clock.shift(dt.timedelta(seconds=15))
    refused = App(rider).get("athlete")
    assert error_of(refused) == (429, "too_many_requests") and refused["Retry-After"] == "45"
    assert App(Rider("bob", clock)).get("athlete").status_code == 200
    clock.shift(dt.timedelta(seconds=45))
    assert app.get("athlete").status_code == 200


def test_a_script_with_a_dead_token_is_limited_and_its_neighbour_is_not(app):
    assert [whose("sgn_old").status_code for _ in range(21)] == [401] * 20 + [429]
    assert app.get("athlete").status_code == 200


@pytest.mark.parametrize("forgotten", [False, True])
def test_a_new_password_revokes_the_athletes_tokens(app, rider, owner, forgotten):
    others, page = App(Rider("bea", rider.clock)), "/accounts/password/change/"
    if forgotten:
        owner.logout()
        page = owner.get(login.set_password_link(rider.athlete)).url
    assert "revokes any API tokens" in owner.get(page).text
    form = {"oldpassword": PASSWORD, "password1": "a new phrase", "password2": "a new phrase"}
    owner.post(page, form | {"password2": "a slip"})
    assert whose(app.token).status_code == 200

    owner.post(page, form)
    assert [whose(each.token).status_code for each in (app, others)] == [401, 200]
    assert rider.log("account")[-1].summary == "Revoked the API token “Phone”."
    assert Client().login(username="ada", password="a new phrase")


def test_changepassword_ends_tokens_sessions_and_reset_links(app, rider, owner, monkeypatch):
    link = login.set_password_link(rider.athlete)
    monkeypatch.setattr("getpass.getpass", lambda **_: "a new phrase")
    call_command("changepassword", "ada")
    assert whose(app.token).status_code == 401
    assert owner.get("/").url.startswith("/accounts/login/")
    assert "has expired" in Client().get(link, follow=True).text
    assert rider.log("account")[-1].actor.role == "operator"


def test_a_password_that_is_only_rehashed_ends_nothing(app, rider, settings):
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]
    assert rider.athlete.check_password(PASSWORD)
    rider.athlete.refresh_from_db()
    assert rider.athlete.password.startswith("scrypt") and whose(app.token).status_code == 200
