"""A real server, and Chromium."""

import http.client
import re
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.e2e.browsing import PHONE, is_sound
from tests.rider import PASSWORD
from tests.web.security.codes import code_for

MB = 1024 * 1024


@pytest.fixture
def page(site, chromium):
    page = chromium.new_page(viewport=PHONE, base_url=(link := site.up()))
    page.goto(link)
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create account")
    page.get_by_label("Hours a week").fill("6")
    page.get_by_label("1 to 4 years").check()
    press(page, "Get my first call")
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()
    page.wait_for_load_state()


def limit_on(page, path, cookie=""):
    """Announces a body that is too large for anyone, and reads the limit from the refusal."""
    with closing(http.client.HTTPConnection(urlsplit(page.url).netloc, timeout=30)) as server:
        server.request("POST", path, headers={"Content-Length": 6000 * MB, "Cookie": cookie})
        response = server.getresponse()
        assert response.status == 413
        return int(re.search(rb"max_body of (\d+)", response.read())[1]) / MB


def test_two_factor_login_a_token_and_the_size_of_requests(page, chromium):
    page.goto("/accounts/two-factor/")
    page.get_by_role("link", name="Turn on").click()
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Continue")
    secret = page.get_by_label("Or type in this key").input_value()
    assert page.locator(".qr").evaluate("image => image.decode().then(() => image.naturalWidth)")
    assert is_sound(page)
    page.get_by_role("textbox", name="Code").fill(code_for(secret))
    press(page, "Turn on")
    expect(page.locator(".recovery-codes li")).to_have_count(10)

    page.context.clear_cookies()
    page.goto("/settings/api/")
    page.get_by_label("Username or email").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    page.get_by_role("textbox", name="Code").fill(code_for(secret))
    assert is_sound(page)
    press(page, "Log in")

    page.get_by_label("Name").fill("Phone")
    page.get_by_label("Upload files").check()
    press(page, "Make a token")
    bearer = {"Authorization": f"Bearer {page.get_by_label('Copy your new').input_value()}"}
    assert is_sound(page)
    assert page.request.get("/api/v1/today", headers=bearer).ok
    large = {
        "files": {
            "name": "ride.fit",
            "mimeType": "application/octet-stream",
            "buffer": bytes(4 * MB),
        }
    }
    assert page.request.post("/api/v1/imports", headers=bearer, multipart=large).status == 202

    page.goto("/import/")
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    assert limit_on(page, "/import/", cookies) == 5 * 1024
    assert limit_on(page, "/import/", "upload_pass=yes") == limit_on(page, "/api/v1/imports") == 64
    assert limit_on(page, "/chat/", cookies) == limit_on(page, "/accounts/login/") == 3

    for site in ("/coach/", "/operator/"):
        assert page.goto(site).ok

    # The watch that every browser test relies on does notice a breach.
    with page.expect_console_message():
        page.evaluate("document.body.setAttribute('style', 'color: red')")
    assert "style-src" in chromium.policy_violations.pop()
