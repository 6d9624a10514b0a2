"""Which events are busy, and when."""

import pytest

from agents.services.calendar import reading
from athletes import connections
from athletes.clients.errors import Failed
from tests.agents.services.calendar.days import busy, meeting
from tests.fakes.calendars import GOOGLE, NEXTCLOUD, OUTLOOK, event, ics, outlook_zone
from tests.rider import Rider

PARIS = "TZID=Europe/Paris"
TUESDAYS = f"DTSTART;{PARIS}:20250107T090000 | DTEND;{PARIS}:20250107T100000 | RRULE:FREQ=WEEKLY"


def test_what_is_free_cancelled_declined_leave_or_a_block_is_not_busy(rider, calendars):
    free = [
        "TRANSP:TRANSPARENT",
        "STATUS:CANCELLED",
        "status:cancelled",
        "X-MICROSOFT-CDO-BUSYSTATUS:FREE",
        "X-MICROSOFT-CDO-BUSYSTATUS:WORKINGELSEWHERE",
        f"ATTENDEE;PARTSTAT=DECLINED:mailto:{rider.athlete.email.upper()}",
        "ATTENDEE:mailto:bo@x.org | ATTENDEE;PARTSTAT=DECLINED:mailto:ada@gmail.com",
    ]
    events = calendars.connect(
        rider,
        ["X-WR-CALNAME:ada@gmail.com"],
        *(meeting(rider, f"09:0{n}", 60, line) for n, line in enumerate(free)),
        event("DTSTART;VALUE=DATE:20260305 | X-MICROSOFT-CDO-BUSYSTATUS:OOF"),
        meeting(rider, "07:00", title="Gym!"),
        meeting(rider, "08:00", 0),
        ["BEGIN:VTODO", "UID:chore", "DTSTART:20260303T100000Z", "DURATION:PT1H", "END:VTODO"],
        meeting(rider, "12:00", 30, "STATUS:TENTATIVE"),
        meeting(rider, "13:00", 30, "X-MICROSOFT-CDO-BUSYSTATUS:OOF"),
        meeting(rider, "14:00", 30, "ATTENDEE;PARTSTAT=DECLINED:mailto:bo@x.org", title="Gym"),
        address=GOOGLE,
    )
    assert events == 3
    assert busy(rider) == ["03 12:00–03 12:30", "03 13:00–03 13:30", "03 14:00–03 14:30"]


def test_a_series_follows_its_exceptions_and_its_moved_instances(rider, calendars):
    def instance(day, start, *more):
        lines = f"RECURRENCE-ID;{PARIS}:2026{day}T090000 | DTSTART;{PARIS}:2026{start}00"
        return event(lines, "DURATION:PT1H", *more, uid="series")

    calendars.connect(
        rider,
        event(f"{TUESDAYS};BYDAY=TU,TH,FR | EXDATE;{PARIS}:20260305T090000", uid="series"),
        instance("0306", "0307T1500"),
        instance("0310", "0310T0900", "STATUS:CANCELLED"),
        instance("0312", "0312T0900", "TRANSP:TRANSPARENT"),
        instance("0313", "0213T0900"),
        instance("0421", "0316T1100"),
        address=NEXTCLOUD,
    )
    assert busy(rider) == ["03 09:00–03 10:00", "07 15:00–07 16:00", "16 11:00–16 12:00"]


@pytest.mark.parametrize(
    ("ending", "days"),
    [("UNTIL=20260310", 2), ("UNTIL=20260310T075959Z", 1), ("COUNT=61", 1), ("COUNT=60", 0)],
)
def test_a_series_ends_when_it_says(rider, calendars, ending, days):
    calendars.connect(rider, event(f"{TUESDAYS};{ending}"))
    assert busy(rider) == ["03 09:00–03 10:00", "10 09:00–10 10:00"][:days]


@pytest.mark.parametrize("zone", ["America/New_York", '"Eastern Standard Time"'])
def test_a_series_keeps_its_own_zones_hour_when_the_clocks_change_there(rider, calendars, zone):
    calendars.connect(rider, event(TUESDAYS.replace("Europe/Paris", zone)))
    assert busy(rider) == ["03 15:00–03 16:00", "10 14:00–10 15:00"]


