"""Events, evenings, commitments and recent training, through their forms."""

import pytest

from agents.planning import goals, previews
from tests.rider import csv
from tests.web.pages.plans import HOURS, start_plan, unchanged
from training import plan

CLUB_RIDE = {"name": "Club <ride>", "weekday": 5, "time": "09:00", "sport": "cycling"}
RUNS = {"running_weekly_minutes": 2.5, "running_sessions": 3, "running_longest": "1:05"}


def goal_form(rider, **more):
    return {"kind": "race", "priority": "A", "name": "The day", "date": rider.day(30), **more}


def resave(owner, url, **changes):
    return owner.post(url, unchanged(owner.get(url).context["form"]) | changes)


def test_a_goal_keeps_its_course_in_the_athletes_units_and_a_standard_distance(rider, owner):
    rider.set(units="imperial")
    course = {"event": "gravel", "distance_km": "100 miles", "climbing_m": 5000, "minutes": "7:30"}
    owner.post("/plan/goals/new/", goal_form(rider, **course))
    goal, entries = rider.athlete.goals.get(), len(rider.log())
    assert (goal.distance_km, goal.climbing_m, goal.minutes) == (160.934, 1524, 450)
    resave(owner, f"/plan/goals/{goal.pk}/")
    assert len(rider.log()) == entries

    resave(owner, f"/plan/goals/{goal.pk}/", event="5k", climbing_m="", minutes="22:30")
    goal.refresh_from_db()
    assert (goal.sport, goal.distance_km, goal.minutes) == ("running", 5, 22.5)


def test_a_goal_from_before_events_is_invited_to_pick_one_and_keeps_its_fitness(rider, owner):
    values = {"name": "Old", "date": rider.day(30), "target_fitness": 70}
    url = f"/plan/goals/{goals.save_goal(rider.athlete, values, rider.origin).pk}/"
    assert all("Pick its type" in owner.get(page).text for page in ("/plan/", "/plan/setup/"))
    assert owner.get(f"{url}race-day/").url == url
    assert "target_fitness" not in owner.get("/plan/goals/new/").text
    resave(owner, url, event="time_trial")
    assert rider.athlete.goals.values_list("event", "target_fitness").get() == ("time_trial", 70)


def test_an_evening_adds_to_its_day_and_cannot_start_inside_the_morning(rider, owner):
    week = HOURS | {"time_1": "06:30", "evening_1": "0:45", "evening_time_1": "18:00"}
    assert "evening starts before" in owner.post("/plan/hours/", week | {"time_1": "17:30"}).text
    owner.post("/plan/hours/", week)
    settings, entries = plan.settings_of(rider.athlete), len(rider.log())
    assert (settings.weekly_minutes[1], settings.evening_minutes[1]) == (105, 45)
    assert settings.evening_times[1] == "18:00"
    assert resave(owner, "/plan/hours/").status_code == 302
    assert len(rider.log()) == entries


def test_only_a_swimmer_is_asked_for_pool_days(rider, owner):
    assert "Pool days" not in owner.get("/plan/hours/").text
    owner.post("/plan/goals/new/", goal_form(rider, event="sprint_triathlon"))
    resave(owner, "/plan/hours/", pool_days=[3, 1])
    assert "Pool days: Tuesday and Thursday." in owner.get("/plan/setup/").text


def test_a_commitment_is_added_once_edited_and_removed_and_each_rebuilds_the_plan(rider, owner):
    start_plan(owner, rider, date=rider.day(20))
    for _ in range(2):
        page = owner.post("/plan/commitments/new/", CLUB_RIDE | {"minutes": 90}, follow=True)
    assert "Club &lt;ride&gt;" in page.text
    assert "already" in owner.post("/plan/commitments/new/", CLUB_RIDE | {"minutes": 91}).text
    url = f"/plan/commitments/{rider.athlete.commitments.get().pk}/"
    for _ in range(2):
        resave(owner, url, minutes=120, is_hard=True)
    assert rider.athlete.commitments.values_list("minutes", "is_hard").get() == (120, True)
    owner.post(f"{url}remove/")
    assert not rider.athlete.commitments.exists()
    assert sum("commitment" in entry.summary for entry in rider.log("plan_edit")) == 3
    assert len(rider.log("plan_regeneration")) == 4


