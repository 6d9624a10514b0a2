"""Ordinary departures from the plan, with the default settings and the real scheduler."""

import datetime as dt

import pytest
from django.core import mail

from agents import memory
from agents.planning import goals
from agents.readiness.current import current_call
from tests.agents.debrief.scenes import debrief_of, note_on
from tests.agents.planning.scenes import on, with_season
from tests.agents.review.weeks import reviews_mailed
from tests.rider import csv, now_is
from tests.untidy import as_written, at, became_of, file_of, live_until, load_on, ride, steady
from tests.web.pages.charts import words
from tests.web.pages.plans import from_library
from training import plan

INTERVALS, EVENING = "ride_threshold_3x10", dt.time(18)


def proposals(rider):
    return [each.description for each in rider.athlete.changes.filter(state="pending")]


def today(owner):
    return words(owner.get("/"))


def verdict(rider, offset=0):
    return current_call(rider.athlete, rider.day(offset)).decision.verdict


def said(rider):
    return " ".join(entry.text() for entry in rider.log())


def cafe_ride(rider):
    return (
        file_of(at(rider, "09:00"), steady(100, 0.68)),
        file_of(at(rider, "11:15"), steady(110, 0.68)),
    )


def test_two_files_round_a_cafe_stop_are_one_session(fit, owner):
    long = fit.plan("long", 210)
    fit.plan("endurance", 90, 1)
    live_until(fit, "14:00")
    fit.upload(*cafe_ride(fit))
    load = load_on(fit)
    live_until(fit, "07:00", 1)

    assert became_of(long) == "done" and "Did you do" not in today(owner)
    assert "In 2 parts" in words(owner.get("/plan/")) and "Extra" not in owner.get("/plan/").text
    owner.post(f"/workouts/{long.pk}/done/", {"minutes": 210})
    fit.tick()
    assert (load_on(fit, -1), proposals(fit), verdict(fit)) == (load, [], "GO")
    (debrief,) = fit.athlete.debriefs.all()
    assert note_on(debrief.activity).startswith(
        "That is your planned Long session · 3 h 30 min done"
    )


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_done_and_then_the_files_count_once(fit, owner, order):
    long = fit.plan("long", 210)
    live_until(fit, "14:00")
    owner.post(f"/workouts/{long.pk}/done/", {"minutes": 210})
    for n in order:
        fit.upload(cafe_ride(fit)[n])
        fit.tick()
    assert [a.load_source for a in fit.athlete.activities.filter(date=fit.day())] == ["power"] * 2
    assert load_on(fit) == pytest.approx(156, abs=5)
    assert (became_of(long), proposals(fit), fit.athlete.debriefs.count()) == ("done", [], 1)


def test_done_takes_a_ride_that_did_not_look_like_the_workout(fit, owner):
    workout = from_library(fit, INTERVALS, 60)
    done = ride(fit, "09:00", steady(60, 0.6))
    assert became_of(workout) == "open" and "Which activity" in today(owner)
    owner.post(f"/workouts/{workout.pk}/done/", {"minutes": 60})
    assert (became_of(workout), load_on(fit)) == ("done", done.load)


def test_done_adds_a_session_that_the_athlete_says_was_not_recorded(fit, owner):
    workout = from_library(fit, INTERVALS, 60)
    other = ride(fit, "09:00", steady(60, 0.6))
    owner.post(f"/workouts/{workout.pk}/done/", {"minutes": 60, "was": "unrecorded"})
    fit.tick()
    assert load_on(fit) == pytest.approx(other.load + workout.current.load)


@pytest.mark.parametrize("key", [INTERVALS, "ride_tempo_3x8", "ride_sweet_spot_3x8"])
def test_tuesdays_intervals_on_wednesday_are_a_day_late_and_thursdays_move(fit, owner, key):
    late = from_library(fit, key, 75)
    easy, thursday = fit.plan("endurance", 75, 1), fit.plan("vo2max", 60, 2)
    friday, _ = fit.plan("endurance", 60, 3), fit.plan("endurance", 90, 5)
    live_until(fit, "08:00", 1)
    done = ride(fit, "18:00", as_written(late.current))

    assert (became_of(late), became_of(easy)) == ("done", "replaced")
    assert note_on(done).startswith(f"That is Tuesday’s {late.current} done, a day late.")
    assert "did not get to" not in said(fit) and "Done a day late" in words(owner.get("/plan/"))
    fit.answer(fit.athlete.changes.get(state="pending"), "approve")
    assert (now_is(thursday), now_is(friday)) == (("recovery", 45), ("vo2max", 60))
    live_until(fit, "09:00", 2)
    assert proposals(fit) == [] and "Did you do this? Nothing" in today(owner)


