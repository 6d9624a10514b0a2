"""The debrief, chat and the backtest in real Chromium, against the real server and its threads."""

import datetime as dt
import re
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests import fit_writer
from tests.e2e.browsing import PHONE, is_sound, join, open_from_menu
from tests.e2e.site import midday_zone
from tests.fakes.model import FakeModel, call
from tests.rider import csv, steady_nights


def upload(page, name, data):
    open_from_menu(page, "Import files")
    page.locator("[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})
    page.get_by_role("button", name="Import").click()
    if name == "plan.csv":
        page.get_by_role("button", name="Import this plan").click()
    expect(page.get_by_role("heading", name="Import report")).to_be_visible()


def test_a_ride_is_debriefed_and_chat_moves_a_workout(site, outside, chromium):
    def shorten(messages):
        workout = re.search(r"workout_id (\d+)", messages[0]["content"])[1]
        return [call("rescale_workout", workout_id=workout, minutes=45)]

    zone, model = midday_zone(), outside.add(FakeModel())
    now = dt.datetime.now(ZoneInfo(zone))
    site.env |= {"SOIGNEUR_MODEL": "small", "OPENAI_BASE_URL": f"{outside.url}/model.test/v1"}
    page, errors = chromium.new_context(viewport=PHONE).new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    join(page, site, zone)
    page.get_by_role("link", name="Chat").click()
    page.get_by_role("link", name="Decide under Privacy").click()
    page.get_by_role("button", name="Allow: Language model").click()
    page.get_by_role("button", name="Allow: Wellness data").click()

    model.will("What a ride. Your best 20 min was 280 W.")
    watts = [140] * 600 + [280] * 1200 + [140] * 600
    upload(page, "ride.fit", fit_writer.ride(now.replace(hour=8), seconds=2400, power=watts))
    tomorrow = now.date() + dt.timedelta(1)
    upload(page, "plan.csv", csv([{"date": tomorrow, "workout": "endurance", "minutes": 90}]))
    page.get_by_role("link", name="Today", exact=True).click()
    expect(page.locator("#debrief")).to_contain_text("Your best 20 min was 280 W")
    assert is_sound(page)
    expect(page.locator("#waiting")).to_contain_text("threshold heart rate")
    approve = page.locator("#waiting").get_by_role("button", name="Approve")
    approve.first.click()
    expect(approve).to_have_count(1)
    approve.click()
    expect(page.locator("#waiting")).to_have_count(0)

    page.get_by_role("link", name="Chat").click()
    model.will(shorten, "Tomorrow is now Endurance for 45 min.")
    page.get_by_label("Your message").fill("I only have 45 minutes tomorrow")
    page.keyboard.press("Enter")
    expect(page.locator(".turn")).to_contain_text("Tomorrow is now Endurance for 45 min.")
    assert is_sound(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".turn")).to_contain_text("Undone")
    page.get_by_role("link", name="What Soigneur remembers").click()
    expect(page.locator("main")).to_contain_text("Your estimated FTP was 266 W")
    assert is_sound(page)

    nights = steady_nights(now.date(), 200)
    for night in nights[40::20]:
        night |= {"hrv": 47, "resting_hr": 55}
    upload(page, "wellness.csv", csv(nights))
    page.get_by_role("link", name="See what it would have said").click()
    expect(page.locator(".lead")).to_contain_text("eased 8 of 201 days")
    assert is_sound(page)
    open_from_menu(page, "Settings")
    assert is_sound(page)
    page.get_by_role("link", name="Sensitivity").click()
    slider = page.get_by_label("HRV and resting heart rate")
    page.get_by_text("Bold", exact=True).click()
    expect(slider).to_have_value("1.8")
    # One drag, there and back, and the effect follows before it is let go.
    slider.hover()
    track = slider.bounding_box()
    page.mouse.down()
    for share, figure, eased in ((1, "2.50", 0), (0, "1", 8)):
        page.mouse.move(track["x"] + share * track["width"], track["y"] + 5, steps=9)
        expect(page.locator("output").first).to_have_text(figure)
        expect(page.locator(".lead strong")).to_have_text(f"{eased} days")
        expect(page.locator(".heat-map .MODIFY")).to_have_count(eased)
    page.mouse.up()
    slider.press("End")
    expect(page.locator(".lead")).to_contain_text("eased 0 days instead of 8")
    expect(slider).to_be_focused()
    assert is_sound(page)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".lead")).to_contain_text("Your settings would have eased 0 days")
    assert errors == []
