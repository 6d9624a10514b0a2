"""Every URL, by GET and by POST, in each of seven roles."""

import io
import re
import zipfile
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from itertools import product

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from agentlog.models import AgentLogEntry
from athletes import api_tokens
from athletes.models import Athlete, Scope
from tests.web.access.rules import FORM, RULES
from tests.web.access.scene import NAME, READING, ROLES, addresses_of, people_around

COACHES = ("coach", "calls_only_coach")


@dataclass
class Visit:
    name: str
    role: str
    method: str
    status: int
    location: str
    text: str
    changed_the_owners_data: bool

    def __repr__(self):
        return f"{self.method} {self.name} as {self.role}: {self.status} {self.location}"

    @property
    def is_sent_to_log_in(self):
        return self.status == 302 and self.location.startswith(reverse("account_login"))

    @property
    def is_turned_away(self):
        return self.status in (401, 403, 404, 405) or self.is_sent_to_log_in

    @property
    def learnt_or_changed_anything(self):
        return NAME in self.text or READING in self.text or self.changed_the_owners_data


class World:
    def __init__(self, rider):
        self.people, self.addresses = people_around(rider), addresses_of(rider)
        self.origin = rider.origin

    def visits(self, rule, roles=ROLES, methods=("get", "post"), **how):
        return [visit for role in roles for visit in self.visits_as(role, rule, methods, **how)]

    def visits_as(self, role, rule, methods, *, by_token=False, forged=False, alter=str):
        """Each from the same start, since a POST may do anything."""
        with undone():
            client, person = Client(enforce_csrf_checks=forged), self.people[role]
            if person and by_token:
                token = api_tokens.make(person, "Test", Scope.values, self.origin)
                client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"
            elif person:
                client.force_login(person)
            before, cookies = self.owners_data(), client.cookies
            for name, method in product(RULES[rule], methods):
                cache.clear()
                client.cookies, url = deepcopy(cookies), self.addresses.get(name) or reverse(name)
                with undone():
                    send, written = getattr(client, method), rows_written()
                    response = send(alter(url), FORM if method == "post" else None)
                    where, text = response.get("Location", ""), text_of(response)
                    changed = rows_written() > written and self.owners_data() != before
                yield Visit(name, role, method, response.status_code, where, text, changed)

    def owners_data(self):
        """Every change leaves an entry, and these are what matter most."""
        owner = self.people["owner"]
        entries = AgentLogEntry.objects.filter(chain=owner.chain_id).count()
        row = Athlete.objects.filter(pk=owner.pk).values("password", "email", "mode", "is_active")
        return entries, list(row), list(owner.workouts.values()), owner.wellness.count()


def rows_written():
    """SQLite's own count. Most visits write nothing, which is quicker to see than to look."""
    return connection.connection.total_changes


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture
def world(rider):
    return World(rider)


def text_of(response):
    body = response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(body)):
        archive = zipfile.ZipFile(io.BytesIO(body))
        body = b"".join(map(archive.read, archive.namelist()))
    return body.decode(errors="replace")


def names(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            space = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from names(pattern.url_patterns, prefix + space)
        else:
            yield f"{prefix}{pattern.name}"


def but(*roles):
    return [role for role in ROLES if role not in roles]


def those(visits, test):
    """Asserted to be empty, so that a failure lists them all."""
    return [visit for visit in visits if test(visit)]


def gets_in(visit):
    return not visit.is_turned_away or visit.learnt_or_changed_anything


def test_every_url_has_one_rule():
    ruled = [name for listed in RULES.values() for name in listed]
    assert sorted(names(get_resolver().url_patterns)) == sorted(ruled)


def test_the_owner_sees_their_own_pages(world):
    pages = {visit.name: visit for visit in world.visits("own", ["owner"], ["get"])}
    assert those(pages.values(), lambda v: v.status >= 500 or v.is_sent_to_log_in) == []
    for name in ("today", "plan", "activities", "log", "export_log", "chat", "memory"):
        assert NAME in pages[name].text
    assert READING in pages["log"].text


def test_everyone_else_gets_only_theirs(world):
    visits = world.visits("own", but("owner"))
    assert those(visits, lambda v: v.learnt_or_changed_anything or v.status >= 500) == []
    assert those(visits, lambda v: v.role == "visitor" and gets_in(v)) == []


def test_a_row_is_missing_for_everyone_but_its_owner(world):
    assert those(world.visits("row", ["owner"], ["get"]), lambda v: v.status != 200) == []
    assert those(world.visits("row", but("owner")), gets_in) == []
    huge = world.visits("row", ["owner"], alter=lambda url: re.sub(r"\d+", "9" * 30, url, count=1))
    assert those(huge, gets_in) == []


def test_only_its_owner_can_press_a_button_and_only_on_a_form(world):
    assert those(world.visits("button", but("owner")), gets_in) == []
    assert those(world.visits("button", ["owner"], forged=True), gets_in) == []
    pressed = world.visits("button", ["owner"], ["post"])
    assert those(pressed, lambda v: v.status != 302 or v.is_sent_to_log_in) == []


def test_a_public_page_tells_nothing(world):
    visits = world.visits("anyone")
    assert those(visits, lambda v: v.learnt_or_changed_anything or v.status == 500) == []


def test_a_link_opens_for_whoever_holds_it_and_an_altered_one_for_nobody(world):
    def altered(url):
        secret = max(url.split("/"), key=len)
        return url.replace(secret, f"{secret}x")

    opened = world.visits("link", but("owner"), ["get"])
    assert those(opened, lambda v: v.status >= 400 or v.changed_the_owners_data) == []
    refused = world.visits("link", alter=altered)
    assert those(refused, lambda v: v.learnt_or_changed_anything) == []
    assert those(refused, lambda v: 'class="primary"' in v.text) == []


def test_a_login_is_no_key_to_what_programs_use(world):
    visits = world.visits("machine") + world.visits("api") + world.visits("api_row")
    assert those(visits, gets_in) == []


def test_a_token_reaches_only_its_own_athlete(world):
    assert any(NAME in v.text for v in world.visits("api", ["owner"], ["get"], by_token=True))
    others = world.visits("api", but("owner"), by_token=True)
    assert those(others, lambda v: v.learnt_or_changed_anything) == []
    assert those(world.visits("api_row", but("owner"), by_token=True), gets_in) == []
    own = world.visits("api_row", ["owner"], by_token=True)
    assert {visit.name for visit in own if visit.status == 200} == {
        # An import shows only to the token that sent it.
        *("api:answer_change", "api:answer_action", "api:get_race_day")
    }


def test_only_a_present_coach_reaches_an_athlete_and_only_one_sees_readings(world):
    assert those(world.visits("coach", but(*COACHES)), gets_in) == []
    rosters = world.visits("roster", but(*COACHES))
    # As a coach, the owner is shown their own library.
    assert those(rosters, lambda v: v.learnt_or_changed_anything and v.role != "owner") == []

    for role in COACHES:
        visits = world.visits("coach", [role]) + world.visits("roster", [role])
        assert those(visits, lambda v: v.status not in (200, 302, 400, 405)) == []
        assert any(NAME in visit.text for visit in visits)
        assert any(READING in visit.text for visit in visits) == (role == "coach")


def test_only_an_operator_reaches_those_pages_and_they_show_nothing_private(world):
    assert those(world.visits("operator", but("operator")), gets_in) == []
    visits = world.visits("operator", ["operator"])
    assert those(visits, lambda v: v.learnt_or_changed_anything) == []
    assert those(visits, lambda v: v.method == "get" and v.status not in (200, 302)) == []
