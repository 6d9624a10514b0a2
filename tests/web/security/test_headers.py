"""The content security policy, and HTTPS."""

import re
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings as site_settings

from agents.jobs import providers
from athletes.models import Service
from config import address, security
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
    pages = Path(site_settings.BASE_DIR, "templates").rglob("*.html")
    found = [
        page for page in pages if "emails" not in page.parts and inline.search(page.read_text())
    ]
    assert not found


def test_forms_may_lead_to_every_service_that_has_a_sign_in():
    allowed = security.content_policy("", PUBLIC)["DIRECTIVES"]["form-action"]
    urls = [urlsplit(each.authorize_url) for each in map(providers.of, Service) if each]
    assert len(urls) == 3
    for url in urls:
        assert any(fnmatch(f"{url.scheme}://{url.netloc}", host) for host in allowed), url


def test_only_a_plain_site_lets_a_sign_in_come_back_through_localhost():
    for url, is_allowed in [(address.DEFAULT_URL, True), (PUBLIC, False)]:
        allowed = security.content_policy("", url)["DIRECTIVES"]["form-action"]
        assert ("http://localhost:*" in allowed) == is_allowed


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
