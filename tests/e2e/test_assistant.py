"""The MCP SDK's own client against the real server, with the athlete in real Chromium."""

import asyncio
import datetime as dt
import re
from concurrent.futures import ThreadPoolExecutor
from zoneinfo import ZoneInfo

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from playwright.sync_api import expect

from tests.e2e.browsing import PHONE, is_sound, join
from tests.e2e.site import midday_zone
from tests.rider import csv

# Found by asking the server, and the handshake that older clients begin with.
PROTOCOLS = ("auto", "legacy")


def converse(address, token, mode, talk):
    async def connect():
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60) as http,
            Client(streamable_http_client(address, http_client=http), mode=mode) as client,
        ):
            return await talk(client)

    # Playwright has this thread's event loop.
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, connect()).result()


async def shorten_tomorrow(client):
    assert "read_today" in client.instructions
    assert "rescale_workout" in [tool.name for tool in (await client.list_tools()).tools]
    today = (await client.call_tool("read_today")).content[0].text
    wanted = {"workout_id": int(re.search(r"workout_id (\d+)", today)[1]), "minutes": 45}
    twice = await asyncio.gather(*(client.call_tool("rescale_workout", wanted) for _ in range(2)))
    assert all("waits for the athlete’s approval" in each.content[0].text for each in twice)
    return client.protocol_version


async def read_today(client):
    return await client.call_tool("read_today")


def test_an_assistant_proposes_and_the_athlete_approves(site, chromium):
    zone, page = midday_zone(), chromium.new_context(viewport=PHONE).new_page()
    join(page, site, zone)
    home = page.url
    tomorrow = dt.datetime.now(ZoneInfo(zone)).date() + dt.timedelta(1)
    plan = site.folder / "plan.csv"
    plan.write_bytes(csv([{"date": tomorrow, "workout": "endurance", "minutes": 90}]))
    site.manage("import_files", "ada", plan)
    page.goto(f"{home}settings/api/")
    page.get_by_role("button", name="Connect an assistant").click()
    token = page.get_by_label("Copy your new token").input_value()
    address = page.get_by_label("And the address").input_value()
    assert is_sound(page)
    assert converse(address, token, "auto", read_today).is_error

    page.get_by_role("link", name="allow a language model").click()
    page.get_by_role("button", name="Allow: Language model").click()
    expect(page.locator("main")).to_contain_text("Consent given")
    assert len({converse(address, token, mode, shorten_tomorrow) for mode in PROTOCOLS}) == 2
    assert "90 min" in converse(address, token, "auto", read_today).content[0].text

    page.goto(home)
    expect(page.locator("#waiting")).to_contain_text("45 min")
    page.locator("#waiting").get_by_role("button", name="Approve").click()
    expect(page.locator("#waiting")).to_have_count(0)
    assert "45 min" in converse(address, token, "auto", read_today).content[0].text
    assert "Traceback" not in site.console()
