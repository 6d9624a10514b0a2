import pytest

from tests.agents.debrief.scenes import ride
from tests.agents.planning.scenes import coach_plans, with_season
from training import plan
from training.dates import monday_of
from training.prescribing import full_tests, gentlest


@pytest.fixture
def due(rider):
    """Seven weeks after giving an FTP, with a season, a power meter and a hard day tomorrow."""
    rider.go_to("08:00", 49)
    with_season(rider)
    rider.athlete.workouts.update(cancelled=True)
    rider.use_mode("auto")
    ride(rider, [150] * 1800, -1)
    return coach_plans(rider, "threshold", 3, offset=1)


def all_out_efforts(rider):
    return rider.athlete.changes.filter(entry__key__startswith="all-out:")


def test_old_evidence_puts_one_effort_into_a_hard_workout_and_no_second(rider, due):
    before = due.current
    rider.run()
    due.refresh_from_db()
    assert due.template == "ride_test_12"
    assert due.minutes <= before.minutes and due.current.load <= before.load

    rider.answer(all_out_efforts(rider).get(), "undo")
    coach_plans(rider, "vo2max", 3, offset=3)
    rider.run()
    assert all_out_efforts(rider).count() == 1


def test_it_asks_one_who_wants_to_be_asked(rider, due):
    rider.use_mode("preview")
    rider.run()
    due.refresh_from_db()
    assert (all_out_efforts(rider).get().state, due.kind) == ("pending", "threshold")


@pytest.mark.parametrize("why", ["recovery week", "no sensor", "fresh evidence", "race"])
def test_it_waits(rider, due, why):
    if why == "recovery week":
        season = plan.season_of(rider.athlete)
        season.weeks[monday_of(due.date).isoformat()]["type"] = "recovery"
        season.save()
    elif why == "no sensor":
        rider.athlete.activities.update(best_efforts={})
    elif why == "fresh evidence":
        ride(rider, [140] * 600 + [280] * 1200 + [140] * 600, -9)
    else:
        rider.plan("race", 60, offset=5)
    rider.run()
    assert not all_out_efforts(rider).exists()


def test_a_test_that_someone_asks_for_is_a_full_one():
    assert [each.key for each in full_tests("cycling")] == ["ride_test_short", "ride_test"]
    assert gentlest("running", "test", 30).template == "run_test_20"
