import pytest

from tests.rider import kinds, now_is


@pytest.fixture
def tired(rider):
    rider.go_to("20:00")
    rider.overreached(until=0)
    return rider


def test_deep_fatigue_turns_a_hard_workout_into_recovery_in_the_athletes_own_numbers(tired):
    workout = tired.plan("vo2max", 75, offset=1)
    audit, proposal = tired.run("audit")
    assert audit.summary == "Form is −38, the third day below −20. Tomorrow needs to be easy."
    assert (audit.kind, audit.about) == ("load_audit", tired.day(1))
    assert audit.outcome["verdict"] == "MODIFY"
    assert "below your cut-off of −30 for 2 days now" in audit.text()
    assert proposal.summary == "VO2max · 75 min → Recovery · 45 min"

    assert now_is(workout) == ("vo2max", 75)
    tired.answer(tired.athlete.changes.get(), "approve")
    assert now_is(workout) == ("recovery", 45)


def test_an_easy_workout_is_approved_as_planned_and_the_morning_agrees(tired):
    tired.plan("endurance", 90, offset=1)
    (audit,) = tired.run("audit")
    assert audit.summary.endswith("Tomorrow’s Endurance · 90 min is approved as planned.")
    tired.go_to("06:30", 1)
    assert kinds(tired.run()) == ["readiness"]


def test_fourteen_steady_days_of_70_are_not_fatigue(rider):
    rider.rode([70] * 14, until=0)
    rider.plan("vo2max", 75, offset=1)
    (audit,) = rider.run("audit")
    assert audit.summary == "Form is 0. Tomorrow’s VO2max · 75 min is approved as planned."
    assert rider.decision().verdict == "GO"


def test_the_threshold_is_the_athletes_own(tired):
    tired.set(form_threshold=-45)
    tired.plan("vo2max", 75, offset=1)
    assert [entry.outcome["verdict"] for entry in tired.run("audit")] == ["GO"]


def test_running_it_twice_changes_nothing_twice(tired):
    tired.use_mode("auto")
    workout = tired.plan("vo2max", 75, offset=1)
    assert kinds(tired.run("audit")) == ["load_audit", "workout_adaptation"]
    assert tired.run("audit") == []
    assert (now_is(workout), workout.revision) == (("recovery", 45), 2)


def test_the_morning_does_not_propose_again_what_is_pending(tired):
    tired.plan("vo2max", 75, offset=1)
    tired.run("audit")
    tired.go_to("06:30", 1)
    assert kinds(tired.run()) == ["readiness", "load_adjustment"]
    assert tired.athlete.changes.get().state == "pending"


def test_a_ride_uploaded_after_the_audit_brings_a_new_one(rider):
    rider.go_to("20:00")
    rider.rode([50] * 40 + [160] * 2)
    rider.plan("vo2max", 75, offset=1)
    rider.tick()
    rider.rode([200], until=0)
    rider.work()
    assert [entry.outcome["verdict"] for entry in rider.log("load_audit")] == ["GO", "MODIFY"]
    assert rider.athlete.changes.get().day == rider.day(1)


def test_a_guessed_form_is_not_quoted_as_a_fact(rider):
    rider.rode([250] * 5, until=0)
    (audit,) = rider.run("audit")
    assert audit.summary.startswith("Your history is too short to judge fatigue.")
