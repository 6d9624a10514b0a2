import datetime as dt

import pytest
from django.utils import timezone

from agents.planning import conflicts
from agents.planning.workouts import Details, add_workout
from tests.agents.services.google.days import at, planned, poll
from tests.fakes.google import FakeGoogle
from training.metrics.workouts import Prescription


def test_a_clash_shows_beside_the_workout_for_as_long_as_it_stands(rider, owner, outside):
    google = outside.add(FakeGoogle())
    google.connect(rider)
    workout = planned(rider)

    def shown():
        pages = ("/", "/plan/", f"/workouts/{workout.pk}/")
        return {"clashes with your calendar" in owner.get(page).text for page in pages}

    meeting = google.add("Meeting", at(rider, "18:00"))
    poll(rider)
    # The proposal to move it says enough.
    assert shown() == {False}
    rider.answer(rider.athlete.changes.get(), "reject")
    assert shown() == {True}
    google.remove(meeting)
    poll(rider)
    assert shown() == {False}


@pytest.mark.parametrize(
    ("start", "end", "clashes"),
    [
        ("12:00", "13:00", []),
        ("18:30", "18:45", ["ride"]),
        # The run moves with the ride.
        ("19:10", "19:20", ["ride"]),
        ("19:30", "20:00", []),
        ("00:00", "23:59", ["ride", "untimed"]),
    ],
)
def test_a_brick_clashes_as_a_whole_and_an_untimed_workout_when_no_gap_is_left(
    rider, start, end, clashes
):
    ride = rider.plan("endurance", 60, 1, time=dt.time(18))
    after = Details(rider.day(1), Prescription("endurance", 30, sport="running"), dt.time(19))
    run = add_workout(rider.athlete, after, rider.origin)
    untimed = rider.plan("endurance", 45, 1)
    rider.athlete.busy_times.create(start=at(rider, start, 1), end=at(rider, end, 1))
    found = conflicts.clashing(rider.athlete, [ride, run, untimed], timezone.now())
    assert found == {{"ride": ride.pk, "untimed": untimed.pk}[name] for name in clashes}
