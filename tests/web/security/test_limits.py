import datetime as dt

import pytest
import redis
from django.core.cache import cache, caches
from django.test import RequestFactory

from agents.planning import goals
from athletes import limits
from config import services
from tests.programs import free_port
from tests.rider import PASSWORD
from web.pages.feed.ical import address_of as feed_address


def log_in(client, password, name="ada", **headers):
    return client.post("/accounts/login/", {"login": name, "password": password}, **headers)


def assert_refused(response, wait):
    assert (response.status_code, response["Retry-After"]) == (429, str(wait))
    assert "then try again" in response.text


def test_wrong_passwords_lock_the_name_for_a_while(client, rider, clock):
    assert {log_in(client, "wrong").status_code for _ in range(5)} == {200}
    assert_refused(log_in(client, PASSWORD), 300)
    clock.shift(dt.timedelta(seconds=300))
    assert log_in(client, PASSWORD).status_code == 302


def test_password_resets_are_limited(client, rider, mailoutbox):
    for _ in range(6):
        response = client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert_refused(response, 60)
    assert len(mailoutbox) == 5


@pytest.mark.parametrize(
    "path",
    [
        "/answer/x/",
        "/reschedule/x/",
        "/join/x/",
        "/feed/x/1.ics",
        "/accounts/password/reset/key/1-x/",
    ],
)
def test_bad_links_are_limited_for_each_address(client, rider, clock, path):
    assert 429 not in {client.get(path).status_code for _ in range(20)}
    assert_refused(client.get(path), 600)
    assert client.get(path, REMOTE_ADDR="127.0.0.2").status_code != 429
    clock.shift(dt.timedelta(seconds=600))
    assert client.get(path).status_code != 429


def test_bad_invitations_to_coach_are_limited(owner):
    assert 429 not in {owner.get("/coaching/join/x/").status_code for _ in range(20)}
    assert_refused(owner.get("/coaching/join/x/"), 600)


def test_a_good_link_spends_nothing(client, rider):
    goals.set_feed(rider.athlete, True, rider.origin)
    address = feed_address(rider.athlete)
    assert {client.get(address).status_code for _ in range(22)} == {200}


def test_chat_keeps_a_refused_message_and_never_refuses_a_red_flag(owner, rider):
    assert 429 not in {owner.post("/chat/", {"question": "Hi"}).status_code for _ in range(30)}
    refused = owner.post("/chat/", {"question": "And on Sunday?"})
    assert_refused(refused, 600)
    assert "And on Sunday?" in refused.text
    assert owner.post("/chat/", {"question": "I have chest pain"}).status_code == 302
    assert rider.athlete.turns.get().state == "safety"


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.9, 192.0.2.1, 192.0.2.2", "192.0.2.1"),
        (1, "2001:db8::1:2:3:4", "2001:db8::"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
        (1, "", "127.0.0.1"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
    ],
)
def test_only_trusted_proxies_name_the_visitor(settings, proxies, header, address):
    settings.TRUSTED_PROXIES = proxies
    request = RequestFactory().get("/", headers={"X-Forwarded-For": header})
    assert limits.address_of(request) == address


def test_behind_a_proxy_one_visitor_does_not_lock_out_another(client, rider, settings):
    settings.TRUSTED_PROXIES = 1
    for n in range(11):
        response = log_in(client, "wrong", f"name{n}", HTTP_X_FORWARDED_FOR="192.0.2.1")
    assert response.status_code == 429
    assert log_in(client, PASSWORD, HTTP_X_FORWARDED_FOR="192.0.2.2").status_code == 302


def test_counts_are_kept_in_redis(client, rider, settings, redis_url):
    settings.CACHES = {"default": services.cache(redis_url)}
    for _ in range(20):
        client.get("/join/x/")
    server = redis.Redis.from_url(redis_url)
    assert server.mget(server.keys("*limit:links*")) == [b"20"]
    del caches["default"]
    assert_refused(client.get("/join/x/"), 600)


def test_without_redis_login_works_and_limits_hold(client, rider, settings):
    settings.CACHES = {"default": services.cache(f"redis://127.0.0.1:{free_port()}/0")}
    assert cache.get("anything") is None
    assert log_in(client, PASSWORD).status_code == 302
    assert [client.get("/join/x/").status_code for _ in range(21)] == [410] * 20 + [429]
