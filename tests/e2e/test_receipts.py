"""Testing a call from its row, in real Chromium against the real server."""

import datetime as dt
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.e2e.browsing import PHONE, is_sound, join_with_wellness
from tests.e2e.site import midday_zone
from tests.rider import csv, steady_nights


def test_a_what_if_works_with_and_without_javascript_and_a_download_verifies(
    site, chromium, tmp_path
):
    page = chromium.new_context(viewport=PHONE).new_page()
    join_with_wellness(site, page)
    today = dt.datetime.now(ZoneInfo(midday_zone())).date()
    nights = csv([*steady_nights(today), {"date": today, "hrv": 36, "resting_hr": 60}])
    (path := tmp_path / "nights.csv").write_bytes(nights)
    site.manage("import_files", "ada", path)
    site.manage("run_agent", "ada", "morning")

    page.goto(f"{page.url}log/?kind=readiness")
    page.locator(".entry > details > summary").first.click()
    plain = chromium.new_context(
        java_script_enabled=False, storage_state=page.context.storage_state()
    ).new_page()
    plain.goto(page.url)
    plain.locator(".entry > details > summary").first.click()
    plain.get_by_role("link", name="Read the full entry").first.click()
    for each in (page, plain):
        each.get_by_text("Try other values").click()
        each.get_by_label("HRV (ms)").fill("60")
        each.get_by_label("Resting heart rate (bpm)").fill("50")
        each.keyboard.press("Enter")
        expect(each.locator(".what-if .supposed")).to_contain_text("GO Nothing argues")
        expect(each.locator(".what-if .supposed")).to_be_in_viewport()
    assert is_sound(page)

    page.get_by_role("button", name="Check now").click()
    expect(page.locator(".chain")).to_contain_text("entries were intact")
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON Lines").click()
    assert site.json("verify_log", "--file", download.value.path())["ok"]
