"""From a ring to the calendar and back, in real Chromium against the real server."""

import datetime as dt
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.e2e.browsing import PHONE, is_sound, open_from_menu, sign_up
from tests.fakes.google import FakeGoogle
from tests.fakes.oura import FakeOura
from tests.programs import wait_for
from tests.rider import steady_nights


def dawn_zone():
    """Where it is between 06:00 and 07:00."""
    return f"Etc/GMT{(dt.datetime.now(dt.UTC).hour - 6 + 12) % 24 - 12:+d}"


def join(page, site, zone):
    sign_up(page, site, zone)
    open_from_menu(page, "Settings")
    page.get_by_label("Morning call").fill("06:00")
    page.get_by_role("button", name="Save settings").click()
    open_from_menu(page, "Privacy")
    page.get_by_role("button", name="Allow: Wellness data").click()


def connect(page, service, *boxes):
    open_from_menu(page, "Connections")
    page.get_by_role("link", name=service, exact=True).click()
    for box in boxes:
        page.get_by_label(box).check()
    assert is_sound(page)
    page.get_by_role("button", name=f"Connect {service}").click()
    page.get_by_role("link", name="Allow").click()
    expect(page.locator("#status")).to_contain_text("Last synced")


def test_a_bad_night_changes_the_calendar_and_undo_puts_it_back(site, outside, chromium):
    zone = dawn_zone()
    eight = dt.datetime.now(ZoneInfo(zone)).replace(hour=8, minute=0, second=0, microsecond=0)
    today = eight.date()
    oura, google = outside.add(FakeOura()), outside.add(FakeGoogle(zone))
    for night in steady_nights(today):
        oura.night(night.pop("date"), **night)
    oura.night(today, readiness=58)
    gym, meeting = google.add("Gym", eight), google.add("Meeting", eight.replace(hour=10))
    untouched = google.events[meeting]

    def gym_becomes(title, minutes):
        wait_for(lambda: google.shows(gym) == (title, f"{today} 08:00", minutes))

    site.env |= outside.env
    page, errors = chromium.new_context(viewport=PHONE).new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    join(page, site, zone)
    page.get_by_role("link", name="Today").click()
    page.get_by_role("link", name="Add a workout").click()
    page.get_by_label("Workout", exact=True).select_option("strength")
    page.get_by_label("Minutes").fill("60")
    page.get_by_label("Name").fill("Heavy squats")
    page.locator("[name=time]").fill("08:00")
    page.get_by_role("button", name="Save").click()

    connect(page, "Google Calendar", "Let Soigneur write workouts")
    wait_for(lambda: "Heavy squats" in google.shows(gym)[0])
    as_planned = google.events[gym]
    connect(page, "Oura")
    open_from_menu(page, "Connections")
    assert is_sound(page)

    page.get_by_role("link", name="Today").click()
    expect(page.locator(".verdict")).to_have_text("MODIFY")
    expect(page.locator(".tipped")).to_contain_text("58")
    expect(page.locator(".proposal")).to_contain_text("Mobility · 30 min")
    assert google.events[gym] == as_planned

    page.get_by_role("button", name="Approve").click()
    gym_becomes("Gym: Mobility · 30 min", 30)
    page.get_by_role("button", name="Undo").click()
    gym_becomes(as_planned["summary"], 60)
    assert google.events[gym]["description"] == as_planned["description"]
    assert google.live() == [google.events[gym], untouched]
    assert {write.method for write in google.writes()} == {"PATCH"}

    story = [
        "Connected Google Calendar",
        "Took your block",
        "Connected Oura",
        "Fetched wellness data for 31 days",
        "MODIFY. Wearable score 58 (usually 80)",
        "Strength · 60 min → Mobility · 30 min",
        "Approved",
        "to “Gym: Mobility · 30 min”",
        "Undone",
        "Changed “Gym: Mobility · 30 min”",
    ]
    wait_for(lambda: story[-1] in site.manage("show", "ada", "log").stdout)
    open_from_menu(page, "Agent Log")
    # A search folds nothing away, so it has them in order.
    page.get_by_label("Search the log").fill("e")
    page.get_by_role("button", name="Find").click()
    expect(page.locator(".entry summary")).to_contain_text(story[::-1])
    site.manage("verify_log", "ada")
    assert errors == []
    assert "Traceback" not in site.console()
