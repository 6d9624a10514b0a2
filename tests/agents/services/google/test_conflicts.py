"""Busy time, and what each mode does about it."""

import pytest

from agents.services.google.sign_in import BUSY_TIMES, EVENTS
from tests.agents.planning.scenes import on, with_season
from tests.agents.services.google.days import at, event_of, planned, poll, said, slot_of
from tests.rider import now_is


def book(rider, google, clock="17:30", minutes=60, **fields):
    meeting = google.add("Secret merger talks", at(rider, clock), minutes, **fields)
    poll(rider)
    return meeting


def test_in_auto_a_meeting_booked_later_moves_the_workout_and_undo_moves_it_back(rider, google):
    rider.use_mode("auto")
    workout = planned(rider)
    meeting = book(rider, google)
    assert (slot_of(workout), google.shows(event_of(workout))[1]) == (
        "03 18:45",
        "2026-03-03 18:45",
    )
    assert google.shows(meeting) == ("Secret merger talks", "2026-03-03 17:30", 60)
    assert not any("merger" in entry.text() for entry in rider.log())

    rider.answer(rider.athlete.changes.get(), "undo")
    poll(rider)
    assert (slot_of(workout), google.shows(event_of(workout))[1]) == (
        "03 18:00",
        "2026-03-03 18:00",
    )
    assert rider.athlete.changes.count() == 2


def test_in_preview_the_move_waits_and_is_proposed_once(rider, google, mailoutbox):
    workout = planned(rider)
    book(rider, google)
    poll(rider)
    change = rider.athlete.changes.get()
    assert change.description == "VO2max · 75 min at 18:00 → 18:45"
    assert (slot_of(workout), len(mailoutbox)) == ("03 18:00", 1)
    assert "Reschedule" in mailoutbox[0].body

    rider.answer(change, "approve")
    rider.work()
    assert google.shows(event_of(workout))[1] == "2026-03-03 18:45"


def test_a_vetoed_move_is_not_proposed_again(rider, google):
    planned(rider)
    book(rider, google)
    rider.answer(rider.athlete.changes.get(), "reject")
    poll(rider)
    assert rider.athlete.changes.count() == 1


def test_in_recommend_it_only_says_what_it_would_do(rider, google, mailoutbox):
    rider.use_mode("recommend")
    workout = planned(rider)
    book(rider, google)
    poll(rider)
    [entry] = rider.log("workout_adaptation")
    assert (entry.content.mark, slot_of(workout), len(mailoutbox)) == ("shadow", "03 18:00", 1)
    assert "/reschedule/" in mailoutbox[0].body


def test_a_proposed_move_follows_the_calendar(rider, google):
    planned(rider)
    first, second = book(rider, google), book(rider, google, "19:00", 120)
    assert [(c.state, c.description[-5:]) for c in rider.athlete.changes.order_by("pk")] == [
        ("superseded", "18:45"),
        ("pending", "16:00"),
    ]
    google.remove(first)
    google.remove(second)
    poll(rider)
    assert not rider.athlete.changes.filter(state="pending").exists()


def test_a_full_day_cuts_the_workout_to_the_gap_that_it_has(rider, google):
    rider.use_mode("auto")
    workout = planned(rider)
    google.add("Morning", at(rider, "06:00"), 6 * 60)
    book(rider, google, "12:50", 9 * 60)
    assert (slot_of(workout), now_is(workout)) == ("03 12:00", ("vo2max", 50))


def test_a_busy_all_day_event_leaves_no_slot_and_the_athlete_hears_once(rider, google, mailoutbox):
    rider.use_mode("auto")
    workout = planned(rider, offset=1)
    google.add("Conference", rider.day(1))
    poll(rider)
    poll(rider)
    assert (slot_of(workout), rider.gates().count("no_free_slot")) == ("04 18:00", 1)
    assert "no free slot" in mailoutbox[0].body
    assert len(mailoutbox) == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"transparency": "transparent"},
        {"attendees": [{"self": True, "responseStatus": "declined"}]},
        {"eventType": "workingLocation"},
        {"eventType": "outOfOffice"},
    ],
)
def test_what_is_not_busy_is_no_conflict(rider, google, fields):
    planned(rider)
    book(rider, google, "00:00", 24 * 60, **fields)
    assert not rider.athlete.busy_times.exists()
    assert len(said(rider)) == 1


def test_an_occurrence_of_a_recurring_meeting_is_a_conflict(rider, google):
    planned(rider, offset=2)
    google.add_series("Stand-up", at(rider, "18:00"), 15, days=5)
    poll(rider)
    assert rider.athlete.changes.get().day == rider.day(2)


def test_a_protected_workout_gets_advice_only(rider, google):
    rider.use_mode("auto")
    workout = planned(rider, protected=True)
    book(rider, google)
    assert (slot_of(workout), "protected" in rider.gates()) == ("03 18:00", True)


def test_the_coach_asks_before_moving_what_the_athlete_dragged_into_place(rider, google):
    rider.use_mode("auto")
    workout = planned(rider, clock="12:00")
    google.move(event_of(workout), at(rider, "18:00"))
    book(rider, google)
    assert (slot_of(workout), rider.athlete.changes.get().state) == ("03 18:00", "pending")


def test_a_bad_morning_outranks_a_pending_move_which_then_follows_it(rider, google):
    workout = planned(rider)
    book(rider, google)
    rider.slept_badly()
    rider.work()
    poll(rider)
    cap = rider.athlete.changes.get(state="pending")
    assert (cap.is_cap, "proposal_pending" in rider.gates()) == (True, True)

    rider.answer(cap, "approve")
    rider.work()
    rider.answer(rider.athlete.changes.get(state="pending"), "approve")
    rider.work()
    assert (slot_of(workout), now_is(workout)) == ("03 18:45", ("recovery", 45))
    assert workout.original.kind == "vo2max"


def test_other_calendars_count_and_one_that_cannot_be_read_is_not_taken_as_free(rider, google):
    rider.use_mode("auto")
    google.usual_scopes = (EVENTS, BUSY_TIMES)
    google.other_calendars["work"] = [(at(rider, "17:30"), at(rider, "18:30"))]
    google.connect(rider, other_calendars=["work", "typo", "Ada@example.org"])
    planned(rider)
    assert rider.athlete.changes.get().state == "pending"
    assert rider.gates().count("calendar_unreadable") == 1
    assert google.seen("freeBusy")[0].json["items"] == [{"id": "work"}, {"id": "typo"}]


def test_the_planner_prescribes_no_more_than_a_days_longest_gap(rider, google):
    saturday = 4
    google.add("Wedding", at(rider, "07:00", saturday), 15 * 60)
    rider.work()
    with_season(rider)
    assert on(rider, saturday).minutes <= 60 < on(rider, saturday + 7).minutes
