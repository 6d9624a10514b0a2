"""A newcomer's first minutes, in real Chromium against the real server."""

import datetime as dt
import email
import email.policy
import re
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests import fit_writer
from tests.e2e.browsing import PHONE, is_sound, make_account, open_from_menu
from tests.e2e.site import midday_zone
from tests.programs import wait_for
from tests.rider import PASSWORD, csv, links_in, steady_nights


def newest_mail(site):
    newest = max(wait_for(lambda: list((site.home / "mail").glob("*.eml"))))
    return email.message_from_bytes(newest.read_bytes(), policy=email.policy.default)


def test_from_first_login_through_upload_call_and_email_to_the_log(site, chromium):
    zone = midday_zone()
    now = dt.datetime.now(ZoneInfo(zone))
    browser = chromium.new_context(viewport=PHONE, timezone_id="Europe/Paris")
    page, errors, requested = browser.new_page(), [], set()
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requested.add(request.url.split("/")[2]))

    page.goto(site.up())
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Email").fill("ada@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()

    expect(page.get_by_label("Time zone")).to_have_value("Europe/Paris")
    page.get_by_label("Time zone").select_option(zone)
    page.get_by_label("1 to 4 years").check()
    page.get_by_label("Hours a week").fill("6")
    page.get_by_label("FTP").fill("250")
    page.get_by_label("Store and use my wellness data").check()
    assert is_sound(page)
    page.get_by_role("button", name="Get my first call").click()
    expect(page.locator(".verdict")).to_have_text("GO")

    page.get_by_role("link", name="Add a workout").click()
    page.get_by_label("Workout").select_option("vo2max")
    page.get_by_label("Minutes").fill("75")
    page.get_by_role("button", name="Save").click()

    open_from_menu(page, "Import files")
    bad_night = {"date": now.date(), "hrv": 36, "resting_hr": 60}
    files = {f"ride-{n}.fit": fit_writer.ride(now - dt.timedelta(n)) for n in (2, 4, 6)}
    files["wellness.csv"] = csv([*steady_nights(now.date()), bad_night])
    page.set_input_files(
        "#files", [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported 3 activities and 31 days of wellness")).to_be_visible()

    page.get_by_role("link", name="See today’s call").click()
    expect(page.locator(".verdict")).to_have_text("MODIFY")
    expect(page.locator(".proposal")).to_contain_text("Recovery · 45 min")
    expect(page.locator("#chart canvas")).to_be_visible()
    assert is_sound(page)
    # The browser now keeps a copy of the log, which must not hide the approval.
    open_from_menu(page, "Agent Log")
    expect(page.get_by_text("Waiting for you")).to_be_visible()

    page.goto(links_in(newest_mail(site).get_body("plain").get_content())["Approve"])
    assert site.json("show", "ada", "plan")[0]["workout"] == "vo2max"
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_text("Your plan is updated")).to_be_visible()
    assert site.json("show", "ada", "plan")[0]["workout"] == "recovery"

    open_from_menu(page, "Agent Log")
    approval = page.locator(".entry").first
    expect(approval).to_contain_text("Approved: VO2max · 75 min → Recovery · 45 min")
    approval.locator("summary").click()
    expect(approval).to_contain_text("By you, from an email link")
    call = page.locator(".entry", has_text="MODIFY")
    call.locator("summary").click()
    expect(call).to_contain_text("HRV is 36 ms, against your usual 60 ms.")
    expect(call.locator(".facts > div")).to_have_count(16)
    page.emulate_media(color_scheme="dark")
    assert is_sound(page)

    plain = chromium.new_context(
        java_script_enabled=False, storage_state=browser.storage_state()
    ).new_page()
    plain.goto(page.url)
    plain.locator(".entry", has_text="MODIFY").locator("summary").click()
    plain.get_by_role("link", name="Read the full entry").click()
    expect(plain.get_by_text("HRV is 36 ms, against your usual 60 ms.")).to_be_visible()

    assert (errors, requested) == ([], {page.url.split("/")[2]})
    assert "Traceback" not in site.console()


def test_a_runner_with_no_devices_is_never_taken_for_a_cyclist(site, chromium):
    page, zone = chromium.new_context(viewport=PHONE).new_page(), midday_zone()

    def suits_a_runner():
        assumed = r"\bFTP\b|\bwatts?\b|\d W\b|cycling|\brid(?:e|es|ing)\b|power|new wearable"
        page.wait_for_load_state()
        assert re.findall(assumed, page.locator("main").inner_text(), re.IGNORECASE) == []
        return is_sound(page)

    make_account(page, site.up(), "ren")
    page.get_by_label("Running").check()
    expect(page.get_by_label("FTP")).to_be_hidden()
    expect(page.get_by_label("Threshold pace")).to_be_visible()
    page.get_by_label("Under a year").check()
    page.get_by_label("Hours a week").fill("4")
    page.get_by_label("Time zone").select_option(zone)
    page.get_by_role("button", name="Get my first call").click()
    expect(page.locator(".verdict")).to_have_text("GO")

    page.get_by_role("link", name="Say how you feel").click()
    page.get_by_role("button", name="Allow wellness data").click()
    expect(page.get_by_role("button", name="Check in")).to_be_visible()
    assert suits_a_runner()
    page.get_by_role("group", name="Hours of sleep").get_by_label("8").check()
    page.get_by_role("button", name="Check in").click()
    expect(page.locator("#first-steps")).to_contain_text("You have checked in")

    page.get_by_role("link", name="Set a goal and your hours").click()
    expect(page.get_by_label("Running")).to_be_checked()
    page.get_by_label("Event").fill("City marathon")
    page.get_by_label("Date").fill(str(dt.datetime.now(ZoneInfo(zone)).date() + dt.timedelta(112)))
    page.get_by_label("Finishing time").fill("4:30:00")
    page.get_by_role("button", name="Build my plan").click()
    expect(page.locator("#season")).to_contain_text("to take 4 h 30 min")
    assert suits_a_runner()

    page.get_by_role("link", name="Today", exact=True).click()
    page.get_by_role("button", name="Find a workout").click()
    expect(page.locator("main")).to_contain_text("Running")
    assert suits_a_runner()
    page.get_by_role("button", name="Do this today").click()
    page.get_by_role("link", name="Today", exact=True).click()
    expect(page.locator(".thinking")).to_have_count(0)
    page.get_by_label("Effort, 1 to 10").select_option("6")
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_text("Done:")).to_be_visible()
    wait_for(lambda: page.reload() and page.locator("#debrief").count())
    expect(page.locator("#first-steps")).to_have_count(0)
    assert suits_a_runner()

    for tab in ("Fitness", "Chat", "Activities"):
        page.get_by_role("navigation", name="Main").get_by_role("link", name=tab).click()
        expect(page.locator("h1")).to_have_text(tab)
        assert suits_a_runner()
    page.get_by_role("link", name="Add", exact=True).click()
    expect(page.get_by_label("Sport")).to_have_value("running")
    open_from_menu(page, "Thresholds")
    expect(page.locator("select[name=measure]")).to_have_value("pace")
    open_from_menu(page, "Agent Log")
    expect(page.locator(".entry", has_text="Debrief")).to_contain_text("Your run of")
    assert suits_a_runner()
    assert "Traceback" not in site.console()
