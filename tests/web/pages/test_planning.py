"""Goals, hours and preferences, and the plan that follows from them."""

import datetime as dt

import pytest

from tests.web.pages.plans import HOURS, start_plan, unchanged
from training import plan

GOAL = {"kind": "race", "priority": "B", "name": "Hill climb", "date": "2026-04-12"}
SPELL = {"first": "2026-03-10", "last": "2026-03-15"}


def sessions(rider, **lookup):
    return plan.workouts(rider.athlete).exclude(kind="rest").filter(**lookup)


def test_one_form_takes_a_newcomer_to_a_plan(rider, owner):
    assert "Your plan is ready" in start_plan(owner, rider, minutes="3:30:00").text
    assert plan.settings_of(rider.athlete).weekly_minutes == [0, 60, 90, 60, 0, 180, 120]
    race = sessions(rider).last()
    assert (race.kind, race.minutes, race.date) == ("race", 210, rider.day(70))
    assert len(rider.log("plan_regeneration")) == 1


def test_the_form_as_it_comes_gives_a_plan_without_a_goal(rider, owner):
    owner.post("/plan/start/", unchanged(owner.get("/plan/start/").context["form"]))
    assert sessions(rider).exists()
    assert not rider.athlete.goals.exists()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (dict.fromkeys(HOURS, 0), "no hours to train in"),
        ({"date": "2020-01-01"}, "in the past"),
        ({"date": ""}, "Give the event’s date"),
        ({"hours_2": 25}, "less than or equal to 24"),
    ],
)
def test_an_impossible_start_stores_nothing(rider, owner, changes, message):
    before = len(rider.log())
    assert message in start_plan(owner, rider, **changes).text
    assert (len(rider.log()), plan.settings_of(rider.athlete).pk) == (before, None)


@pytest.mark.parametrize(
    ("url", "form", "message"),
    [
        ("/plan/hours/", dict.fromkeys(HOURS, 0), "no hours to train in"),
        ("/plan/goals/new/", GOAL | {"date": "2020-01-01"}, "in the past"),
        ("/plan/goals/new/", GOAL | {"kind": "ftp"}, "needs it"),
        ("/plan/goals/new/", GOAL | {"minutes": "19:30"}, "h:mm:ss"),
        ("/plan/time-off/new/", SPELL | {"last": "2026-03-01"}, "before the first"),
    ],
)
def test_bad_input_leaves_the_plan_whole(rider, owner, url, form, message):
    start_plan(owner, rider)
    before = len(rider.log()), list(rider.athlete.workouts.values())
    assert message in owner.post(url, form).text
    assert (len(rider.log()), list(rider.athlete.workouts.values())) == before


def test_saving_a_form_untouched_or_rebuilding_changes_nothing(rider, owner):
    start_plan(owner, rider, hours_1=0.83, minutes="1:29:59")
    before, goal = len(rider.log()), rider.athlete.goals.get()
    for url in ("/plan/hours/", "/plan/preferences/", f"/plan/goals/{goal.pk}/"):
        assert owner.post(url, unchanged(owner.get(url).context["form"])).status_code == 302
    assert "Nothing changed" in owner.post("/plan/build/", follow=True).text
    assert len(rider.log()) == before


def test_a_goal_keeps_only_the_fields_of_its_kind(rider, owner):
    times = {"sport": "running", "minutes": "0:19:30", "best_minutes": "21"}
    owner.post("/plan/goals/new/", GOAL | times | {"kind": "time", "target_ftp": "lots"})
    goal = rider.athlete.goals.get()
    assert (goal.minutes, goal.best_minutes, goal.target_ftp) == (19.5, 21, None)
    owner.post(f"/plan/goals/{goal.pk}/", GOAL | times | {"kind": "ftp", "target_ftp": 270})
    goal = rider.athlete.goals.get()
    assert (goal.minutes, goal.sport, goal.target_ftp) == (None, "", 270)


def test_start_times_reach_the_workouts(rider, owner):
    start_plan(owner, rider)
    owner.post("/plan/hours/", HOURS | {"time_5": "08:30"})
    assert sessions(rider, date=rider.day(4)).get().time == dt.time(8, 30)


def test_the_main_sport_comes_first_and_a_new_model_is_named_as_the_source(rider, owner):
    start_plan(owner, rider)
    form = {"model": "polarised", "main_sport": "running", "sports": ["cycling", "running"]}
    owner.post("/plan/preferences/", form)
    assert plan.settings_of(rider.athlete).sports == ["running", "cycling"]
    assert rider.log("plan_regeneration")[-1].outcome["source"] == "model"


@pytest.mark.parametrize(
    ("path", "rows"), [("/plan/time-off/", "time_off"), ("/plan/restrictions/", "restrictions")]
)
def test_a_spell_clears_its_days_until_it_is_removed(rider, owner, path, rows):
    start_plan(owner, rider)
    rides = sessions(rider, date__range=tuple(SPELL.values()), sport="cycling")
    page = owner.post(f"{path}new/", SPELL | {"sport": "cycling"}, follow=True)
    assert "Tue 10 Mar 2026 to Sun 15 Mar 2026" in page.text
    assert not rides.exists()
    owner.post(f"{path}{getattr(rider.athlete, rows).get().pk}/remove/")
    assert rides.exists()


def test_stopping_leaves_only_the_athletes_own_workouts(rider, owner):
    own = rider.plan("tempo", 60, 3)
    start_plan(owner, rider)
    owner.post("/plan/stop/")
    assert list(plan.workouts(rider.athlete)) == [own]
    assert "built afresh" in owner.post("/plan/build/", follow=True).text
