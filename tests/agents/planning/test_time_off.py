"""Time off and restrictions over workouts that a person entered or imported."""

from agents.planning import goals
from tests.agents.planning.scenes import with_season
from tests.rider import csv, now_is
from tests.several import day_of, planned
from training import plan


def imported(rider):
    rows = [("threshold", 60, "Ride"), ("endurance", 40, "Run"), ("long", 180, "Ride")]
    columns = ("workout", "minutes", "sport")
    rider.upload(
        csv(
            [
                {"date": rider.day(n), **dict(zip(columns, row, strict=True))}
                for n, row in enumerate(rows, 1)
            ]
        )
    )


def minutes(rider):
    return [each.minutes for each in plan.workouts(rider.athlete)]


def away(rider, first=1, last=3, minutes=0):
    goals.add_time_off(rider.athlete, rider.day(first), rider.day(last), minutes, "", rider.origin)
    return rider.athlete.time_off.latest("pk")


def waiting(rider):
    return rider.athlete.changes.filter(state="pending")


def test_it_is_one_proposal_and_removing_it_offers_them_back(rider, owner, mailoutbox):
    rider.use_mode("auto")
    imported(rider)
    before = [each.current for each in plan.workouts(rider.athlete)]
    form = {"first": rider.day(1), "last": rider.day(3), "minutes": 0}
    page = owner.post("/plan/time-off/new/", form, follow=True).text
    assert "Your own workouts on those days" in page and minutes(rider) == [60, 40, 180]
    rider.work()
    assert len(mailoutbox) == 1

    rider.answer(waiting(rider).get(), "approve")
    rider.work()
    assert minutes(rider) == [0, 0, 0] and not waiting(rider)
    goals.remove(rider.athlete, rider.athlete.time_off.get(), rider.origin)
    rider.answer(waiting(rider).get(), "approve")
    assert [each.current for each in plan.workouts(rider.athlete)] == before


def test_removing_it_withdraws_what_was_not_answered(rider):
    imported(rider)
    goals.remove(rider.athlete, away(rider), rider.origin)
    assert rider.athlete.changes.get().state == "superseded"


def test_limits_that_overlap_are_one_proposal_and_come_off_one_by_one(rider):
    imported(rider)
    limit = away(rider, minutes=45)
    goals.add_restriction(rider.athlete, "running", rider.day(1), rider.day(9), rider.origin)
    rider.answer(waiting(rider).get(), "approve")
    assert minutes(rider) == [45, 0, 45]
    goals.remove(rider.athlete, limit, rider.origin)
    rider.answer(change := waiting(rider).get(), "approve")
    assert minutes(rider) == [60, 0, 180]
    rider.answer(change, "undo")
    assert minutes(rider) == [45, 0, 45]


def test_an_answer_that_comes_late_applies_to_the_days_that_are_left(rider):
    imported(rider)
    away(rider)
    rider.go_to("08:00", 2)
    rider.run()
    rider.answer(waiting(rider).get(), "approve")
    assert minutes(rider) == [60, 0, 0]


def test_a_race_and_what_is_protected_get_only_advice(rider, mailoutbox):
    race = rider.plan("race", 120, 2)
    rider.plan("endurance", 60, 3, "Club ride", protected=True)
    away(rider)
    rider.work()
    assert now_is(race) == ("race", 120) and not waiting(rider)
    (message,) = mailoutbox
    assert "your race on Thu 5 March and Club ride on Fri 6 March" in message.body


def test_in_a_season_only_a_persons_own_days_need_a_proposal(rider):
    with_season(rider, weeks=4)
    plan.workouts(rider.athlete).filter(date=rider.day(2)).update(cancelled=True)
    planned(rider, "06:30", "cycling", "endurance", 30, 2)
    rider.plan("threshold", 60, 2)
    away(rider, 1, 5)
    change = waiting(rider).get()
    assert {item.workout.date for item in change.items.all()} == {rider.day(2)}
    rider.answer(change, "approve")
    assert not any(minutes for n in range(1, 6) for *_, minutes in day_of(rider, n))


def test_a_plan_that_is_imported_later_is_asked_about_once(rider):
    away(rider, 2, 3)
    imported(rider)
    rider.answer(change := waiting(rider).get(), "reject")
    imported(rider)
    assert change.items.count() == 2 and not waiting(rider)
