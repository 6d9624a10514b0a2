import datetime as dt

import pytest

from agents.imports.lifecycle import undo_import
from agents.planning import goals, moves, outcomes, seasons, workouts
from athletes.transactions import Refused
from tests.agents.planning.scenes import HOURS, ahead, on, ride_as_planned, with_season
from tests.rider import csv
from training import history, plan


def sources(rider):
    return [entry.outcome["source"] for entry in rider.log("plan_regeneration")]


def test_a_season_covers_every_day_from_tomorrow_to_the_goal_at_the_preferred_times(rider):
    with_season(rider, weekly_times=["18:30"] * 7)
    assert [date for _, date, _, _ in ahead(rider)] == [rider.day(n) for n in range(1, 89)]
    assert on(rider, 88).kind == "race"
    assert {w.time for w in plan.workouts(rider.athlete) if w.minutes} == {dt.time(18, 30)}
    assert on(rider, 1).entry.kind == "plan_regeneration"
    assert sources(rider) == ["manual"]


def test_a_rebuild_with_nothing_changed_changes_nothing_even_days_later(rider):
    with_season(rider)
    for _ in range(5):
        before, entries = ahead(rider), len(rider.log())
        assert not seasons.build_plan(rider.athlete, rider.origin)
        assert (ahead(rider), len(rider.log())) == (before, entries)
        rider.go_to("19:00", 1)
        ride_as_planned(rider)


def test_each_rebuild_names_its_source(rider):
    with_season(rider)
    goals.change_plan_settings(rider.athlete, {"model": "polarised"}, rider.origin)
    goals.add_time_off(rider.athlete, rider.day(20), rider.day(26), 0, "Holiday", rider.origin)
    rider.set(experience="new", sex="female")
    rider.work()
    rider.rode([200], until=0)
    seasons.build_plan(rider.athlete, rider.origin)
    assert sources(rider) == ["manual", "model", "settings", "settings", "manual"]
    assert {on(rider, n).kind for n in range(20, 27)} == {"rest"}


def test_a_rebuild_keeps_the_past_today_and_what_a_person_placed(rider):
    with_season(rider)
    rider.go_to("08:00", 7)
    club = rider.plan("tempo", 200, offset=3, name="Club ride", protected=True)
    workouts.cancel_workout(rider.athlete, on(rider, 4).pk, rider.origin)
    moved = on(rider, 5)
    moves.move(rider.athlete, moved.pk, rider.day(6), rider.origin, revision=moved.revision)

    def kept():
        rows = plan.workouts(rider.athlete)
        rows = rows.filter(date__lte=rider.day()) | rows.filter(
            date__range=(rider.day(3), rider.day(6))
        )
        return [(w.pk, w.date, w.current) for w in rows]

    before = kept()
    goals.change_plan_settings(rider.athlete, {"weekly_minutes": [45] * 7}, rider.origin)
    assert kept() == before
    assert [on(rider, n).pk for n in (3, 6)] == [club.pk, moved.pk]
    assert [on(rider, n).kind for n in (4, 5)] == ["rest", "rest"]
    assert max(on(rider, n).minutes for n in range(7, 60)) <= 45


def test_a_restriction_takes_the_sport_off_those_days(rider):
    with_season(rider, sports=["running", "cycling"])
    goals.add_restriction(rider.athlete, "running", rider.day(1), rider.day(21), rider.origin)
    assert "running" not in {on(rider, n).sport for n in range(1, 22)}
    assert "running" in {on(rider, n).sport for n in range(22, 29)}


@pytest.mark.parametrize(
    ("days", "hours", "message"),
    [(-3, HOURS, "not in the future"), (60, [0] * 7, "hours|time"), (900, HOURS, "weeks")],
)
def test_impossible_input_gets_a_message_and_leaves_the_old_plan_whole(rider, days, hours, message):
    with_season(rider)
    before = ahead(rider), len(rider.log())
    with pytest.raises(Refused, match=message):
        goals.plan_for(rider.athlete, rider.day(days), {"weekly_minutes": hours}, rider.origin)
    assert (ahead(rider), len(rider.log())) == before
    assert plan.settings_of(rider.athlete).weekly_minutes == HOURS


def test_hours_that_cannot_hold_fitness_are_said_to_be_so(rider):
    with_season(rider, weekly_minutes=[0, 30, 0, 30, 0, 45, 0])
    assert "fitness" in rider.log("plan_regeneration")[0].summary


def test_stopping_takes_only_the_coachs_workouts_away(rider):
    with_season(rider)
    own = rider.plan("tempo", 60, offset=3)
    seasons.stop_planning(rider.athlete, rider.origin)
    assert [pk for pk, *_ in ahead(rider)] == [own.pk]


def test_a_season_ridden_as_planned_is_all_go_and_ends_in_recovery(rider):
    with_season(rider, weeks=5)
    for _ in range(43):
        rider.go_to("06:30", 1)
        rider.tick()
        rider.go_to("20:00")
        ride_as_planned(rider)
        rider.tick()

    calls = [e for e in rider.log() if e.kind in ("readiness", "load_audit", "recheck")]
    race = rider.athlete.goals.get().date
    assert {(e.about - race).days for e in calls if e.outcome["verdict"] != "GO"} == {1, 2}
    assert not rider.athlete.changes.exists()
    assert rider.log("workout_adaptation") == []
    phases = [entry.outcome["to"] for entry in rider.log("phase_transition")]
    assert phases[-3:] == ["taper", "race_week", "recovery"]
    assert sources(rider) == ["manual", "extension"]
    assert {entry.about.isoweekday() for entry in rider.log("weekly_plan")} == {7}
    assert "where your plan expected" in rider.log("readiness")[10].text()


