from tests.agents.services.google.days import at, planned, poll
from tests.fakes.google import FakeGoogle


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
