"""More departures from the plan: second thoughts, commutes, races, holidays and late files."""

import datetime as dt

import pytest
from django.core import mail

from agents.planning import goals
from agents.readiness.current import current_call
from tests.agents.debrief.scenes import note_on
from tests.agents.planning.scenes import on, with_season
from tests.rider import csv, now_is
from tests.untidy import as_written, at, became_of, file_of, live_until, load_on, ride, steady
from tests.web.coach.coach import Coach
from tests.web.pages.charts import words
from tests.web.pages.plans import from_library, start_plan
from training import plan

INTERVALS = "ride_threshold_3x10"


def row(rider, minutes, load, sport="ride", offset=0, **more):
    rider.upload(
        csv([{"date": rider.day(offset), "sport": sport, "minutes": minutes, "load": load, **more}])
    )
    rider.tick()
    return rider.athlete.activities.order_by("pk").last()


def pending(rider):
    return list(rider.athlete.changes.filter(state="pending"))


def said(rider):
    return " ".join(entry.text() for entry in rider.log())


def answer(rider, owner, reply):
    owner.force_login(rider.athlete)
    owner.post(f"/questions/{rider.athlete.questions.get().pk}/", {"answer": reply})
    rider.tick()


def test_an_approved_way_back_from_fever_survives_the_first_ride(rider, owner):
    with_season(rider, weeks=20)
    live_until(rider, "09:00", 6)
    answer(rider, owner, "fever")
    live_until(rider, "09:00", 4)
    rider.check_in(sick=False)
    rider.tick()
    for change in pending(rider):
        rider.answer(change, "approve")
    live_until(rider, "19:00", 1)
    agreed = on(rider, 1).minutes
    row(rider, on(rider, 0).minutes, round(on(rider, 0).current.load))
    assert (on(rider, 1).minutes <= agreed + 10, pending(rider)) == (True, []), (
        agreed,
        on(rider, 1).current,
    )


@pytest.mark.parametrize("order", ["file first", "done first"])
def test_done_after_a_shorter_morning_ride_counts_once(fit, owner, order):
    workout = fit.plan("endurance", 60)
    live_until(fit, "20:00")
    steps = [
        lambda: fit.upload(file_of(at(fit, "07:00"), steady(44, 0.66))),
        lambda: owner.post(f"/workouts/{workout.pk}/done/", {"minutes": 60}),
    ]
    for step in steps[:: 1 if order == "file first" else -1]:
        step()
        fit.tick()
    assert load_on(fit) < 50


def test_done_after_a_run_in_place_of_the_ride_counts_once(fit, owner):
    workout = from_library(fit, "ride_endurance", 60)
    live_until(fit, "20:00")
    row(fit, 60, 55, "run", time="18:00")
    owner.post(f"/workouts/{workout.pk}/done/", {"minutes": 60})
    assert load_on(fit) == 55


def test_skipped_and_then_ridden_after_all_is_not_made_up_tomorrow(fit, owner):
    fit.use_mode("auto")
    workout = from_library(fit, INTERVALS, 75)
    tomorrow, *_ = [fit.plan("endurance", 75, n) for n in (1, 2, 3)]
    owner.post(f"/workouts/{workout.pk}/skipped/")
    fit.tick()
    ride(fit, "18:00", as_written(workout.current, 0.92))
    assert now_is(tomorrow) == ("endurance", 75)


def marathon(fit):
    from_library(fit, "run_endurance", 50, 1)
    hard = from_library(fit, "run_threshold_3x10", 60, 2)
    from_library(fit, "run_endurance", 50, 3)
    live_until(fit, "14:00")
    return hard, row(fit, 205, 280, "run", time="09:00")


def test_no_threshold_run_is_added_three_days_after_a_marathon(fit):
    marathon(fit)
    assert not [i.new for c in pending(fit) for i in c.items.all() if i.new.is_hard]


def test_the_day_after_a_marked_marathon_is_off_in_an_own_plan_too(fit, owner):
    _, race = marathon(fit)
    owner.post(f"/activities/{race.pk}/workout/", {"was": "race"})
    fit.tick()
    for change in pending(fit):
        fit.answer(change, "approve")
    assert on(fit, 1).kind in ("rest", "recovery")


