"""What people do on any page, and what every page owes them."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.rider import PASSWORD

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 900}
# Sifted in the browser, since handing over axe's whole report is slow.
FAULTS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const faults = serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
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
