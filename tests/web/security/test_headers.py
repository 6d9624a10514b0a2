"""The content security policy, and HTTPS."""

import re
from fnmatch import fnmatch
from urllib.parse import urlsplit

import pytest
from django.conf import settings as site_settings

from agents.services.catalogue import INTEGRATIONS
from config import address
from tests.config.environment import settings_from
from tests.e2e.site import Site

PUBLIC = "https://coach.example.org"


def test_the_policy_allows_nothing_inline(owner):
    for path in ("/", "/missing/", "/service-worker.js", "/api/v1/today"):
        policy = owner.get(path)["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "script-src 'self'" in policy
        assert "unsafe" not in policy


def test_no_page_holds_what_the_policy_would_block():
    inline = re.compile(
        r"""\s(style|on[a-z]+|hx-on\S*)=["']|<style|<script(?![^>]*\b(src=|json))"""
    )
    pages = (
        page for folder in site_settings.TEMPLATES[0]["DIRS"] for page in folder.rglob("*.html")
    )
    found = [
        page for page in pages if "emails" not in page.parts and inline.search(page.read_text())
    ]
    assert not found


def form_targets(owner, path):
    policy = owner.get(path)["Content-Security-Policy"]
    return set(re.search("form-action ([^;]*)", policy)[1].split())


def test_forms_may_lead_to_a_sign_in_only_from_the_page_of_its_service(owner, settings):
    settings.SERVICE_RELAY, settings.SOIGNEUR_URL = "", PUBLIC
    for key, service in INTEGRATIONS.items():
        if service.provider:
            origin = "https://" + urlsplit(service.provider.authorize_url).netloc
            assert any(
                fnmatch(origin, host) for host in form_targets(owner, f"/connections/{key}/")
            )
    assert form_targets(owner, "/connections/oura/") == {"'self'", "https://*.ouraring.com", PUBLIC}
    assert form_targets(owner, "/connections/") == {"'self'"}


def test_ouras_sign_in_may_come_back_to_a_plain_site_through_localhost(owner, settings):
    settings.SOIGNEUR_URL = address.DEFAULT_URL
    assert "http://localhost:8000" in form_targets(owner, "/connections/oura/")


def test_check_deploy_is_clean_behind_https(tmp_path):
    site = Site(tmp_path)
    site.env["SOIGNEUR_URL"] = PUBLIC
    done = site.manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (2 silenced)" in done.stdout


@pytest.mark.parametrize(
    ("chosen", "reach"),
    [({}, ""), ({"SOIGNEUR_HSTS_PRELOAD": "true"}, "; includeSubDomains; preload")],
)
def test_https_is_insisted_on_except_for_health_checks(client, db, settings, chosen, reach):
    for name, value in settings_from(SOIGNEUR_URL=PUBLIC, **chosen).items():
        if name.startswith(("SECURE_", "ALLOWED_")):
            setattr(settings, name, value)

    def get(path, **headers):
        return client.get(path, HTTP_HOST="127.0.0.1", **headers)

    page = "/accounts/login/"
    assert get(page, HTTP_X_FORWARDED_PROTO="http").url == PUBLIC + page
    secure = get(page, HTTP_X_FORWARDED_PROTO="https")
    assert secure["Strict-Transport-Security"] == f"max-age=31536000{reach}"
    assert get("/healthz").status_code == 200


def test_a_plain_address_stays_plain(client, db):
    page = client.get("/accounts/login/")
    assert page.status_code == 200 and "Strict-Transport-Security" not in page