def test_a_holiday_with_an_own_plan_is_not_go(fit, owner):
    fit.plan("vo2max", 60, 1)
    fit.plan("long", 180, 2)
    goals.add_time_off(fit.athlete, fit.day(1), fit.day(9), 0, "Holiday", fit.origin)
    live_until(fit, "09:00", 2)
    page = words(owner.get("/"))
    assert (" GO " in page, "Did you do" in page, "Time off" in page) == (False, False, True)


def test_the_long_ride_on_sunday_is_saturdays_a_day_late(fit):
    long, _ = fit.plan("long", 180), fit.plan("endurance", 120, 1)
    live_until(fit, "08:00", 1)
    done = ride(fit, "09:00", steady(160, 0.67))
    assert became_of(long) in ("done", "unsure"), note_on(done)


def test_an_easy_row_is_not_the_threshold_session(fit):
    workout = from_library(fit, INTERVALS, 75)
    live_until(fit, "19:00")
    done = row(fit, 75, 58)  # Exactly the load of Endurance · 75 min.
    assert became_of(workout) != "done", note_on(done)


def test_the_ride_home_does_not_finish_the_evenings_workout(fit):
    workout = fit.plan("endurance", 60, time=dt.time(19, 30))
    live_until(fit, "18:00")
    row(fit, 35, 18, time="07:30")
    home = row(fit, 36, 19, time="17:00")
    assert became_of(workout) != "done", note_on(home)


def test_commutes_on_a_day_that_went_to_plan_do_not_cap_tomorrow(fit):
    workout = from_library(fit, "ride_sweet_spot_3x12", 75)
    fit.plan("endurance", 60, 1)
    live_until(fit, "21:00")
    row(fit, 35, 18, time="07:30")
    row(fit, 36, 19, time="17:00")
    row(fit, 75, round(workout.current.load), time="19:00")
    live_until(fit, "08:00", 1)
    call = current_call(fit.athlete, fit.day())
    assert call.decision.verdict == "GO", call.entry.summary


def test_a_long_ride_in_two_parts_is_not_told_it_was_short(fit):
    fit.plan("long", 210)
    live_until(fit, "15:00")
    fit.upload(
        file_of(at(fit, "08:00"), steady(100, 0.68)), file_of(at(fit, "12:00"), steady(110, 0.68))
    )
    fit.tick()
    assert "A shorter session still counts" not in said(fit)


def test_correcting_the_load_takes_back_the_hard_session(fit, owner):
    fit.plan("endurance", 75)
    fit.plan("threshold", 60, 1)
    live_until(fit, "19:00")
    done = row(fit, 75, 155)
    owner.post(
        f"/activities/{done.pk}/edit/",
        {"sport": "cycling", "date": fit.day(), "minutes": 75, "load": 55},
    )
    fit.tick()
    assert not pending(fit), note_on(done)


@pytest.mark.full
def test_a_spin_on_holiday_does_not_double_the_way_back(rider):
    with_season(rider, weeks=20)
    goals.add_time_off(rider.athlete, rider.day(1), rider.day(16), 0, "Holiday", rider.origin)
    live_until(rider, "15:00", 8)
    first_back = on(rider, 10).minutes
    row(rider, 40, 20)
    assert (on(rider, 10).minutes, rider.athlete.changes.count()) == (first_back, 1)


@pytest.mark.full
def test_files_that_fill_a_silence_are_not_scolded(rider, owner):
    with_season(rider, weeks=20)
    live_until(rider, "08:00", 13)
    past = plan.workouts(rider.athlete).filter(date__lt=rider.day(), minutes__gt=0)
    rider.upload(
        csv(
            [
                {
                    "date": w.date,
                    "sport": "ride",
                    "minutes": w.original.minutes,
                    "load": round(w.original.load),
                }
                for w in past
            ]
        )
    )
    rider.tick()
    assert "went well past the plan" not in said(rider)


def test_an_illness_does_not_bring_two_emails_a_day(fit):
    for n in range(7):
        fit.plan("endurance", 75, n)
    fit.check_in(sick=True, fever=True)
    live_until(fit, "21:00", 5)
    assert len(mail.outbox) <= 6, len(mail.outbox)


