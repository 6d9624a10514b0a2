"""Radicale serves the calendars, and vdirsyncer subscribes to the plan's feed."""

import datetime as dt
import subprocess

import pytest
import requests
from django.urls import reverse
from icalendar import Calendar

from agents.services.calendar import reading
from athletes.clients.errors import Failed
from tests.agents.services.calendar.days import busy, meeting, poll
from tests.agents.services.google.days import at, planned, slot_of
from tests.fakes.calendars import event, ics, outlook_zone
from tests.programs import find_program, free_port, serving
from web.pages.feed import ical

SUBSCRIPTION = """
[general]
status_path = "{folder}/status"
[pair plan]
a = "feed"
b = "server"
collections = null
[storage feed]
type = "http"
url = "{feed}"
[storage server]
type = "caldav"
url = "{server}"
username = "ada"
password = "hunter2"
"""


@pytest.fixture
def radicale(pytestconfig, tmp_path, settings):
    """The address of an empty calendar, with its password."""
    program, port = find_program(pytestconfig, "radicale"), free_port()
    (tmp_path / "users").write_text("ada:hunter2\n")
    (tmp_path / "radicale").write_text(
        f"[server]\nhosts = 127.0.0.1:{port}\n[storage]\nfilesystem_folder = {tmp_path}/data\n"
        f"[auth]\ntype = htpasswd\nhtpasswd_filename = {tmp_path}/users\n"
        "htpasswd_encryption = plain\ndelay = 0.01\n"
    )
    settings.CALENDAR_HOSTS = [f"127.0.0.1:{port}"]
    with serving([program, "--config", tmp_path / "radicale"], port):
        address = f"http://ada:hunter2@127.0.0.1:{port}/ada/work/"
        requests.request("MKCALENDAR", address, timeout=20).raise_for_status()
        yield address


def put(address, name, *parts):
    requests.put(f"{address}{name}.ics", ics(*parts), timeout=20).raise_for_status()


def test_a_calendar_on_radicale_is_read_and_followed(rider, radicale, command):
    name = "GMT Standard Time"
    zone, rules = f"TZID={name}", outlook_zone(name, "+0000", "+0100")
    series = f"DTSTART;{zone}:20260106T110000 | DURATION:PT1H | RRULE:FREQ=WEEKLY;BYDAY=TU,FR"
    moved = f"RECURRENCE-ID;{zone}:20260306T110000 | DTSTART;{zone}:20260307T090000 | DURATION:PT2H"
    skipped = f"EXDATE;{zone}:20260313T110000"
    put(radicale, "a", rules, event(series, skipped, uid="a"), event(moved, uid="a"))
    put(radicale, "b", event("DTSTART;VALUE=DATE:20260305 | TRANSP:TRANSPARENT"))
    with pytest.raises(Failed, match="does not let this site read"):
        reading.add(rider.athlete, radicale.replace("hunter2", "wrong"), {}, rider.origin)

    added = command("add_calendar", "ada", radicale.replace("http", "webcal"), "--json")
    assert added.json == {"events": 3}
    assert busy(rider) == ["03 12:00–03 13:00", "07 10:00–07 12:00", "10 12:00–10 13:00"]

    rider.use_mode("auto")
    workout = planned(rider)
    put(radicale, "c", meeting(rider))
    requests.delete(f"{radicale}a.ics", timeout=20).raise_for_status()
    poll(rider)
    assert (busy(rider), slot_of(workout)) == (["03 17:30–03 18:30"], "03 18:45")


def test_the_feed_is_copied_to_radicale_and_blocks_nothing_when_read_back(
    committed, rider, owner, radicale, live_server, settings, pytestconfig, tmp_path
):
    program, settings.SOIGNEUR_URL = find_program(pytestconfig, "vdirsyncer"), live_server.url
    owner.post(reverse("manage_feed"), {"enabled": "true"})
    places = {
        "feed": ical.address_of(rider.athlete),
        "server": radicale.replace("ada:hunter2@", ""),
    }
    (tmp_path / "config").write_text(SUBSCRIPTION.format(folder=tmp_path, **places))

    def copied():
        for step in ("discover", "sync"):
            subprocess.run([program, "-c", tmp_path / "config", step], check=True, timeout=120)
        events = Calendar.from_ical(requests.get(radicale, timeout=20).content).walk("VEVENT")
        return {str(each["SUMMARY"]): (each.start, each.end - each.start) for each in events}

    rider.use_mode("auto")
    timed = planned(rider, name="Côte; hard, then easy")
    untimed = planned(rider, "endurance", clock=None, offset=1)
    assert copied() == {
        timed.title: (at(rider, "18:00"), dt.timedelta(minutes=75)),
        untimed.title: (rider.day(1), dt.timedelta(1)),
    }
    assert reading.add(rider.athlete, radicale, {}, rider.origin) == 0

    put(radicale, "meeting", meeting(rider, title="Meeting"))
    poll(rider)
    requests.delete(f"{radicale}meeting.ics", timeout=20).raise_for_status()
    assert copied()[timed.title][0] == at(rider, "18:45")
    poll(rider)
    assert (busy(rider), rider.athlete.changes.count()) == ([], 1)
