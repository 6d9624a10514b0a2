"""What people do on any page, and what every page owes them."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.e2e.site import midday_zone
from tests.rider import PASSWORD

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 900}
# Lesser rules are not run, and the report is sifted in the browser, since both take long.
FAULTS = """async () => {
  const lesser = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const options = { rules, reporter: "no-passes", preload: false, selectors: false };
  const { violations } = await axe.run(options);
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  return document.documentElement.scrollWidth > innerWidth ? [...faults, "too wide"] : faults;
}"""
expect.set_options(timeout=30_000)


def faults_of(page):
    """Serious and critical violations of accessibility, and scrolling sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(FAULTS)


def is_sound(page):
    assert faults_of(page) == []
    return True


def open_from_menu(page, name):
    page.locator(".menu summary").click()
    page.get_by_role("navigation", name="Account").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def make_account(page, link, name):
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()


def join_with_wellness(site, page):
    page.goto(site.up())
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Email").fill("ada@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_label("Time zone").select_option(midday_zone())
    page.get_by_label("1 to 4 years").check()
    page.get_by_label("Hours a week").fill("6")
    page.get_by_label("FTP").fill("250")
    page.get_by_label("Store and use my wellness data").check()
    page.get_by_role("button", name="Get my first call").click()
    expect(page.locator(".verdict")).to_be_visible()


def sign_up(page, site, zone):
    make_account(page, site.up(), "ada")
    answer_the_welcome(page, zone)


def answer_the_welcome(page, zone):
    page.get_by_label("Time zone").select_option(zone)
    page.get_by_label("1 to 4 years").check()
    page.get_by_label("Hours a week").fill("6")
    page.get_by_label("FTP").fill("250")
    page.get_by_role("button", name="Get my first call").click()


def join(page, site, zone):
    sign_up(page, site, zone)
    expect(page.locator(".verdict")).to_have_text("GO")
    expect(page.locator(".thinking")).to_have_count(0)