def test_sunday_sets_out_each_coming_week_and_later_only_what_is_news(rider):
    with_season(rider)
    rider.go_to("20:00", 5)
    weeks = rider.run("weekly")
    weeks = [entry for entry in weeks if entry.kind == "weekly_plan"]
    assert [entry.outcome["start"] for entry in weeks] == [
        str(rider.day(1 + 7 * n)) for n in range(12)
    ]
    assert {entry.about for entry in weeks} == {rider.day()}
    first = weeks[0].outcome
    assert first["load_target"] == round(sum(on(rider, n).current.load for n in range(1, 8)))
    assert (first["sports"], weeks[-1].outcome["type"]) == (["cycling"], "race")
    assert rider.run("weekly") == []

    rider.go_to("20:00", 7)
    later = [entry for entry in rider.run("weekly") if entry.kind == "weekly_plan"]
    assert [entry.outcome["start"] for entry in later] == [str(rider.day(1))]


def test_a_plan_from_elsewhere_is_described_and_left_alone(rider):
    rider.plan("vo2max", 60, offset=7)
    before = ahead(rider)
    (entry,) = rider.run("weekly")
    assert (entry.outcome["type"], entry.outcome["hard_sessions"], ahead(rider)) == (
        "own",
        1,
        before,
    )


def test_a_gym_session_added_to_a_day_does_not_cost_it_its_ride(rider):
    with_season(rider)
    ride = on(rider, 4)
    gym = rider.plan("strength", 30, offset=4)
    goals.change_plan_settings(rider.athlete, {"model": "block"}, rider.origin)
    assert list(plan.workouts(rider.athlete).filter(date=rider.day(4))) == [ride, gym]


def test_sunday_says_when_the_athlete_is_far_off_the_plan(rider):
    with_season(rider)
    rider.go_to("20:00", 12)
    assert (
        "Rebuild the plan" in next(e for e in rider.run("weekly") if e.kind == "weekly_plan").text()
    )


def test_a_race_survives_an_imported_warm_up_and_follows_its_goal(rider):
    with_season(rider)
    rider.upload(csv([{"date": rider.day(88), "workout": "recovery", "minutes": 15}]))
    for goal in (88, 95):
        goals.plan_for(rider.athlete, rider.day(goal), {}, rider.origin)
        assert plan.workouts(rider.athlete).get(kind="race").date == rider.day(goal)
        assert not seasons.build_plan(rider.athlete, rider.origin)
    assert on(rider, 88).minutes == 15


def test_undoing_an_import_gives_the_days_back_to_the_coach(rider):
    with_season(rider)
    rider.upload(csv([{"date": rider.day(4), "workout": "tempo", "minutes": 50}]))
    undo_import(rider.athlete, rider.athlete.imports.last().pk, rider.origin)
    goals.add_time_off(rider.athlete, rider.day(4), rider.day(4), 0, "", rider.origin)
    assert on(rider, 4).kind == "rest"


@pytest.mark.parametrize(("cleared", "sunday"), [(False, "long"), (True, "rest")])
def test_a_repair_outlasts_a_rebuild_but_never_fills_a_day_that_was_cleared(rider, cleared, sunday):
    with_season(rider, weekly_minutes=[0, 75, 60, 75, 0, 180, 170]).use_mode("auto")
    rider.go_to("12:00", 4)
    if cleared:
        workouts.cancel_workout(rider.athlete, on(rider, 1).pk, rider.origin)
    outcomes.mark_skipped(rider.athlete, on(rider, 0).pk, True, rider.origin)
    rider.work()
    goals.add_time_off(rider.athlete, rider.day(30), rider.day(30), 0, "", rider.origin)
    assert on(rider, 1).kind == sunday


def test_a_first_workout_does_not_inflate_the_fitness_that_the_plan_assumed(rider):
    goals.plan_for(rider.athlete, rider.day(90), {"weekly_minutes": HOURS}, rider.origin)
    rider.go_to("19:00", 1)
    rider.rode([60], until=0)
    assert history.curve(rider.athlete, rider.day())[-1].fitness == pytest.approx(16, abs=0.1)


def test_two_big_rides_are_not_taken_for_great_fitness(rider):
    rider.rode([210, 210])
    goals.plan_for(rider.athlete, rider.day(90), {"weekly_minutes": HOURS}, rider.origin)
    assert plan.season_of(rider.athlete).days[str(rider.day(1))]["fitness"] == 30


def test_time_off_and_bans_do_not_change_the_weeks_long_before_them(rider):
    goals.plan_for(
        rider.athlete,
        rider.day(107),
        {"weekly_minutes": HOURS, "sports": ["running"]},
        rider.origin,
    )
    first_weeks = ahead(rider)[:26]
    goals.add_time_off(rider.athlete, rider.day(48), rider.day(54), 0, "", rider.origin)
    goals.add_restriction(rider.athlete, "running", rider.day(55), rider.day(68), rider.origin)
    season = plan.season_of(rider.athlete)
    assert ahead(rider)[:26] == first_weeks
    assert {season.weeks[str(rider.day(n))]["type"] for n in (48, 55, 62)} == {"recovery"}
    assert "time off and restrictions" in season.notes[0]


def test_a_move_is_logged_as_one(rider):
    workout = rider.plan("tempo", 60, offset=1)
    moves.move(rider.athlete, workout.pk, rider.day(3), rider.origin, revision=1)
    assert rider.log()[-1].summary == "Moved Tempo · 60 min on Wed 4 March to Fri 6 March."
