"""From the page's button to a notification, in Chromium and through the real service worker."""

import json

from playwright.sync_api import expect

from tests.e2e.browsing import PHONE, is_sound
from tests.e2e.site import midday_zone
from tests.fakes.push import FakePush
from tests.programs import wait_for
from tests.rider import PASSWORD

# Chromium would ask Google for a subscription, so the fake's stands in for that one call.
SUBSCRIBE = """PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    const { endpoint, ...keys } = await subscribeToFake(applicationServerKey);
    return { toJSON: () => ({ endpoint, keys }) };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, actions }) => [title, ...actions.map((action) => action.title)])"""


def test_the_site_installs_and_shows_a_push(site, chromium, outside):
    push_service = outside.add(FakePush())
    site.env |= outside.env
    context = chromium.new_context(viewport=PHONE, permissions=["notifications"])
    context.expose_function("subscribeToFake", lambda key: push_service.subscribe(key).subscription)
    context.add_init_script(SUBSCRIBE)
    page = context.new_page()
    page.goto(site.up())
    origin = page.evaluate("location.origin")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_label("Time zone").select_option(midday_zone())
    page.get_by_label("1 to 4 years").check()
    page.get_by_label("Hours a week").fill("6")
    page.get_by_role("button", name="Get my first call").click()

    page.wait_for_url(f"{origin}/")
    page.goto(f"{origin}/settings/messages/")
    devtools, workers = context.new_cdp_session(page), []
    assert devtools.send("Page.getAppManifest")["errors"] == []
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}

    page.get_by_role("button", name="Turn on for this device").click()
    expect(page.get_by_text("Push is on for Chrome")).to_be_visible()
    page.get_by_role("button", name="Send a test by push").click()
    expect(page.get_by_text("A test was sent by push")).to_be_visible()
    assert is_sound(page)

    (phone,) = push_service.browsers.values()
    buttons = [{"label": label, "url": label} for label in ("Approve", "Reschedule", "Reject")]
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: page.title() and workers)
    data = json.dumps(phone.inbox[0] | {"buttons": buttons})
    devtools.send(
        "ServiceWorker.deliverPushMessage",
        {"origin": origin, "registrationId": workers[0]["registrationId"], "data": data},
    )
    shown = wait_for(lambda: page.evaluate(SHOWN))
    assert shown == [["This is a test from Soigneur", "Approve", "Reject"]]