def test_the_call_on_a_free_day_is_not_modify(fit, owner):
    late = from_library(fit, INTERVALS, 75)
    live_until(fit, "08:00", 1)
    fit.plan("endurance", 60)
    ride(fit, "18:00", as_written(late.current))
    live_until(fit, "08:00", 1)
    assert "MODIFY" not in words(owner.get("/"))


def test_the_call_above_a_workout_done_early_is_not_modify(fit, owner):
    fit.plan("rest", 0)
    early = from_library(fit, INTERVALS, 75, 1)
    ride(fit, "18:00", as_written(early.current))
    live_until(fit, "08:00", 1)
    assert "MODIFY" not in words(owner.get("/"))


def test_the_debrief_knows_of_this_evenings_intervals(fit):
    fit.plan("endurance", 60, time=dt.time(7))
    from_library(fit, INTERVALS, 60, time=dt.time(18))
    fit.plan("endurance", 60, 1)
    live_until(fit, "09:00")
    fit.upload(file_of(at(fit, "07:00"), steady(60, 0.65)))
    fit.tick()
    note = note_on(fit.athlete.activities.get(date=fit.day()))
    assert "Threshold · 60 min is still to come" in note and "12 h" not in note, note


@pytest.mark.full
def test_resting_after_a_marathon_is_no_silence(rider, owner):
    with_season(rider, weeks=20)
    live_until(rider, "14:00", 5)
    race = row(rider, 205, 280, "run", time="09:00")
    owner.post(f"/activities/{race.pk}/workout/", {"was": "race"})
    mail.outbox.clear()
    live_until(rider, "09:00", 7)
    assert not [each.subject for each in mail.outbox if "No training" in each.subject]


@pytest.mark.full
def test_day_2_after_a_break_needs_a_day_1(rider):
    with_season(rider, weeks=20)
    goals.add_time_off(rider.athlete, rider.day(1), rider.day(9), 0, "Holiday", rider.origin)
    live_until(rider, "09:00", 12)
    assert "day 2 after a break" not in current_call(rider.athlete, rider.day()).entry.summary


def test_an_unanswered_return_is_not_go_for_intervals_after_14_days_off(rider):
    with_season(rider, weeks=20)
    goals.add_time_off(rider.athlete, rider.day(1), rider.day(9), 0, "Holiday", rider.origin)
    live_until(rider, "09:00", 14)
    call = current_call(rider.athlete, rider.day())
    assert call.decision.verdict != "GO", (call.entry.summary, on(rider, 0).current)


def test_advice_on_the_way_back_is_a_sentence_and_comes_once(rider):
    with_season(rider, weeks=20)
    rider.use_mode("recommend")
    goals.add_time_off(rider.athlete, rider.day(1), rider.day(15), 0, "Holiday", rider.origin)
    rider.tick()
    assert "Would have changed Your way back" not in mail.outbox[-1].subject


def test_advice_for_one_day_is_mailed_once(fit):
    fit.use_mode("recommend")
    fit.plan("rest", 0)
    fit.plan("long", 180, 1)
    live_until(fit, "19:00")
    row(fit, 120, 189)
    live_until(fit, "08:00", 1)
    assert len(mail.outbox) == 1, [each.subject for each in mail.outbox]


@pytest.mark.full
def test_a_newcomer_who_has_not_begun_gets_no_recovery_week(rider, owner):
    start_plan(owner, rider)
    live_until(rider, "09:00", 13)
    week = [on(rider, n).minutes for n in range(7)]
    assert sum(week) >= 180, week


def test_a_short_morning_ride_on_the_long_day_is_asked_about(fit):
    long = fit.plan("long", 180)
    ride(fit, "09:00", steady(80, 0.68))
    assert became_of(long) != "open"


def test_the_coach_does_not_see_modify_above_a_rest_day(fit):
    kim = Coach("kim", fit)
    fit.plan("endurance", 60)
    fit.plan("rest", 0, 1)
    row(fit, 120, 189)
    live_until(fit, "08:00", 1)
    kim.browser.force_login(kim.account)
    assert "MODIFY" not in words(kim.browser.get("/coach/", follow=True))
