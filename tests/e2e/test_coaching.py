"""A coach and a supervised athlete, in real Chromium against the real server."""

import datetime as dt
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.e2e.browsing import (
    PHONE,
    answer_the_welcome,
    is_sound,
    make_account,
    open_from_menu,
    sign_up,
)
from tests.e2e.site import midday_zone


def link_on(page):
    return page.get_by_label("Send them this link").input_value()


def test_a_coach_approves_a_supervised_athletes_proposal(site, chromium):
    ada = chromium.new_context(viewport=PHONE).new_page()
    kim = chromium.new_context(viewport=PHONE, color_scheme="dark").new_page()
    zone = midday_zone()
    sign_up(ada, site, zone)
    open_from_menu(ada, "Invite someone")
    ada.get_by_role("button", name="Make an invitation").click()
    make_account(kim, link_on(ada), "kim")
    kim.get_by_role("link", name="open the coach’s site").click()
    expect(kim.get_by_text("Nobody here yet")).to_be_visible()

    open_from_menu(ada, "Your coaches")
    ada.get_by_role("button", name="Make a link").click()
    assert is_sound(ada)
    kim.goto(link_on(ada))
    kim.get_by_role("button", name="Accept").click()
    expect(kim.get_by_text("You now coach ada")).to_be_visible()
    open_from_menu(ada, "Settings")
    ada.get_by_label("Ask my coach").check()
    ada.get_by_role("button", name="Save settings").click()

    today = dt.datetime.now(ZoneInfo(zone)).date()
    loads = [50] * 40 + [210, 226, 170, 62]
    rides = site.folder / "rides.csv"
    rows = [f"{today - dt.timedelta(len(loads) - n)},{load}" for n, load in enumerate(loads)]
    rides.write_text("\n".join(["date,load", *rows]))
    site.manage("import_files", "ada", rides)
    kim.get_by_role("link", name="Write", exact=True).click()
    kim.get_by_label("ada", exact=True).check()
    kim.get_by_label("Workout", exact=True).select_option("vo2max")
    kim.get_by_label("Date").fill(today.isoformat())
    kim.get_by_label("Note to the athlete").fill("Hold back on the first one.")
    assert is_sound(kim)
    tabs, last = (kim.locator(each).last.bounding_box() for each in (".site-tabs", ".site-tabs a"))
    assert last["y"] + last["height"] <= tabs["y"] + tabs["height"]
    kim.get_by_role("button", name="Save").click()
    expect(kim.get_by_text("Planned VO2max · 60 min for ada")).to_be_visible()

    ada.get_by_role("link", name="Today").click()
    expect(ada.get_by_text("Waiting for kim")).to_be_visible()
    expect(ada.get_by_text("Set by kim: “Hold back on the first one.”")).to_be_visible()
    expect(ada.get_by_role("button", name="Approve")).to_have_count(0)

    kim.get_by_role("link", name="Roster").click()
    assert is_sound(kim)
    kim.get_by_role("button", name="Approve").click()
    expect(kim.get_by_text("Approved 1 proposal")).to_be_visible()
    for page in ("ada", "Log"):
        kim.get_by_role("link", name=page, exact=True).click()
        kim.wait_for_load_state()
        assert is_sound(kim)

    ada.reload()
    expect(ada.get_by_text("Approved by kim")).to_be_visible()
    expect(ada.locator(".workout-line").first).to_contain_text("Was VO2max")
    open_from_menu(ada, "Agent Log")
    expect(ada.locator(".entry", has_text="Approved: VO2max").first).to_contain_text("By kim")


def test_a_coach_who_hosts_the_site_never_has_to_become_an_athlete(site, chromium):
    kim, ren = (chromium.new_context(viewport=PHONE).new_page() for _ in range(2))
    make_account(kim, site.up(), "kim")
    kim.get_by_role("link", name="open the coach’s site").click()
    kim.get_by_role("link", name="Soigneur").click()
    expect(kim.get_by_text("Nobody here yet")).to_be_visible()
    assert len({tab.bounding_box()["y"] for tab in kim.locator(".site-tabs a").all()}) == 1
    kim.get_by_role("link", name="Invite an athlete").click()
    kim.get_by_role("button", name="Make a link").click()
    offer = link_on(kim)
    kim.get_by_role("link", name="invite them").click()
    kim.get_by_role("button", name="Make an invitation").click()
    invitation = link_on(kim)
    kim.get_by_role("link", name="Soigneur").click()
    expect(kim.locator("h1")).to_have_text("Roster")

    ren.goto(offer)
    expect(ren.get_by_text("then open the same link again")).to_be_visible()
    make_account(ren, invitation, "ren")
    answer_the_welcome(ren, midday_zone())
    expect(ren.locator(".verdict")).to_have_text("GO")
    ren.goto(offer)
    ren.get_by_role("button", name="Accept").click()
    expect(ren.get_by_text("kim is now your coach")).to_be_visible()

    kim.reload()
    expect(kim.locator(".athlete-summary", has_text="ren")).to_contain_text("GO")
    assert is_sound(kim)
    assert "Traceback" not in site.console()
