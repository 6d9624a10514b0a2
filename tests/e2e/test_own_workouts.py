"""From pasted text to a marked ride, in real Chromium against the real server."""

import datetime as dt
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests import fit_writer
from tests.e2e.browsing import PHONE, is_sound, join, open_from_menu
from tests.e2e.site import midday_zone
from training.metrics.thresholds import Thresholds
from training.readers.workouts import read_workout

PASTED = "Hill repeats\n\nWarmup\n- 10m 60%\n\n4x\n- 3m 115%\n- 3m 50%\n\nCooldown\n- 6m 50%"


def put_on(page, day):
    open_from_menu(page, "Workout library")
    page.get_by_role("link", name="Hill repeats").click()
    page.get_by_label("Day", exact=True).fill(day.isoformat())
    assert is_sound(page)
    page.get_by_role("button", name="Put it on that day").click()
    expect(page.locator(".showcase")).to_contain_text(f"{day:%A} {day.day} {day:%B}")


def test_a_pasted_workout_reaches_a_head_unit_and_each_interval_is_marked(site, chromium):
    zone = midday_zone()
    morning = dt.datetime.now(ZoneInfo(zone)).replace(hour=8, minute=0, second=0, microsecond=0)
    today = morning.date()
    page, errors = chromium.new_context(viewport=PHONE).new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    join(page, site, zone)

    open_from_menu(page, "Workout library")
    page.get_by_role("link", name="Write a workout").click()
    steps, preview = page.get_by_label("Steps", exact=True), page.locator("#preview")
    steps.fill(PASTED.replace("3m 115%", "115%"))
    expect(preview).to_contain_text("Line 7")
    steps.fill(PASTED)
    expect(preview).to_contain_text("VO2max · 40 min")
    expect(preview.locator("svg")).to_be_visible()
    assert is_sound(page)
    page.get_by_role("button", name="Save in your library").click()

    put_on(page, thursday := today + dt.timedelta((3 - today.weekday()) % 7))
    with page.expect_download() as download:
        page.get_by_role("link", name="Head unit").click()
    assert download.value.suggested_filename == f"{thursday}-hill-repeats.fit"
    file = read_workout("fit", download.value.path().read_bytes(), "a.fit", Thresholds(ftp=250))

    # The server's clock is the real one, and no ride can be in the future.
    if thursday != today:
        page.get_by_label("Move to").fill(today.isoformat())
        page.get_by_role("button", name="Move", exact=True).click()
    held = file.written[0].session.steps
    watts = [round(250 * step.middle) for step in held for _ in range(step.seconds)]
    watts[28 * 60 : 31 * 60] = [255] * 180
    ride = fit_writer.ride(morning, seconds=len(watts), power=watts)
    open_from_menu(page, "Import files")
    page.locator("#files").set_input_files({"name": "ride.fit", "mimeType": "", "buffer": ride})
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="See today’s call").click()

    marks = page.get_by_role("list", name="Each interval").get_by_role("listitem")
    expect(marks).to_have_text(["115% hit"] * 3 + ["102% missed"])
    assert is_sound(page)
    site.manage("verify_log", "ada")
    assert errors == []
    assert "Traceback" not in site.console()