def test_one_late_day_does_not_make_the_whole_week_late(fit, owner):
    late = from_library(fit, INTERVALS, 75)
    easy, _ = fit.plan("endurance", 75, 1), fit.plan("vo2max", 60, 2)
    live_until(fit, "08:00", 1)
    ride(fit, "18:00", as_written(late.current))
    assert "Today’s training is done." in today(owner) and "Nothing argues" not in today(owner)
    live_until(fit, "08:00", 1)
    ride(fit, "18:00", steady(70, 0.64))
    assert became_of(easy) == "replaced" and len(fit.log("memory")) == 1


def test_a_swapped_weekend_is_two_workouts_done(fit):
    long, short = fit.plan("long", 180), fit.plan("endurance", 90, 1)
    ride(fit, "09:00", steady(90, 0.66))
    live_until(fit, "08:00", 1)
    ride(fit, "09:00", steady(180, 0.68))
    done = plan.pairs(fit.athlete, [long, short])
    assert [round(done[each.pk].minutes) for each in (long, short)] == [180, 90]


@pytest.mark.parametrize("time", [EVENING, None])
def test_a_commute_is_extra_and_the_intervals_are_still_to_come(fit, time):
    for _ in range(4):
        live_until(fit, "07:00", 1)
        workout = from_library(fit, INTERVALS, 75, time=time)
        ride(fit, "07:30", steady(50, 0.55))
        assert became_of(workout) == "open"
    live_until(fit, "12:00")
    fit.check_in(fatigue=5, soreness=5)
    fit.tick()
    assert proposals(fit) == ["Threshold · 75 min → Recovery · 45 min"]
    assert list(memory.remembered(fit.athlete)) == []


@pytest.mark.parametrize("how", ["done", "typed", "sheet"])
def test_the_effort_that_the_workout_prescribes_is_done_as_planned(fit, owner, how):
    workout, tomorrow = from_library(fit, "ride_sweet_spot_3x8", 90), fit.plan("endurance", 60, 1)
    live_until(fit, "19:00")
    typed = {"date": fit.day(), "sport": "cycling", "minutes": 90, "rpe": 7}
    if how == "sheet":
        fit.upload(csv([typed]))
    else:
        owner.post(f"/workouts/{workout.pk}/done/" if how == "done" else "/activities/new/", typed)
    live_until(fit, "07:00", 1)

    assert load_on(fit, -1) == pytest.approx(workout.current.load)
    assert "hold back" not in note_on(fit.athlete.activities.get(date=fit.day(-1)))
    assert (proposals(fit), now_is(tomorrow)) == ([], ("endurance", 60))


def test_an_effort_beyond_what_was_prescribed_adds_load_in_proportion(fit, owner):
    workout = from_library(fit, "ride_sweet_spot_3x8", 90)
    owner.post(f"/workouts/{workout.pk}/done/", {"minutes": 90, "rpe": 9})
    assert 1.1 < load_on(fit) / workout.current.load < 1.35


@pytest.mark.parametrize("time", ["09:00", "18:00"])
def test_a_steady_ride_with_pulse_only_is_not_the_intervals(fit, owner, time):
    workout = from_library(fit, INTERVALS, 70)
    done = ride(fit, time, steady(70, 0.78), "pulse")
    assert became_of(workout) != "done"
    assert "The intervals of your Threshold · 70 min were not done in it." in note_on(done)
    assert debrief_of(done).outcome["effectiveness"] is None

    owner.post(f"/activities/{done.pk}/workout/", {"was": workout.pk})
    fit.tick()
    assert became_of(workout) == "done" and "were not done" in note_on(done)


