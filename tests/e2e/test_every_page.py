"""axe on every page of the site, empty and filled. A new URL joins in through its access rule."""

import datetime as dt
import re
from itertools import product
from typing import NamedTuple

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from axe_playwright_python.base import AXE_SCRIPT
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from agents.account.onboarding import onboard
from agents.feedback import experiments
from athletes import accounts
from athletes.models import Job
from tests import fit_writer
from tests.e2e.browsing import DESKTOP, PHONE, faults_of
from tests.rider import PASSWORD, Rider
from tests.web.access.rules import RULES
from tests.web.access.scene import addresses_of, people_around
from tests.web.pages.plans import start_plan

# By rule. Whoever comes after the first is shown only the pages that the others were not.
FILLED = {
    "own": ("owner", "newcomer", "guarded"),
    "row": ("owner",),
    "anyone": ("visitor", "owner", "halfway_in"),
    "link": ("visitor", "stranger"),
    "roster": ("coach",),
    "coach": ("coach",),
    "operator": ("operator",),
}
EMPTY = {"own": ("beginner",), "roster": ("newcomer",)}
NO_PAGES_UNDER = ("button", "machine", "api", "api_row")
# Downloads, redirects, probes, scripts and a part of the chat's page.
NOT_PAGES = """
download_own_workout import_plan
export_log download_workout feed connection_callback healthz readyz service_worker
api:openapi-json api:api-root coach:jsi18n operator:jsi18n operator:find_athlete turn
"""
ERRORS = {"/nowhere/": 404, "/join/used/": 410}
LOOKS = list(product(("phone", "desktop"), ("light", "dark")))


class Visit(NamedTuple):
    role: str
    address: str
    shape: list[str] | None = None


def shape(response):
    return re.findall(r"<\w+", response.text.partition("<main")[2])


def logged_in(athlete):
    """The pages for two-factor login want the password a second time."""
    cache.clear()
    client = Client()
    client.post(reverse("account_login"), {"login": athlete.username, "password": PASSWORD})
    client.post(reverse("account_reauthenticate"), {"password": PASSWORD})
    return client


def others(rider):
    newcomer, beginner = (accounts.create_account(n, password=PASSWORD) for n in ("new", "begun"))
    onboard(beginner, {}, {}, rider.origin, biometrics=False)
    guarded = Rider("guarded", rider.clock).athlete
    clients = {"newcomer": logged_in(newcomer), "beginner": logged_in(beginner)}
    clients["guarded"] = logged_in(guarded)
    TOTP.activate(guarded, generate_totp_secret())
    RecoveryCodes.activate(guarded)
    return clients | {"halfway_in": logged_in(guarded), "visitor": Client()}


def fill(rider, client):
    """Adds what charts, a season and the operator's results need. Returns the ride's page."""
    start_plan(client, rider)
    start = timezone.now() - dt.timedelta(3)
    rider.upload(fit_writer.ride(start, seconds=1500, power=[150] * 200 + [280] * 300))
    experiments.start("style", rider.origin)
    return reverse("activity", args=[rider.athlete.activities.get(start=start).pk])


def is_page(response, name):
    is_html = response.getvalue().startswith(b"<!doctype html>")
    return response.status_code == 200 and is_html and response.resolver_match.view_name == name


def pages_for(viewers, clients, addresses):
    """Returns who opens each page and where, and the names that turned out to be buttons."""
    pages, buttons = {}, set()
    for rule, roles in viewers.items():
        for name, role in product(RULES[rule], roles):
            if name not in pages.keys() | buttons:
                response = clients[role].get(addresses.get(name) or reverse(name), follow=True)
                if is_page(response, name):
                    pages[name] = Visit(
                        role, response.wsgi_request.get_full_path(), shape(response)
                    )
                elif response.status_code == 405:
                    buttons.add(name)
    return pages, buttons


@pytest.fixture
def pages(committed, rider, settings):
    """By name and state: whose session opens it, and where."""
    people, addresses = people_around(rider), addresses_of(rider)
    clients = {role: logged_in(each) for role, each in people.items() if each} | others(rider)
    empty, _ = pages_for(EMPTY, clients, addresses)
    ride = fill(rider, clients["owner"])
    # Nothing runs them here, and pages would poll for ever.
    Job.objects.filter(state=Job.State.OPEN).update(state=Job.State.DONE)
    filled, buttons = pages_for(FILLED, clients, addresses)

    ruled = {name for rule in RULES.keys() - NO_PAGES_UNDER for name in RULES[rule]}
    assert sorted(ruled - buttons - filled.keys() - empty.keys()) == sorted(NOT_PAGES.split())
    visits = filled | {
        f"{name}, empty": visit
        for name, visit in empty.items()
        if name not in filled or visit.shape != filled[name].shape
    }
    visits["activity, with charts"] = Visit("owner", ride)
    visits |= {f"error {status}": Visit("owner", address) for address, status in ERRORS.items()}
    cookie = settings.SESSION_COOKIE_NAME
    return {
        name: ({"name": cookie, "value": clients[role].session.session_key}, address)
        for name, (role, address, _) in visits.items()
    }


def test_the_check_finds_serious_faults_and_no_lesser_ones(chromium):
    page = chromium.new_page(viewport=PHONE)
    page.set_content('<html lang="en"><title>A</title><p style="color: #eee; width: 900px">Pale')
    assert [fault.split(":")[0] for fault in faults_of(page)] == ["color-contrast", "too wide"]


@pytest.mark.parametrize(
    ("size", "scheme"),
    [LOOKS[0], *(pytest.param(*look, marks=pytest.mark.full) for look in LOOKS[1:])],
)
def test_every_page_is_accessible_and_fits(pages, live_server, chromium, size, scheme):
    viewport = PHONE if size == "phone" else DESKTOP
    browser = chromium.new_context(viewport=viewport, color_scheme=scheme)
    browser.add_init_script(AXE_SCRIPT)
    page, faults = browser.new_page(), []
    root = live_server.url.replace("localhost", "127.0.0.1")
    page.on("pageerror", lambda error: faults.append((page.url, str(error))))
    for name, (cookie, address) in pages.items():
        browser.add_cookies([cookie | {"url": root}])
        response = page.goto(root + address)
        assert (response.status, page.url) == (ERRORS.get(address, 200), root + address)
        # Not a log's entries, which unfold into the page "entry".
        page.evaluate(
            "document.querySelectorAll('main details:not([hx-get])').forEach(d => d.open = true)"
        )
        faults += [(name, fault) for fault in faults_of(page)]
    print(f"{len(pages)} states of {len({name.split(',')[0] for name in pages})} pages")
    assert faults == []