def test_a_sport_with_no_record_is_asked_about_and_the_answers_can_change(rider, owner):
    rider.upload(csv([{"date": rider.day(-3), "sport": "ride", "minutes": 60}]))
    assert "cycling_sessions" not in owner.get("/plan/start/").text
    race = {"event": "10k", "name": "", "date": rider.day(20), "swimming_sessions": "hidden"}
    assert "all three" in start_plan(owner, rider, **race, running_sessions=3).text
    start_plan(owner, rider, **race, **RUNS)
    settings = plan.settings_of(rider.athlete)
    said = {"running": {"weekly_minutes": 150, "sessions": 3, "longest": 65}}
    assert (settings.recent_training, settings.recent_training_on) == (said, rider.day())
    assert (settings.sports, rider.athlete.goals.get().name) == (["running"], "10k")

    rider.go_to("08:00", 1)
    resave(owner, "/plan/recent-training/")
    assert plan.settings_of(rider.athlete).recent_training_on == rider.day(-1)
    owner.post("/plan/recent-training/", {"running_weekly_minutes": 0})
    assert plan.settings_of(rider.athlete).recent_training["running"]["longest"] == 0


@pytest.mark.parametrize("url", ["/plan/start/", "/plan/hours/"])
def test_a_preview_stores_nothing_and_is_what_saving_gives(rider, owner, url):
    def stored():
        athlete = rider.athlete
        rows = (athlete.workouts.values(), athlete.goals.values(), athlete.jobs.values("pk"))
        return len(rider.log()), plan.settings_of(athlete).weekly_minutes, *map(list, rows)

    race = {"main_sport": "cycling", "event": "gran_fondo", "date": rider.day(30)}
    if url == "/plan/hours/":
        start_plan(owner, rider, **race)
    before, form = stored(), race | HOURS | {"hours_5": 1}
    page = owner.post(url, form | {"preview": 1})
    assert "Nothing is saved yet" in page.text
    assert "no hours" in owner.post(url, form | dict.fromkeys(HOURS, 0) | {"preview": 1}).text
    assert stored() == before
    owner.post(url, form)
    assert page.context["preview"] == previews.overview_of(rider.athlete, rider.day())
    assert len(page.context["preview"].weeks) == 5


def test_a_commitment_shows_what_it_usually_costs(rider, owner):
    owner.post("/plan/commitments/new/", CLUB_RIDE | {"minutes": 120})
    assert "until your activities show better" in owner.get("/plan/setup/").text
    ride = {"sport": "ride", "minutes": 120, "load": 150}
    rider.upload(csv([ride | {"date": rider.day(-n)} for n in (3, 10, 17)]))
    assert "Usually a load of 151, from your last 3. A hard day." in owner.get("/plan/setup/").text


def test_a_marathon_on_too_few_hours_is_called_out_of_reach_before_and_after_building(rider, owner):
    race = {"event": "marathon", "date": rider.day(40), **RUNS, "hours_5": 1, "hours_6": 1}
    for page in (start_plan(owner, rider, **race, preview=1), start_plan(owner, rider, **race)):
        assert "a marathon wants 2:30" in page.text
        assert page.text.count("in one stretch a week") == 1


def test_a_weight_in_pounds_is_kept_as_typed_and_retimes_the_race(rider, owner):
    rider.set(units="imperial")
    start_plan(owner, rider, event="hill_climb", distance_km=10, climbing_m=2600, date=rider.day(9))
    race = plan.workouts(rider.athlete).filter(kind="race")
    usual = race.get().minutes
    resave(owner, "/plan/preferences/", weight=201.5)
    entries = len(rider.log())
    resave(owner, "/plan/preferences/")
    assert (plan.settings_of(rider.athlete).weight_kg, len(rider.log())) == (91.4, entries)
    assert race.get().minutes > usual