def test_when_unsure_it_asks_and_one_tap_answers(fit, owner):
    late, easy = from_library(fit, INTERVALS, 75), fit.plan("endurance", 75, 1)
    fit.plan("endurance", 75, 3)
    live_until(fit, "08:00", 1)
    done = ride(fit, "18:00", as_written(late.current, 0.89))
    assert "on Wednesday. Does it count as this workout?" in today(owner) and not proposals(fit)
    for _ in range(2):
        owner.post(f"/workouts/{late.pk}/stand-in/", {"activity": done.pk, "counts": "true"})
    fit.tick()
    assert (became_of(late), became_of(easy)) == ("done", "replaced")
    assert "a day late" in note_on(done) and len(fit.log("activity")) == 1


def test_a_changed_pairing_takes_back_the_debrief_and_the_memory(fit, owner):
    for _ in range(3):
        live_until(fit, "08:00", 1)
        workout = fit.plan("endurance", 120)
        done = ride(fit, "14:00", steady(80, 0.66))
    assert len(memory.remembered(fit.athlete).filter(topic="habit:cut_short")) == 1
    owner.post(f"/activities/{done.pk}/workout/", {"was": "none"})
    fit.tick()
    assert became_of(workout) == "open" and "where the plan had" not in note_on(done)
    assert not memory.remembered(fit.athlete).filter(topic="habit:cut_short")


def group_ride(rider, load, minutes, offset=0):
    rider.upload(
        csv([{"date": rider.day(offset), "sport": "ride", "minutes": minutes, "load": load}])
    )
    rider.tick()
    return rider.athlete.activities.get(date=rider.day(offset))


def test_a_friday_group_ride_eases_saturday_and_leaves_sunday(fit, owner):
    fit.plan("rest", 0, 3)
    saturday, sunday = fit.plan("long", 210, 4), fit.plan("endurance", 90, 5)
    live_until(fit, "19:30", 3)
    done = group_ride(fit, 189, 150)
    live_until(fit, "21:00")

    assert "72 h" in note_on(done) and "would come too soon" in note_on(done)
    assert proposals(fit) == ["Long session · 3 h 30 min → Endurance · 60 min"]
    assert current_call(fit.athlete, fit.day(1)).entry.summary.endswith("needs to be easy.")
    live_until(fit, "08:00", 1)
    assert verdict(fit) == "MODIFY" and len(proposals(fit)) == len(mail.outbox) == 1
    fit.answer(fit.athlete.changes.get(state="pending"), "approve")
    live_until(fit, "08:00", 1)
    assert (now_is(saturday), now_is(sunday)) == (("endurance", 60), ("endurance", 90))


def test_a_huge_sunday_reaches_into_next_week_and_today_shows_the_proposal(fit, owner):
    fit.plan("long", 180, 5)
    _, tuesday = fit.plan("rest", 0, 6), from_library(fit, INTERVALS, 60, 7)
    live_until(fit, "18:00", 5)
    group_ride(fit, 381, 400)
    assert "Threshold · 60 min → Recovery · 45 min" in today(owner)

    fit.answer(fit.athlete.changes.get(state="pending"), "reject")
    live_until(fit, "08:00", 2)
    page = today(owner)
    assert (verdict(fit), proposals(fit), now_is(tuesday)) == ("MODIFY", [], ("threshold", 60))
    assert "Nothing argues" not in page and "Soigneur suggests Recovery · 45 min" in page


@pytest.mark.parametrize("mode", ["preview", "auto"])
def test_deleting_the_ride_takes_the_repair_back(fit, owner, mode):
    fit.use_mode(mode)
    fit.plan("rest", 0)
    long = fit.plan("long", 210, 1)
    done = group_ride(fit, 189, 150)
    assert fit.athlete.changes.exists()
    owner.post(f"/activities/{done.pk}/delete/")
    fit.tick()
    assert (proposals(fit), now_is(long)) == ([], ("long", 210))
    group_ride(fit, 189, 150)
    assert proposals(fit) or now_is(long) == ("endurance", 60)


def test_a_missed_session_is_never_made_up_the_day_after_the_long_ride(fit, owner):
    missed = fit.plan("vo2max", 60, 3)
    fit.plan("long", 180, 4)
    fit.plan("endurance", 90, 5)
    monday = fit.plan("endurance", 60, 6)
    live_until(fit, "19:00", 3)
    owner.post(f"/workouts/{missed.pk}/skipped/")
    fit.tick()
    assert fit.athlete.changes.get().items.get().workout == monday


