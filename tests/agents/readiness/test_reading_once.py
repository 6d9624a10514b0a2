"""A run reads the athlete once, and again only when something has changed."""

import datetime as dt

import pytest
from django.db import connection

from agentlog.content import statement
from agentlog.kinds import Kind
from agents.jobs import worker
from agents.planning import outcomes, selecting
from agents.readiness import calls
from agents.readiness.inputs.lately import Lately
from agents.readiness.inputs.records import REACH, Records
from athletes.models import Athlete, Job, Lane
from athletes.transactions import atomic_for
from tests.agents.planning.scenes import coach_plans, on, ride_as_planned, with_season
from tests.rider import kinds
from training import history, plan
from training.models import Activity, WellnessDay

pytestmark = pytest.mark.both_databases


def next_morning(rider, is_bad=False):
    """The queries of the whole job, and the kinds of entry that it wrote."""
    ride_as_planned(rider)
    rider.go_to("06:00", 1)
    rider.slept_badly() if is_bad else rider.slept(hrv=60, resting_hr=50)
    job, before, sent = rider.queue("morning"), len(rider.log()), []

    def count(execute, sql, *rest):
        # Outside a test, these are the transactions themselves.
        sent.extend([] if "SAVEPOINT" in sql else [sql])
        return execute(sql, *rest)

    with connection.execute_wrapper(count):
        worker.work(rider.athlete.pk, Lane.DECIDING)
    job.refresh_from_db()
    assert job.state == Job.State.DONE
    return len(sent), kinds(rider.log()[before:])


def add_years(rider, years):
    athlete, days = rider.athlete, [rider.day(-back) for back in range(40, 365 * years)]
    Activity.objects.bulk_create(
        Activity(athlete=athlete, date=day, sport="cycling", load=45) for day in days
    )
    WellnessDay.objects.bulk_create(
        WellnessDay(athlete=athlete, date=day, source="csv", values={"hrv": 60}) for day in days
    )
    Athlete.objects.update(onboarded_at=athlete.onboarded_at - dt.timedelta(365 * years))


@pytest.mark.parametrize("years", [0, 5])
def test_an_ordinary_morning_takes_25_queries_however_long_the_history(rider, years):
    add_years(with_season(rider), years)
    next_morning(rider)
    assert next_morning(rider) == (25, ["readiness", "workout_selection"])


def test_a_hard_day_s_outlook_makes_it_29(rider):
    next_morning(with_season(rider))
    levels = {"levels": {"cycling": {"threshold": 4.0}}}
    with atomic_for(rider.athlete, rider.origin) as tx:
        tx.log(Kind.LEVEL, statement("A level.", outcome=levels))
    plan.workouts(rider.athlete).filter(date=rider.day(1)).update(cancelled=True)
    coach_plans(rider, "threshold", 2, offset=1)
    assert next_morning(rider) == (29, ["readiness", "workout_selection", "prediction"])


def test_easing_the_workout_after_a_bad_night_makes_it_46(rider):
    next_morning(with_season(rider))
    plan.workouts(rider.athlete).filter(date=rider.day(1)).update(cancelled=True)
    coach_plans(rider, "threshold", 2, offset=1)
    written = ["readiness", "workout_selection", "load_adjustment", "proposed_adaptation"]
    assert next_morning(rider, is_bad=True) == (46, written)


def just_before(monkeypatch, module, step, meanwhile):
    real = getattr(module, step)

    def late(*arguments, **options):
        meanwhile()
        return real(*arguments, **options)

    monkeypatch.setattr(module, step, late)


def elsewhere(rider):
    return Athlete.objects.get(pk=rider.athlete.pk)


def test_what_is_logged_between_the_read_and_the_lock_is_seen(rider, monkeypatch):
    workout = coach_plans(rider, "threshold", 2)

    def skip():
        outcomes.mark_skipped(elsewhere(rider), workout.pk, True, rider.origin)

    just_before(monkeypatch, selecting, "confirm_todays", skip)
    assert "workout_selection" not in kinds(rider.run())


def test_a_setting_changed_between_the_read_and_the_lock_is_obeyed(rider, monkeypatch):
    rider.use_mode("auto")
    workout = rider.plan("vo2max", 75)
    rider.slept_badly()
    just_before(
        monkeypatch, calls, "record_caps", lambda: rider.consent("automatic_changes", False)
    )
    rider.run()
    assert (on(rider, 0).current, rider.athlete.changes.get().state) == (workout.current, "pending")


@pytest.mark.parametrize("is_ridden", [False, True])
def test_a_swap_rests_on_what_an_import_has_brought_and_not_yet_logged(
    rider, monkeypatch, is_ridden
):
    skipped = coach_plans(rider, "threshold", 2, offset=-7)
    outcomes.mark_skipped(rider.athlete, skipped.pk, True, rider.origin)
    workout = coach_plans(rider, "threshold", 3)

    def bring_in():
        done = {"moving_s": 60 * workout.minutes, "load": workout.current.load}
        with atomic_for(athlete := elsewhere(rider), rider.origin):
            athlete.activities.create(date=rider.day(), sport="cycling", **done)

    if is_ridden:
        just_before(monkeypatch, selecting, "confirm_todays", bring_in)
    rider.run()
    assert rider.athlete.changes.exists() != is_ridden


def test_records_say_what_reading_each_thing_by_itself_would(rider):
    with_season(rider)
    for day in range(9):
        rider.go_to("18:00", 1)
        if day % 3:
            ride_as_planned(rider)
    athlete, today = rider.athlete, rider.day()
    records = Records(athlete, today, today)
    for first, last in [(today, today), (today - REACH, today), (rider.day(-3), rider.day(8))]:
        assert records.span(first, last) == plan.span(athlete, first, last)
        shared, alone = Lately(athlete, today).span(first, last), plan.span(athlete, first, last)
        for name in ("workouts", "done", "finished", "sessions"):
            assert getattr(shared, name) == getattr(alone, name)
    assert records.span(today - REACH, today).done
    assert records.state_on(today) == history.state_on(athlete, today)
    assert records.preferences == plan.preferences_of(athlete)
    assert records.season == plan.season_of(athlete)
