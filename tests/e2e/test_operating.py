import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from athletes.clients import breaker, quotas
from athletes.models import Athlete
from tests.rider import PASSWORD
from tests.web.operator.trouble import break_a_morning, chat


@pytest.fixture
def troubled(committed, live_server, rider, model, monkeypatch):
    Athlete.objects.update(is_staff=True)
    model.will("Nothing is planned.")
    chat(rider)
    break_a_morning(rider, monkeypatch)
    for _ in range(breaker.FAILURES_TO_OPEN):
        breaker.note_failure("oura", "Oura")
    quotas.note("intervals", 0.86)
    return f"http://127.0.0.1:{live_server.thread.port}"


def test_an_operator_retries_a_job_and_moves_a_switch_on_a_phone(troubled, chromium):
    page = chromium.new_page(viewport={"width": 390, "height": 800})
    page.goto(f"{troubled}/operator/")
    page.locator("[name=login]").fill("ada")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")

    def open_page(link):
        page.get_by_role("link", name=link).first.click()
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") == 390

    open_page("1 job gave up")
    page.locator("[name=_selected_action]").check()
    page.locator("button[name=index]").click()
    expect(page.get_by_role("status")).to_have_text("1 job will be tried again.")

    for link in ("Runs", "Chat", "Services", "Incidents", "Switches"):
        open_page(link)
    page.get_by_role("group", name="Advice only").get_by_role("button", name="On").click()
    expect(page.get_by_role("status")).to_have_text("Advice only, for everyone: on.")
    assert not Axe().run(page).response["violations"]
    page.goto(troubled)
    expect(page.get_by_text("advice only for now")).to_be_visible()
