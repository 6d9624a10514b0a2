"""A coach's move is checked as the athlete's own is."""

import pytest
from django.core import mail

from agentlog.reading import read
from agents.planning import goals, moves
from athletes.coaches import audience_of
from tests.rider import Rider, now_is
from tests.several import brick, day_of, did, planned
from tests.web.coach.coach import Coach, text

HOURS = {"weekly_minutes": [0, 90, 90, 60, 90, 240, 120]}


@pytest.fixture
def kim(rider):
    goals.change_plan_settings(rider.athlete, HOURS, rider.origin)
    return Coach("kim", rider)


def by_form(coach, rider, workout, offset):
    workout.refresh_from_db()
    form = {name: getattr(workout, name) for name in ("kind", "minutes", "sport", "revision")}
    return coach.post("override", rider.athlete.pk, workout.pk, **form, date=rider.day(offset))


def by_moving(coach, rider, workout, offset, to=None):
    form = {"how": "move", "day": rider.day(offset), "athletes": [(to or rider).athlete.pk]}
    return coach.post("copy_workout", rider.athlete.pk, workout.pk, **form)


def waiting(rider):
    return rider.athlete.changes.filter(state="pending")


def approve(coach, rider):
    coach.post("answer", approve=f"change-{waiting(rider).get().pk}")


@pytest.mark.parametrize("move", [by_form, by_moving])
@pytest.mark.parametrize("mode", ["auto", "preview", "supervised"])
def test_it_is_made_and_said_and_one_tap_repairs_it(rider, kim, move, mode):
    rider.use_mode(mode)
    ride = rider.plan("endurance", 90, 1)
    page = move(kim, rider, ride, 2)
    assert "ada is told: “Thu 5 March has 90 min of training, and you have 60 min free.”" in page
    assert f'name="approve" value="change-{waiting(rider).get().pk}"' in page
    assert day_of(rider, 2) == [(None, "endurance", 90)]
    approve(kim, rider)
    assert now_is(ride) == ("endurance", 60)


@pytest.mark.parametrize("move", [by_form, by_moving])
def test_moving_it_back_withdraws_the_neighbours_repair(rider, kim, move):
    rider.plan("threshold", 60, 3)
    moved = rider.plan("vo2max", 60, 0)
    assert "Hard days meet" in move(kim, rider, moved, 2) and waiting(rider)
    assert "Check this move" not in move(kim, rider, moved, 0)
    assert not waiting(rider)


def test_the_athlete_gets_one_message_and_may_answer(rider, owner, kim):
    ride = rider.plan("endurance", 90, 1)
    rider.work()
    mail.outbox.clear()
    by_moving(kim, rider, ride, 2)
    rider.work()
    [message] = mail.outbox
    assert "Moved Endurance" in message.body and "you have 60 min free" in message.body
    assert "Endurance · 60 min" in text(owner.get("/"))
    rider.answer(waiting(rider).get(), "approve")
    assert now_is(ride) == ("endurance", 60)


def test_of_two_supervisors_only_the_other_is_mailed(rider, kim):
    sam = Coach("sam", rider)
    rider.use_mode("supervised")
    by_moving(kim, rider, rider.plan("endurance", 120, 4), 0)
    rider.work()
    assert (len(kim.mail), len(sam.mail)) == (0, 1)


def test_with_no_repair_or_advice_only_it_is_still_said(rider, kim):
    ride = rider.plan("endurance", 90, 1)
    page = by_moving(kim, rider, ride, 6)
    assert "you have no time free.” It stays there unless you move it back." in page
    rider.use_mode("recommend")
    assert "you have 60 min free" in by_moving(kim, rider, ride, 2)
    assert not waiting(rider)


def test_an_edit_on_its_own_day_and_a_copy_are_not_moves(rider, kim):
    ride, ada = rider.plan("endurance", 90, 2), rider.athlete.pk
    form = {"kind": "endurance", "minutes": 100, "date": rider.day(2), "revision": 1}
    assert "Workout saved" in kim.post("override", ada, ride.pk, **form)
    assert "Copied" in kim.post(
        "copy_workout", ada, ride.pk, how="copy", day=rider.day(9), athletes=[ada]
    )
    assert not rider.athlete.changes.exists()


