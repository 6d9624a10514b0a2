"""A swim, from the plan to its debrief."""

import datetime as dt

import pytest

from agents.ability.levels import levels_of
from agents.planning import goals
from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.agents.debrief.scenes import note_on
from tests.agents.planning.scenes import train_now
from tests.untidy import became_of
from training import manual, plan
from training.readers.records import ActivityRecord


@pytest.fixture
def swimmer(rider):
    set_threshold(rider.athlete, Measure.SWIM_PACE, 105, rider.day(-1), rider.origin)
    goals.change_plan_settings(rider.athlete, {"sports": ["swimming"]}, rider.origin)
    return rider


def plan_swim(swimmer, owner, key="swim_threshold_8x100", minutes=40):
    form = {"kind": "endurance", "template": key, "minutes": minutes, "date": swimmer.day()}
    owner.post("/workouts/new/", form)
    return plan.workouts(swimmer.athlete).get()


def swim(swimmer, **figures):
    start = swimmer.athlete.instant(swimmer.day(), dt.time(1))
    record = ActivityRecord("swimming", start=start, **figures)
    activity = manual.add_activity(swimmer.athlete, record, swimmer.origin)
    swimmer.work()
    return note_on(activity)


def test_the_page_and_the_calendar_give_sets_at_the_swimmers_own_pace(swimmer, owner):
    workout = plan_swim(swimmer, owner)
    assert (workout.template, workout.current.session.metres) == ("swim_threshold_8x100+p105", 1850)
    page = owner.get(f"/workouts/{workout.pk}/").text
    for text in ("1,850 m in all", "8 times", "20 s between", "1:47–1:43 /100 m"):
        assert text in page
    address = owner.post("/plan/feed/", {"enabled": "true"}, follow=True).context["address"]
    assert "8 × 100 m threshold" in owner.get(address).text.replace("\r\n ", "")


@pytest.mark.parametrize("minutes", [40, 34, 47], ids=["rests", "no rests", "chatting"])
def test_the_planned_distance_is_the_workout_however_it_was_timed(swimmer, owner, minutes):
    workout = plan_swim(swimmer, owner)
    note = swim(swimmer, moving_s=60 * minutes, distance_m=1850)
    assert became_of(workout) == "done"
    assert "That is your planned Swimming · Threshold · 40 min done." in note
    assert "You swam 1,850 m, against a planned 1,850 m." in note


def test_a_swim_with_only_a_time_is_done_and_gives_a_level(swimmer, owner):
    workout = plan_swim(swimmer, owner)
    assert "just what the day asked for" in swim(swimmer, moving_s=2400)
    assert became_of(workout) == "done"
    assert levels_of(swimmer.athlete)["swimming"]["threshold"] > 1


def test_half_a_swim_is_cut_short(swimmer, owner):
    plan_swim(swimmer, owner)
    assert "A shorter session still counts." in swim(swimmer, moving_s=1400, distance_m=1000)


def test_a_bad_night_eases_a_swim_to_a_swim_at_the_same_pace(swimmer, owner):
    plan_swim(swimmer, owner)
    swimmer.slept_badly()
    swimmer.run()
    assert swimmer.athlete.changes.get().items.get().new.template == "swim_recovery+p105"


def test_train_now_offers_a_swim_only_on_a_pool_day(swimmer):
    _, winner = train_now(swimmer, 45)
    assert winner.sport == "swimming" and winner.template.endswith("+p105")
    settings = plan.settings_of(swimmer.athlete)
    settings.pool_days = [swimmer.day(1).weekday()]
    settings.save()
    assert train_now(swimmer, 45)[1].sport == "mobility"
