"""From no plan to a workout for right now, in real Chromium against the real server."""

import datetime as dt
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.e2e.browsing import PHONE, is_sound, join
from tests.e2e.site import midday_zone


def test_build_a_plan_move_a_workout_and_train_now(site, chromium):
    zone = midday_zone()
    today = dt.datetime.now(ZoneInfo(zone)).date()
    monday = today + dt.timedelta(14 - today.weekday())
    page, errors = chromium.new_context(viewport={"width": 1200, "height": 1000}).new_page(), []
    page.on("pageerror", lambda error: errors.append(error))

    def on_day(offset):
        return page.locator(f'[data-day="{monday + dt.timedelta(offset)}"]')

    join(page, site, zone)
    page.get_by_role("link", name="Start a plan").click()
    page.get_by_label("Event").fill("Tour of the Lakes")
    page.get_by_label("Date").fill(str(today + dt.timedelta(84)))
    page.get_by_role("button", name="Build my plan").click()
    expect(page.get_by_text("Your plan is ready")).to_be_visible()

    page.goto(f"{page.url.partition('?')[0]}?day={monday}")
    handle = "#" + on_day(5).locator(".handle").get_attribute("id")
    on_day(5).locator("[draggable=true]").drag_to(on_day(4))
    expect(page.locator("#checked")).to_be_focused()
    expect(page.locator("#checked")).to_contain_text("you have no time free")
    page.get_by_role("button", name="Put it back on Saturday").click()
    expect(on_day(5).locator(handle)).to_be_visible()
    on_day(5).locator("[draggable=true]").drag_to(on_day(6))
    expect(on_day(6).locator(handle)).to_be_visible()

    page.wait_for_load_state()
    page.locator(handle).focus()
    for key in ("Enter", "ArrowRight", "Escape", "Enter", *["ArrowLeft"] * 6):
        page.keyboard.press(key)
    expect(page.locator("#moving")).to_contain_text("Move to Monday")
    page.keyboard.press("Enter")
    expect(on_day(0).locator(handle)).to_be_visible()

    page.set_viewport_size(PHONE)
    assert is_sound(page)
    page.get_by_role("link", name="Week", exact=True).click()
    page.wait_for_load_state()
    page.locator(handle).click()
    on_day(5).click()
    expect(on_day(5).locator(handle)).to_be_focused()
    assert is_sound(page)

    page.get_by_role("link", name="Today").click()
    page.get_by_label("Time you have").fill("45")
    page.get_by_role("button", name="Find a workout").click()
    expect(page.get_by_text("Lost because").first).to_be_visible()
    chosen = page.locator("h1").inner_text()
    page.emulate_media(color_scheme="dark")
    assert is_sound(page)
    page.get_by_role("button", name="Do this today").click()
    expect(page.get_by_text("It is on today’s plan")).to_be_visible()
    expect(page.locator("h1")).to_have_text(chosen)
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".activity-line")).to_contain_text("Done:")
    assert is_sound(page)

    assert errors == []
    assert "Traceback" not in site.console()