def test_a_week_is_checked_once_it_is_all_in_place_and_has_one_repair(rider, kim):
    rider.plan("threshold", 60, 1)
    rider.plan("endurance", 90, 2)
    brick(rider, 5)
    rider.plan("vo2max", 60, 7)
    ada = rider.athlete.pk
    page = kim.post("copy_week", ada, how="move", day=rider.day(7), athletes=[ada])
    assert page.count("Check this move") == 1
    rider.work()
    approve(kim, rider)
    assert [day_of(rider, n) for n in (7, 8, 9, 12)] == [
        [(None, "endurance", 60)],
        [(None, "threshold", 60)],
        [(None, "endurance", 60)],
        [("09:00", "long", 100), ("10:40", "endurance", 20)],
    ]


def test_a_move_to_another_athlete_is_checked_against_their_hours(rider, kim, clock):
    kim.take_on(bea := Rider("bea", clock))
    goals.change_plan_settings(bea.athlete, {"weekly_minutes": [45] * 7}, bea.origin)
    assert "bea is told" in by_moving(kim, rider, rider.plan("endurance", 90, 1), 1, to=bea)
    assert waiting(bea).get().items.get().new.minutes == 45
    assert not waiting(rider)


@pytest.mark.parametrize("biometrics", [False, True])
def test_runs_are_checked_only_for_a_coach_who_sees_activities(rider, biometrics):
    sam = Coach("sam", rider, biometrics=biometrics)
    did(rider, "07:00", "running", 47, 50, -3)
    page = by_moving(sam, rider, planned(rider, None, "running", "long", 80, 11), 1)
    assert ("big step from 47 min" in page, waiting(rider).exists()) == (biometrics, biometrics)


def moved_week(rider, kim):
    """Its Wednesday and its Sunday are both too long."""
    rides = rider.plan("endurance", 120, 1), rider.plan("endurance", 200, 5)
    ada = rider.athlete.pk
    kim.post("copy_week", ada, how="move", day=rider.day(7), athletes=[ada])
    assert waiting(rider).get().items.count() == 2
    return rides


def test_a_weeks_repair_keeps_the_days_that_are_not_put_right_by_hand(rider, kim):
    wednesday, sunday = moved_week(rider, kim)
    wednesday.refresh_from_db()
    form = {"kind": "endurance", "date": wednesday.date, "revision": wednesday.revision}
    kim.post("override", rider.athlete.pk, wednesday.pk, **form, minutes=80)
    approve(kim, rider)
    assert (now_is(wednesday), now_is(sunday)) == (("endurance", 80), ("endurance", 120))


def test_a_weeks_repair_outlasts_its_first_day(rider, kim):
    _, sunday = moved_week(rider, kim)
    rider.go_to("08:00", 9)
    rider.tick()
    assert waiting(rider).get().items.get().workout == sunday


@pytest.mark.parametrize("biometrics", [False, True])
@pytest.mark.parametrize("by_the_athlete", [False, True])
def test_how_long_a_ride_was_reaches_only_a_coach_who_sees_activities(
    rider, biometrics, by_the_athlete
):
    sam, ada = Coach("sam", rider, biometrics=biometrics), rider.athlete.pk
    rider.plan("threshold", 60, 0)
    did(rider, "06:00", "cycling", 67, 95)
    moved = rider.plan("vo2max", 60, 3)
    if by_the_athlete:
        moves.move(rider.athlete, moved.pk, rider.day(1), rider.origin, revision=moved.revision)
    else:
        page = by_moving(sam, rider, moved, 1)
        assert ("Hard days meet" in page, "67 min" in page) == (True, biometrics)
    entry = read(waiting(rider).get().entry, audience_of(rider.athlete.coach_links.get()))
    assert ("67 min" in entry.text()) == biometrics
    assert ("67 min" in sam.get("check_plan", ada)) == biometrics
