"""A move is made, checked at once, and repaired with one tap."""

import pytest

from agents.planning import goals, workouts
from tests.agents.debrief.scenes import say
from tests.fakes.model import call
from tests.rider import now_is
from tests.several import brick, day_of, did, planned
from tests.web.api.app import App, error_of
from tests.web.pages.plans import unchanged


@pytest.fixture(autouse=True)
def hours(rider):
    week = {"weekly_minutes": [0, 90, 90, 60, 90, 240, 120]}
    goals.change_plan_settings(rider.athlete, week, rider.origin)


def drag(owner, workout, day, page="/plan/"):
    workout.refresh_from_db()
    form = {"day": day, "revision": workout.revision, "next": f"{page}#handle"}
    return owner.post(f"/workouts/{workout.pk}/move/", form, follow=True)


def waiting(rider):
    return rider.athlete.changes.filter(state="pending")


@pytest.mark.parametrize("page", ["/plan/", "/plan/month/"])
def test_past_the_days_hours_it_is_moved_and_one_tap_shortens_it(rider, owner, page):
    rider.use_mode("auto")
    ride = rider.plan("endurance", 90, 1)
    shown = drag(owner, ride, rider.day(2), page)
    assert shown.redirect_chain[-1][0] == f"{page}#checked"
    assert "Thu 5 March has 90 min of training, and you have 60 min free." in shown.text
    assert day_of(rider, 2) == [(None, "endurance", 90)]
    assert "check this" not in owner.get(page).text

    url = shown.context["checked"].card.url
    for _ in range(2):
        owner.post(url, {"action": "approve"})
    assert now_is(ride) == ("endurance", 60)
    owner.post(url, {"action": "undo"})
    assert now_is(ride) == ("endurance", 90)


def test_a_move_that_fits_says_nothing_more(rider, owner):
    assert "check this" not in drag(owner, rider.plan("threshold", 60, 1), rider.day(2)).text
    assert not rider.athlete.changes.exists()


@pytest.mark.parametrize("then", ["put back", "cancelled"])
def test_the_neighbours_repair_goes_with_its_cause(rider, owner, then):
    neighbour, moved = rider.plan("threshold", 60, 3), rider.plan("vo2max", 60, 0)
    shown = drag(owner, moved, rider.day(2)).text
    assert "Hard days meet" in shown and "Put it back on Tuesday" in shown
    assert [(i.workout, i.new.kind) for i in waiting(rider).get().items.all()] == [
        (neighbour, "endurance")
    ]
    rider.work()
    assert waiting(rider)
    if then == "put back":
        drag(owner, moved, rider.day())
    else:
        workouts.cancel_workout(rider.athlete, moved.pk, rider.origin)
        rider.work()
    assert not waiting(rider)


def test_a_day_with_no_time_offers_only_the_way_back(rider, owner):
    shown = drag(owner, rider.plan("endurance", 60, 1), rider.day(6)).text
    assert "you have no time free" in shown and "Put it back on Wednesday" in shown
    assert not waiting(rider)


def test_a_brick_is_checked_whole(rider, owner):
    ride, _ = brick(rider, 4)
    assert ", with its run." in drag(owner, ride, rider.day(5)).text
    rider.answer(waiting(rider).get(), "approve")
    assert day_of(rider, 5) == [("09:00", "long", 100), ("10:40", "endurance", 20)]


def test_a_brick_on_a_short_day_shrinks_whole_and_can_be_had_back(rider, owner):
    ride = planned(rider, "09:00", "cycling", "long", 180, 4)
    planned(rider, "12:00", "running", "endurance", 45, 4)
    url = drag(owner, ride, rider.day(2)).context["checked"].card.url
    owner.post(url, {"action": "approve"})
    assert day_of(rider, 2) == [("09:00", "endurance", 40), ("09:40", "endurance", 20)]
    owner.post(url, {"action": "undo"})
    assert day_of(rider, 2) == [("09:00", "long", 180), ("12:00", "endurance", 45)]


def test_a_brick_takes_the_place_of_an_easy_ride_that_fills_the_day(rider, owner):
    ride, _ = brick(rider, 4)
    planned(rider, "18:00", "cycling", "endurance", 90, 1)
    assert "Put it back on Saturday" in drag(owner, ride, rider.day(1)).text
    rider.answer(waiting(rider).get(), "approve")
    kept = [each for each in day_of(rider, 1) if each[2]]
    assert kept == [("09:00", "long", 70), ("10:10", "endurance", 20)]


def test_a_brick_with_no_room_for_its_run_keeps_its_ride_and_can_be_had_back(rider, owner):
    ride, _ = brick(rider, 4)
    planned(rider, "18:00", "cycling", "endurance", 30, 2, protected=True)
    drag(owner, ride, rider.day(2))
    rider.answer(change := waiting(rider).get(), "approve")
    assert [minutes for *_, minutes in day_of(rider, 2)] == [30, 0, 30]
    rider.answer(change, "undo")
    assert day_of(rider, 2)[:2] == [("09:00", "long", 180), ("12:00", "endurance", 20)]


def test_a_date_typed_in_the_form_is_checked_against_real_runs(rider, owner):
    did(rider, "07:00", "running", 60, 50, -3)
    planned(rider, None, "running", "long", 65, 4)
    run = planned(rider, None, "running", "long", 70, 11)
    url = f"/workouts/{run.pk}/edit/"
    form = unchanged(owner.get(url).context["form"]) | {"date": rider.day(1)}
    assert "is a big step from 60 min" in owner.post(url, form, follow=True).text
    assert waiting(rider).get().items.get().new.minutes == 65


def test_with_advice_only_it_is_said_and_nothing_waits(rider, owner):
    rider.use_mode("recommend")
    shown = drag(owner, rider.plan("endurance", 90, 1), rider.day(2)).text
    assert "you have 60 min free" in shown and "Would have changed" in shown
    assert not waiting(rider)


def test_chat_moves_tomorrows_swim_and_says_what_is_wrong(rider, owner, model):
    swim = planned(rider, "06:30", "swimming", "endurance", 75, 1)
    model.will([call("move_workout", workout_id=swim.pk, day=str(rider.day(2)))], "There.")
    say(rider, "Move tomorrow’s swim to Thursday")
    assert day_of(rider, 2) == [("06:30", "endurance", 75)] and waiting(rider)
    assert "you have 60 min free" in owner.get("/chat/").text


def test_the_api_moves_it_and_names_the_repair(rider):
    app, ride = App(rider), rider.plan("endurance", 90, 1)
    path = f"workouts/{ride.pk}/move"
    assert error_of(app.post(path, date=str(rider.day(-1)))) == (409, "refused")
    assert error_of(app.post(path, date="soon")) == (422, "invalid")
    first, again = (app.post(path, date=str(rider.day(2))).json() for _ in range(2))
    assert [each["kind"] for each in first["findings"]] == ["hours"] and not again["findings"]
    app.post(f"changes/{first['change_id']}/approve")
    assert now_is(ride) == ("endurance", 60)
