import datetime as dt

import pytest
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

pytestmark = pytest.mark.both_databases


def test_a_session_lasts_until_it_expires_and_its_key_is_then_dropped(owner, clock):
    clock.shift(dt.timedelta(seconds=settings.SESSION_COOKIE_AGE - 1))
    assert owner.get("/log/").status_code == 200
    clock.shift(dt.timedelta(seconds=2))
    response = owner.get("/log/")
    assert (response.status_code, response.cookies["sessionid"].value) == (302, "")


def test_a_session_that_djangos_own_store_saved_is_still_good(owner):
    earlier = SessionStore()
    earlier.update(dict(owner.session))
    earlier.create()
    owner.cookies["sessionid"] = earlier.session_key
    assert owner.get("/log/").status_code == 200
