"""The daily round with no pointer, in real Chromium against the real server."""

import datetime as dt
import re
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.e2e.browsing import DESKTOP, join
from tests.e2e.site import midday_zone
from tests.fakes.model import FakeModel
from tests.rider import csv

MOST_STOPS = 150
# A chip's radio button is see-through, and its label takes the ring.
HAS_RING = """() => {
  const focused = document.activeElement;
  const shown = focused.closest(".chips label") ?? focused;
  return focused === document.body || getComputedStyle(shown).outlineStyle !== "none";
}"""


def tab_to(target):
    """Every stop on the way must show that it has the focus."""
    page = target.page
    expect(target).to_be_visible()
    for _ in range(MOST_STOPS):
        if target.evaluate("target => target === document.activeElement"):
            return
        page.keyboard.press("Tab")
        assert page.evaluate(HAS_RING), page.evaluate("document.activeElement.outerHTML")
    pytest.fail(f"Tab never reached {target}")


def press(target, key="Enter"):
    tab_to(target)
    target.page.keyboard.press(key)


def follow(target, key="Enter"):
    with target.page.expect_navigation():
        press(target, key)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def link(page, name):
    return page.get_by_role("link", name=name, exact=True).first


@pytest.fixture
def page(site, outside, chromium):
    """Today, deep in fatigue, with a proposal waiting."""
    zone = midday_zone()
    today = dt.datetime.now(ZoneInfo(zone)).date()
    site.env |= {"SOIGNEUR_MODEL": "small", "OPENAI_BASE_URL": f"{outside.url}/model.test/v1"}
    page = chromium.new_context(viewport=DESKTOP).new_page()
    join(page, site, zone)
    loads = [160] * 4 + [50] * 40
    rides = [{"date": today - dt.timedelta(n), "load": load} for n, load in enumerate(loads, 1)]
    (site.folder / "rides.csv").write_bytes(csv(rides))
    (site.folder / "plan.csv").write_bytes(
        csv([{"date": today, "workout": "vo2max", "minutes": 75}])
    )
    site.manage("import_files", "ada", site.folder / "rides.csv", site.folder / "plan.csv")
    page.reload()
    expect(button(page, "Approve")).to_be_visible()
    expect(page.locator(".thinking")).to_have_count(0)
    page.reload()
    return page


def test_today_the_menu_and_the_log(page):
    page.keyboard.press("Tab")
    expect(link(page, "Skip to content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()

    # What Today does each second while Soigneur is thinking.
    tab_to(button(page, "Approve"))
    page.evaluate("htmx.ajax('get', '/', {target: '#day', select: '#day', swap: 'outerHTML'})")
    expect(button(page, "Approve")).to_be_focused()
    follow(button(page, "Approve"))
    expect(page.get_by_text("Your plan is updated")).to_be_visible()
    expect(page.locator(".thinking")).to_have_count(0)
    follow(button(page, "Undo"), "Space")
    expect(page.get_by_text("Your workout is back as it was")).to_be_visible()

    menu, items = page.locator(".menu summary"), page.get_by_role("navigation", name="Account")
    press(menu)
    press(items.get_by_role("link", name="Memory"), "Escape")
    expect(items).to_be_hidden()
    expect(menu).to_be_focused()
    press(menu)
    press(button(page, "Log out"), "Tab")
    expect(items).to_be_hidden()
    press(menu)
    follow(items.get_by_role("link", name="Agent Log"))

    call = page.locator(".entry", has_text=re.compile("MODIFY|REST")).first
    press(call.locator("summary").first)
    expect(call.locator(".facts").first).to_be_visible()
    expect(call.locator("summary").first).to_be_focused()
    press(button(call, "Thumbs up"), "Space")
    expect(button(call, "Thumbs up")).to_have_attribute("aria-pressed", "true")
    expect(button(call, "Thumbs up")).to_be_focused()

    kinds = page.get_by_label("Kind of entry")
    for _ in range(2):
        press(kinds, "ArrowDown")
    second = kinds.locator("option").nth(2).get_attribute("value")
    follow(button(page, "Find"))
    assert f"kind={second}&" in page.url


def test_rejecting_checking_in_a_charts_table_and_chat(page, outside):
    follow(button(page, "Reject"))
    expect(link(page, "Say why")).to_be_visible()
    follow(button(page, "Allow wellness data"))
    press(page.get_by_role("group", name="Soreness").get_by_label("1"), "ArrowRight")
    follow(button(page, "Check in"))
    expect(page.locator("#check-in")).to_contain_text("soreness 2 of 5")

    follow(link(page, "See the figures"))
    press(page.get_by_text("The last two weeks"))
    expect(page.get_by_role("cell", name="160").first).to_be_visible()

    follow(link(page, "Chat"))
    follow(link(page, "Decide under Privacy"))
    follow(button(page, "Allow: Language model"))
    follow(link(page, "Chat"))
    outside.add(FakeModel()).will("Take it easy.")
    message = page.get_by_label("Your message")
    tab_to(message)
    page.keyboard.type("How am I doing?")
    follow(message)
    expect(page.locator(".turn")).to_contain_text("Take it easy.")
    expect(message).to_be_focused()
