"""The charts, in real Chromium against the real server."""

import datetime as dt
import re

from playwright.sync_api import expect

from tests import fit_writer
from tests.e2e.browsing import DESKTOP, PHONE, is_sound, join_with_wellness
from tests.programs import wait_for
from tests.rider import csv, steady_nights

INKED_CHARTS = """() => [...document.querySelectorAll("canvas")].filter((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, n) => n % 4 === 0 && Math.abs(red - data[n + 1]) > 30);
}).length"""


def test_every_chart_draws_and_cursors_move_together(site, chromium, tmp_path):
    page, errors = chromium.new_context(viewport=PHONE).new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    join_with_wellness(site, page)
    start = dt.datetime.now(dt.UTC) - dt.timedelta(3)
    (ride := tmp_path / "ride.fit").write_bytes(fit_writer.ride(start))
    (nights := tmp_path / "nights.csv").write_bytes(csv(steady_nights(start.date())))
    site.manage("import_files", "ada", ride, nights)

    page.get_by_role("link", name="Fitness", exact=True).click()
    wait_for(lambda: page.evaluate(INKED_CHARTS) == 7)
    assert is_sound(page)

    page.locator("#power-curve").get_by_role("link", name="Ability").click()
    page.get_by_label("Against", exact=True).select_option("before")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_text("The period before: no efforts")).to_be_visible()
    page.locator("#curve .u-over").hover()
    expect(page.locator("#curve .readout")).to_contain_text("W against none")
    assert is_sound(page)

    page.emulate_media(color_scheme="dark")
    page.get_by_role("link", name="Activities").click()
    page.get_by_role("link", name="Cycling").click()
    wait_for(lambda: page.evaluate(INKED_CHARTS) == 3)
    heart_rate = page.locator("[data-series=heart_rate] .readout")
    page.locator("[data-series=power] .u-over").hover()
    expect(heart_rate).to_contain_text("140 bpm at ")
    page.mouse.move(0, 0)
    expect(heart_rate).to_contain_text("Average 140 bpm")
    assert is_sound(page)
    assert errors == []


def test_an_activity_is_trimmed_on_its_chart_and_the_trim_undone(site, chromium, tmp_path):
    page, errors = chromium.new_context(viewport=DESKTOP).new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    join_with_wellness(site, page)
    start = dt.datetime.now(dt.UTC) - dt.timedelta(3)
    (ride := tmp_path / "ride.fit").write_bytes(fit_writer.ride(start, power=250))
    site.manage("import_files", "ada", ride)
    page.get_by_role("link", name="Activities").click()
    page.get_by_role("link", name="Cycling").click()

    chart = page.locator("[data-series=power] .u-over")
    box = chart.bounding_box()
    chart.hover(position={"x": box["width"] / 4, "y": 20})
    page.mouse.down()
    chart.hover(position={"x": box["width"] * 3 / 4, "y": 20})
    page.mouse.up()
    expect(page.locator("output").first).to_have_text(re.compile(r"^1[45]:\d\d"))
    page.get_by_label("Ends at").fill("1800")
    assert is_sound(page)
    page.get_by_role("button", name="Keep this part").click()
    load = page.locator(".figures dd").first
    expect(load).to_have_text("25")

    page.get_by_role("button", name="Undo the trim").click()
    expect(load).to_have_text("100")
    assert errors == []
