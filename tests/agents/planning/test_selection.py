import pytest

from agents.planning import goals, outcomes, selecting
from athletes.transactions import Refused
from tests.agents.planning.scenes import coach_plans, on, train_now
from tests.rider import csv, now_is
from training.library import TEMPLATES
from training.metrics.workouts import KINDS


def test_the_morning_shows_the_winner_the_alternatives_and_why_they_lost(rider):
    workout = coach_plans(rider, "threshold", 2)
    rider.run()
    rider.run()
    (entry,) = rider.log("workout_selection")
    assert (entry.outcome["asked_by"], entry.outcome["winner"]["template"]) == (
        "morning",
        workout.template,
    )
    assert len(entry.outcome["alternatives"]) == 3
    assert all(fact.note.startswith("Lost because") for fact in entry.content.seen[1:])
    assert not rider.athlete.changes.exists()


def test_a_skipped_step_is_repeated_rather_than_jumped(rider):
    skipped = coach_plans(rider, "threshold", 2, offset=-7)
    outcomes.mark_skipped(rider.athlete, skipped.pk, True, rider.origin)
    coach_plans(rider, "threshold", 3)
    rider.run()
    assert rider.athlete.changes.get().items.get().new.template == skipped.template
    assert "not your next step" in rider.log("proposed_adaptation")[0].text()


@pytest.mark.parametrize(("liked", "sport"), [([], "cycling"), (["mobility"], "mobility")])
def test_an_eased_workout_has_steps_and_is_the_kind_of_recovery_one_likes(rider, liked, sport):
    goals.change_plan_settings(rider.athlete, {"recovery": liked}, rider.origin)
    coach_plans(rider, "vo2max", 3)
    rider.slept_badly()
    rider.run()
    eased = rider.athlete.changes.get().items.get().new
    assert TEMPLATES[eased.template].sport == sport
    assert rider.log("workout_selection")[0].outcome["winner"]["template"] == eased.template


@pytest.mark.parametrize("minutes", [20, 45, 90, 240])
@pytest.mark.parametrize("place", ["indoors", "outdoors"])
def test_train_now_fits_the_minutes_and_the_place(rider, minutes, place):
    entry, winner = train_now(rider, minutes, place)
    assert entry.outcome["asked_by"] == "train_now"
    assert 0.6 * minutes <= winner.minutes <= minutes
    assert getattr(TEMPLATES[winner.template], place)


def test_train_now_respects_the_days_call(rider):
    assert KINDS[train_now(rider)[1].kind].hard
    rider.slept_badly()
    assert train_now(rider)[1].zone <= 2
    rider.run()
    rider.check_in(sick=True, fever=True)
    assert train_now(rider)[0].outcome["gate"] == "rest_day"


def test_train_now_keeps_clear_of_other_hard_work_dislikes_and_restrictions(rider):
    liked = {"sports": ["running", "cycling"], "disliked": ["endurance"]}
    goals.change_plan_settings(rider.athlete, liked, rider.origin)
    goals.add_restriction(rider.athlete, "running", rider.day(), rider.day(), rider.origin)
    rider.upload(csv([{"date": rider.day(-1), "minutes": 60, "load": 95}]))
    _, winner = train_now(rider)
    assert not KINDS[winner.kind].hard
    assert (winner.kind != "endurance", winner.sport != "running") == (True, True)


def test_adopting_a_capped_choice_replaces_todays_workout_and_is_not_capped_again(rider):
    rider.use_mode("auto")
    planned = rider.plan("threshold", 120)
    rider.check_in(soreness=4)
    rider.run()
    entry, winner = train_now(rider)
    for _ in range(2):
        assert selecting.adopt(rider.athlete, entry.id, rider.origin) == planned
        rider.work()
    assert now_is(on(rider, 0)) == (winner.kind, winner.minutes)
    assert not rider.athlete.changes.filter(state="pending").exists()


def test_a_choice_cannot_be_adopted_once_the_call_has_turned(rider):
    entry, _ = train_now(rider)
    rider.check_in(sick=True, fever=True)
    with pytest.raises(Refused, match="call has changed"):
        selecting.adopt(rider.athlete, entry.id, rider.origin)


def test_a_restriction_set_today_replaces_todays_workout(rider):
    rider.use_mode("auto")
    workout = coach_plans(rider, "threshold", 2)
    rider.run()
    goals.add_restriction(rider.athlete, "cycling", rider.day(), rider.day(), rider.origin)
    rider.work()
    assert now_is(workout)[0] == "mobility"
    assert "ruled out cycling" in rider.log("workout_adaptation")[0].text()


def test_train_now_stays_easy_before_a_race_and_within_a_capped_plan(rider):
    rider.plan("race", 90)
    assert train_now(rider)[1].zone == 1
    rider.go_to("08:00", 3)
    rider.plan("endurance", 60)
    rider.check_in(soreness=4)
    assert train_now(rider, minutes=180)[1].minutes <= 60


def test_train_now_stays_easy_once_the_day_has_had_its_session(rider):
    rider.upload(csv([{"date": rider.day(), "minutes": 60, "load": 45}]))
    assert train_now(rider)[1].zone == 1
