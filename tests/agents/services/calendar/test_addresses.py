"""Adding, reading, losing and removing addresses."""

import logging
import zipfile

import pytest
from django.db import connection as database
from django.urls import reverse

from agents.services.calendar import addresses
from agents.services.catalogue import INTEGRATIONS
from athletes import connections
from athletes.clients.errors import ServiceError
from athletes.transactions import Refused
from tests.agents.services.browsing import page_of, press
from tests.agents.services.calendar.days import busy, meeting, poll
from tests.fakes.calendars import ICLOUD, NEXTCLOUD, OUTLOOK, TITLE, ics
from tests.fakes.server import HANG, MALFORMED, Response
from tests.rider import Rider


def remove(client, number):
    return client.post(reverse("remove_calendar"), {"number": number}, follow=True).text


def test_the_commands_add_a_calendar_and_show_its_busy_times(rider, calendars, command):
    calendars.published[ICLOUD] = [meeting(rider), meeting(rider, offset=14)]
    for _ in range(2):
        assert command("add_calendar", "ada", ICLOUD, "--json").json == {"events": 1}
    assert command("show", "ada", "busy", "--json").json == [
        {"start": "2026-03-03T17:30:00+01:00", "end": "2026-03-03T18:30:00+01:00"}
    ]
    assert len(rider.log("connection")) == 1
    rider.wait(days=1)
    assert busy(rider) == ["17 17:30–17 18:30"]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (OUTLOOK, "No calendar is shared"),
        (NEXTCLOUD.removesuffix("?export"), "not an iCalendar file"),
        ("my calendar", "not a web address"),
        ("file:///unguessable.ics", "not a web address"),
        ("webcal://localhost:1/unguessable.ics", "CALENDAR_HOSTS"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(rider, owner, calendars, command, address, cause):
    calendars.published[NEXTCLOUD] = []
    ran, page = (
        command("add_calendar", "ada", address),
        press(owner, "connect", "calendar", key=address),
    )
    assert ran.code == 1 and cause in ran.err and cause in page
    assert "unguessable" not in ran.err + page and not rider.athlete.connections.exists()


def test_several_are_added_and_removed_one_by_one(rider, owner, calendars, client, clock):
    calendars.published = {
        ICLOUD: [meeting(rider)],
        OUTLOOK: [meeting(rider), meeting(rider, "20:00")],
    }
    press(owner, "connect", "calendar", key=ICLOUD, adopt="Gym")
    page = press(owner, "connect", "calendar", key=f" {OUTLOOK}\n", again="")
    assert "p42-caldav.icloud.com" in page and "outlook.office365.com" in page
    assert busy(rider) == ["03 17:30–03 18:30", "03 20:00–03 21:00"]

    remove(owner, 2), remove(owner, 2), remove(owner, "x")
    poll(rider)
    assert busy(rider) == ["03 17:30–03 18:30"]
    client.force_login(Rider("bo", clock).athlete)
    remove(client, 1)
    assert busy(rider)

    client.force_login(rider.athlete)
    remove(client, 1)
    rider.work()
    assert not (busy(rider) or rider.athlete.connections.exists())
    assert "until you stop sharing" in rider.log("connection")[-1].text()


def test_there_is_a_limit_to_how_many(rider, calendars, monkeypatch):
    monkeypatch.setattr(addresses, "MOST", 1)
    calendars.connect(rider)
    with pytest.raises(Refused, match="Remove one first"):
        calendars.connect(rider, address=OUTLOOK)
    assert len(calendars.requests) == 1


def test_one_removed_while_it_is_being_read_stays_away(rider, calendars, monkeypatch):
    calendars.connect(rider)
    calendars.connect(rider, address=OUTLOOK)
    rider.work()

    def fetch(address):
        addresses.remove(rider.athlete, 1, rider.origin)
        return ics(meeting(rider, "12:00" if address == OUTLOOK else "20:00"))

    monkeypatch.setattr("agents.services.calendar.client.fetch", fetch)
    poll(rider)
    assert busy(rider) == ["03 12:00–03 13:00"]


@pytest.mark.parametrize(
    "answer",
    [
        *(Response(status=status) for status in (401, 404, 500)),
        *(HANG, MALFORMED, Response(b""), Response(b"BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\n")),
    ],
)
def test_one_that_cannot_be_read_keeps_its_times_and_holds_up_no_other(
    rider, owner, calendars, impatient, answer
):
    calendars.connect(rider, meeting(rider))
    calendars.connect(rider, address=OUTLOOK)
    rider.work()
    calendars.published = {ICLOUD: [], OUTLOOK: [meeting(rider, "12:00")]}
    calendars.fail(answer, on="published")
    poll(rider)
    assert busy(rider) == ["03 12:00–03 13:00", "03 17:30–03 18:30"]
    assert "Calendar 1 could not be read" in page_of(owner, "calendar")
    assert "calendar_unreadable" in rider.gates()

    poll(rider)
    assert busy(rider) == ["03 12:00–03 13:00"]
    assert "Out of sync" not in page_of(owner, "calendar")


def test_the_athlete_hears_once_of_a_lasting_failure(rider, calendars, mailoutbox):
    calendars.connect(rider)
    calendars.published.clear()
    poll(rider)
    assert not mailoutbox
    for hours in (6, 1, 24):
        rider.wait(hours=hours)
    assert sum("still cannot be read" in mail.body for mail in mailoutbox) == 1


def test_a_server_that_asks_for_time_gets_it(rider, calendars):
    calendars.connect(rider)
    calendars.fail(Response(status=429, headers={"Retry-After": "3600"}))
    rider.work()
    poll(rider)
    assert len(calendars.requests) == 2
    rider.wait(hours=1)
    assert (len(calendars.requests), connections.find(rider.athlete, "calendar").problem) == (3, "")


def test_the_check_reads_each_and_changes_nothing(rider, calendars):
    calendars.connect(rider)
    calendars.connect(rider, address=OUTLOOK)
    calendars.published[ICLOUD].append(meeting(rider))
    check, connection = INTEGRATIONS["calendar"].check, connections.find(rider.athlete, "calendar")
    assert (check(connection), busy(rider)) == ("Read 2 calendars, with 1 busy event.", [])
    del calendars.published[OUTLOOK]
    with pytest.raises(ServiceError, match=r"Calendar 2 .* 404"):
        check(connection)


def test_no_title_or_address_is_kept_in_clear_logged_or_exported(
    rider, owner, calendars, command, caplog, tmp_path
):
    caplog.set_level(logging.DEBUG)
    rider.plan("vo2max", 75, 1)
    calendars.connect(rider, meeting(rider, "06:00", 15 * 60, offset=1))
    calendars.published.clear()
    poll(rider)
    assert {"no_free_slot", "calendar_unreadable"} <= set(rider.gates())
    command("export_account", "ada", tmp_path / "ada.zip")
    with zipfile.ZipFile(tmp_path / "ada.zip") as archive:
        exported = {name: archive.read(name) for name in archive.namelist()}
    assert b'"calendar"' in exported["records/busytime.jsonl"]
    with database.cursor() as cursor:
        tables = database.introspection.table_names()
        stored = [cursor.execute(f'SELECT * FROM "{name}"').fetchall() for name in tables]

    connection = connections.find(rider.athlete, "calendar")
    assert "unguessable" in str(connection.secrets)
    everything = str([exported, stored, connection.cursor, caplog.text, page_of(owner, "calendar")])
    assert "unguessable" not in everything and TITLE not in everything