def test_a_race_is_named_above_the_rest_day_that_follows(fit, owner):
    fit.plan("endurance", 60)
    fit.plan("rest", 0, 1)
    done = ride(fit, "10:00", steady(100, 0.92))
    owner.post(f"/activities/{done.pk}/workout/", {"was": "race"})
    live_until(fit, "08:00", 1)
    assert note_on(done).startswith("Race done")
    summary = current_call(fit.athlete, fit.day()).entry.summary
    assert summary.startswith("Rest day. You raced on Tue 3 March") and "MODIFY" not in today(owner)


def hard_levels(rider, days):
    ahead = plan.workouts(rider.athlete).filter(date__range=(rider.day(1), rider.day(days)))
    return {
        (w.original.kind, w.original.library_workout.level) for w in ahead if w.original.is_hard
    }


def test_three_silent_weeks_bring_one_question_and_the_plan_waits(rider, owner):
    with_season(rider, weeks=20)
    first_levels = dict(hard_levels(rider, 9))
    live_until(rider, "09:00", 21)

    (message,) = mail.outbox
    owner.force_login(rider.athlete)
    assert "Are you ill, away or resting" in message.body and "Training, but not" in today(owner)
    assert all(level <= first_levels.get(kind, 1) for kind, level in hard_levels(rider, 5))
    assert verdict(rider) == "MODIFY" and on(rider, 0).current.zone <= 3 and not proposals(rider)

    ride(rider, "17:00", as_written(on(rider, 0).current))
    planned = {w.date: w.current for w in plan.workouts(rider.athlete).filter(date__gt=rider.day())}
    assert not proposals(rider) and "Are you ill, away" not in today(owner)
    for _ in range(9):
        live_until(rider, "09:00", 1)
        assert on(rider, 0).current == planned[rider.day()]
        if on(rider, 0).minutes:
            ride(rider, "10:00", as_written(on(rider, 0).current))
    assert len(mail.outbox) - len(reviews_mailed()) <= 2 and not proposals(rider)


def test_someone_who_is_only_not_syncing_is_not_held_back(rider, owner):
    with_season(rider, weeks=20)
    live_until(rider, "09:00", 12)
    assert verdict(rider) == "MODIFY"
    owner.post(f"/questions/{rider.athlete.questions.get().pk}/", {"answer": "not_syncing"})
    rider.tick()
    ahead = plan.workouts(rider.athlete).filter(date__gte=rider.day())
    assert verdict(rider) == "GO" and all(each.current == each.original for each in ahead)


def test_the_way_back_from_a_holiday_is_in_the_calendar_beforehand(rider, owner):
    with_season(rider, weeks=20)
    goals.add_time_off(rider.athlete, rider.day(1), rider.day(17), 0, "Holiday", rider.origin)
    rider.tick()
    back = plan.workouts(rider.athlete).filter(date__range=(rider.day(18), rider.day(28)))
    planned = {each.date: each.current for each in back}
    assert sum(each.current.load < each.original.load for each in back) >= 3

    live_until(rider, "09:00", 5)
    assert "Time off" in today(owner) and " GO " not in today(owner)
    live_until(rider, "09:00", 12)
    for _ in planned:
        live_until(rider, "09:00", 1)
        assert on(rider, 0).current == planned[rider.day()]
        if on(rider, 0).minutes:
            ride(rider, "10:00", as_written(on(rider, 0).current))
    assert len(mail.outbox) - len(reviews_mailed()) == rider.athlete.changes.count() == 1


def test_the_way_back_from_an_illness_is_one_proposal_that_outlives_its_first_day(fit):
    week = [fit.plan("endurance" if n % 2 else "threshold", 90, n) for n in range(3, 12)]
    fit.check_in(sick=True, fever=True)
    live_until(fit, "07:00", 3)
    mail.outbox.clear()
    fit.check_in(sick=False)
    live_until(fit, "09:00", 2)
    change = fit.athlete.changes.get(state="pending")
    fit.answer(change, "approve")
    assert [now_is(each) != (each.original.kind, 90) for each in week] == [False] * 2 + [True] * 7
    live_until(fit, "09:00", 2)
    assert not proposals(fit) and sum("Proposed" in each.subject for each in mail.outbox) == 1
    fit.answer(change, "undo")
    assert [now_is(each)[1] == 90 for each in week[2:]] == [False] * 2 + [True] * 5
