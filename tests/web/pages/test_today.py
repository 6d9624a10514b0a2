"""Done, Skipped and Train Now."""

from django.utils.html import escape

from training import plan

ASK = {"minutes": 45, "place": "indoors"}


def test_done_adds_the_activity_once(rider, owner):
    url = f"/workouts/{rider.plan('tempo', 60).pk}/done/"
    assert 'name="minutes" value="60"' in owner.get("/").text
    assert "Minutes: Ensure" in owner.post(url, {"minutes": 0}, follow=True).text
    assert url not in owner.post(url, {"minutes": 50, "rpe": 6}, follow=True).text
    assert "already done" in owner.post(url, {"minutes": 50}, follow=True).text
    activity = rider.athlete.activities.get()
    assert (activity.moving_s, activity.rpe) == (3000, 6)


def test_skipping_has_a_way_back(rider, owner):
    url = f"/workouts/{rider.plan('tempo', 60).pk}/skipped/"
    assert "Put it back" in owner.post(url, follow=True).text
    assert rider.athlete.workouts.get().skipped
    owner.post(url, {"skipped": "false"})
    assert not rider.athlete.workouts.get().skipped


def test_today_asks_about_the_open_workouts_of_the_last_two_days(rider, owner):
    rider.plan("tempo", 60, -3)
    unanswered, skipped = rider.plan("tempo", 60, -2), rider.plan("strength", 30, -2)
    rider.plan("endurance", 60, -1)
    rider.rode([50])
    owner.post(f"/workouts/{skipped.pk}/skipped/")
    page = owner.get("/")
    assert [card.workout for card in page.context["unanswered"]] == [unanswered]
    assert f"/workouts/{unanswered.pk}/done/" in page.text


def test_train_now_explains_its_choice_and_changes_the_plan_only_when_taken(rider, owner):
    planned = rider.plan("endurance", 120)
    url = owner.post("/train-now/", ASK).url
    page, outcome = owner.get(url).text, rider.log("workout_selection")[-1].outcome
    assert escape(outcome["alternatives"][0]["lost_because"]) in page
    assert "takes the place of Endurance · 120 min" in page
    assert plan.workouts(rider.athlete).get().current == planned.current
    owner.post(f"{url}adopt/")
    assert plan.workouts(rider.athlete).get().template == outcome["winner"]["template"]


def test_train_now_refuses_on_a_rest_call(rider, owner):
    rider.check_in(sick=True, fever=True)
    page = owner.post("/train-now/", ASK, follow=True).text
    assert "today’s call is REST" in page
    assert "Do this today" not in page


def test_yesterdays_choice_cannot_be_taken(rider, owner):
    url = owner.post("/train-now/", ASK).url
    rider.go_to("08:00", 1)
    assert "Do this today" not in owner.get(url).text
    assert "no longer stands" in owner.post(f"{url}adopt/", follow=True).text
