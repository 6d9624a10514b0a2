"""Conflicts, with a calendar's address alone and beside Google."""

from athletes import connections
from tests.agents.services.calendar.days import busy, meeting, poll
from tests.agents.services.google.days import at, event_of, planned, slot_of
from tests.fakes.calendars import GOOGLE, ICLOUD, OUTLOOK, event
from tests.fakes.server import Response
from web.pages.feed import ical


def test_in_auto_a_meeting_booked_later_moves_the_workout_and_undo_stands(rider, calendars):
    rider.use_mode("auto")
    calendars.connect(rider)
    workout = planned(rider)
    calendars.published[ICLOUD].append(meeting(rider))
    poll(rider)
    assert slot_of(workout) == "03 18:45"

    rider.answer(rider.athlete.changes.get(), "undo")
    poll(rider)
    assert (slot_of(workout), rider.athlete.changes.count()) == ("03 18:00", 2)


def test_a_workout_planned_onto_a_meeting_gets_one_proposal_while_the_meeting_lasts(
    rider, calendars, mailoutbox
):
    calendars.connect(rider, meeting(rider))
    planned(rider)
    change = rider.athlete.changes.get()
    poll(rider)
    assert change.description == "VO2max · 75 min at 18:00 → 18:45"
    assert ["Reschedule" in mail.body for mail in mailoutbox] == [True]

    calendars.published[ICLOUD].clear()
    poll(rider)
    assert rider.athlete.changes.get().state == "superseded"


def test_a_slot_is_free_in_both_and_the_google_event_follows(rider, calendars, google):
    rider.use_mode("auto")
    google.add("Dinner", at(rider, "19:15"), 105)
    workout = planned(rider)
    calendars.connect(rider, meeting(rider))
    poll(rider)
    assert busy(rider) == ["03 17:30–03 18:30", "03 19:15–03 21:00"]
    assert (slot_of(workout), rider.athlete.changes.count()) == ("03 16:00", 1)
    assert google.shows(event_of(workout))[1] == "2026-03-03 16:00"


def test_while_an_address_cannot_be_read_a_google_meeting_only_proposes(rider, calendars, google):
    rider.use_mode("auto")
    calendars.connect(rider)
    workout = planned(rider)
    calendars.fail(Response(status=503), times=99)
    poll(rider)
    google.add("Meeting", at(rider, "17:30"), 60)
    poll(rider)
    assert (slot_of(workout), rider.athlete.changes.get().state) == ("03 18:00", "pending")


def test_while_google_cannot_be_read_a_meeting_elsewhere_only_proposes(rider, calendars, google):
    rider.use_mode("auto")
    workout = planned(rider)
    google.fail(Response(status=503), times=99)
    poll(rider)
    calendars.connect(rider, meeting(rider))
    assert (slot_of(workout), rider.athlete.changes.get().state) == ("03 18:00", "pending")


def test_leaving_one_service_keeps_what_the_other_gave(rider, calendars, google):
    google.add("Meeting", at(rider, "17:30"), 60)
    planned(rider)
    calendars.connect(rider, meeting(rider, offset=1))
    planned(rider, offset=1)
    connections.disconnect(rider.athlete, "calendar", rider.origin, delete_data=True)
    rider.work()
    assert busy(rider) == ["03 17:30–03 18:30"]
    assert [entry.is_intact for entry in rider.log("proposed_adaptation")] == [True, False]

    calendars.connect(rider, meeting(rider, "12:00"))
    connections.disconnect(rider.athlete, "google", rider.origin, delete_data=True)
    rider.work()
    assert busy(rider) == ["03 12:00–03 13:00"]


def test_the_athletes_own_workouts_coming_back_block_nothing(rider, calendars, google):
    workout = planned(rider)
    feed = ical.calendar_of(rider.athlete, rider.day()).decode().replace("\r\n ", "").split("\r\n")
    copy = feed[feed.index("BEGIN:VEVENT") : feed.index("END:VEVENT") + 1]
    without_link = [line for line in copy if not line.startswith("URL")]
    renamed = ["UID:their-own" if line.startswith("UID") else line for line in copy]
    notes = google.events[event_of(workout)]["description"].replace("\n", "\\n")
    written = event("DTSTART:20260303T170000Z | DURATION:PT75M", f"DESCRIPTION:{notes}")

    assert calendars.connect(rider, without_link, renamed, address=OUTLOOK) == 0
    assert calendars.connect(rider, written, address=GOOGLE) == 0
    assert not rider.athlete.changes.exists()
    assert calendars.connect(rider, [line for line in renamed if not line.startswith("URL")]) == 1