def test_days_and_floating_times_are_by_the_athletes_clock_as_it_changes(rider, calendars):
    rider.go_to("08:00", 22)
    calendars.connect(
        rider,
        event("DTSTART:20260328T090000 | DURATION:PT1H | RRULE:FREQ=DAILY;INTERVAL=2;COUNT=2"),
        event("DTSTART;VALUE=DATE:20260329"),
        event("DTSTART;VALUE=DATE:19900401 | DTEND;VALUE=DATE:19900401 | RRULE:FREQ=YEARLY"),
        event("DTSTART;VALUE=DATE:20260101 | DTEND;VALUE=DATE:20260326"),
        event("DTSTART;VALUE=DATE:20260407 | DTEND;VALUE=DATE:99991231"),
    )
    assert busy(rider) == [
        *("25 00:00–26 00:00", "28 09:00–28 10:00", "29 00:00–30 00:00"),
        *("30 09:00–30 10:00", "01 00:00–02 00:00", "07 00:00–08 00:00"),
    ]


def test_one_athletes_own_zone_is_not_anothers(rider, calendars, clock):
    name, other = "Customized Time Zone", Rider("bo", clock)
    daily = event(f"DTSTART;TZID={name}:20160105T090000 | DURATION:PT1H | RRULE:FREQ=DAILY")
    calendars.connect(rider, outlook_zone(name, "+0100", "+0200"), daily, address=OUTLOOK)
    calendars.connect(other, outlook_zone(name, "+0000", "+0100"), daily, address=OUTLOOK)
    assert (busy(rider)[0], busy(other)[0]) == ("03 09:00–03 10:00", "03 10:00–03 11:00")


def test_a_broken_event_is_left_out_and_the_page_says_so(rider, calendars):
    broken = [event("DTSTART:soon"), event(), meeting(rider, "09:00", 60, "RRULE:FREQ=OFTEN")]
    twins = [meeting(rider, clock, uid="reused") for clock in ("12:00", "14:00")]
    calendars.connect(rider, *broken, *twins)
    assert busy(rider) == ["03 12:00–03 13:00", "03 14:00–03 15:00"]
    assert "left out" in connections.find(rider.athlete, "calendar").problem


def test_an_untidy_file_is_read(rider, calendars):
    untidy = ics(meeting(rider, title="Caf#")).replace(b"#", b"\xe9").replace(b"\r\n", b"\n")
    calendars.published[OUTLOOK] = b"\xef\xbb\xbf" + untidy + ics(meeting(rider, "20:00")) + b"\n"
    assert reading.add(rider.athlete, OUTLOOK, {}, rider.origin) == 2


def test_years_of_past_events_do_not_count_against_it(rider, calendars):
    past = [event("DTSTART:20200101T090000Z | DTEND:20200101T100000Z") for _ in range(20_000)]
    assert calendars.connect(rider, *past, meeting(rider)) == 1


@pytest.mark.parametrize(
    "parts",
    [
        [event("DTSTART:19700101T000000Z | DURATION:PT1S | RRULE:FREQ=SECONDLY")],
        [event("DTSTART:20260303T000000Z | DURATION:PT1M | RRULE:FREQ=MINUTELY")],
        # It never yields a date, so no count of them would stop it.
        [event("DTSTART:20260303T000000Z | DURATION:PT1M | RRULE:FREQ=SECONDLY;BYSETPOS=2")],
        [
            [line.replace("YEARLY", "SECONDLY") for line in outlook_zone("Odd", "+0100", "+0200")],
            event("DTSTART;TZID=Odd:20260303T090000 | DURATION:PT1H"),
        ],
    ],
)
def test_a_runaway_recurrence_is_refused(rider, calendars, parts):
    with pytest.raises(Failed, match="repeats too often"):
        calendars.connect(rider, *parts)
    assert not rider.athlete.connections.exists()
