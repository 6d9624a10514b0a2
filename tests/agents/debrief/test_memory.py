import pytest

from agents import memory
from agents.models import Memory
from agents.planning import goals
from athletes.transactions import Refused
from tests.agents.debrief.scenes import fade, intervals, note_on, ride, say
from tests.fakes.model import call
from training import retention

FADES = "Your later intervals tend to fade."


def remembered(rider):
    return [each.text for each in memory.remembered(rider.athlete)]


def test_the_fortieth_debrief_refers_to_the_twelfth_without_its_streams(rider):
    for number in range(1, 40):
        rider.go_to("08:00", 1)
        intervals(rider) if number == 12 else ride(rider, [150] * 60)
    assert len(rider.log("post_workout")) == 39
    retention.delete_streams(rider.athlete.activities.all())
    # Or an all-time record would be the news.
    rider.athlete.activities.update(best_efforts={})
    rider.go_to("08:00", 1)

    note = note_on(intervals(rider, 1.03, 1.03, 1.03))
    assert "averaged 255 W, up from 248 W on Sun 15 March." in note


def test_a_deleted_ride_is_no_best_to_compare_with(rider):
    intervals(rider).delete()
    rider.go_to("08:00", 1)
    assert "up from" not in note_on(intervals(rider, 1.03, 1.03, 1.03))


def test_a_habit_is_learnt_used_and_dropped(rider):
    fade(rider, 2)
    assert FADES not in remembered(rider)
    fade(rider, 1)
    assert FADES in remembered(rider)
    assert "It fits a pattern: your later intervals tend to fade." in note_on(fade(rider, 1))

    rider.plan("vo2max", 60, offset=1)
    reasons = [sentence.text for sentence in rider.run("audit")[0].content.reasoning]
    assert f"Worth remembering: {FADES}" in reasons

    fade(rider, 5, last=1)
    assert FADES not in remembered(rider)
    assert f"No longer seems true: {FADES}" in [entry.summary for entry in rider.log("memory")]


def test_a_correction_sticks(owner, rider):
    fade(rider)
    habit = rider.athlete.memories.get(topic="habit:faded")
    owner.force_login(rider.athlete)
    owner.post(f"/memory/{habit.pk}/", {"text": "I only fade without breakfast."})
    assert "pattern" not in note_on(fade(rider, 1))
    fade(rider, 4, last=1)

    assert "I only fade without breakfast." in remembered(rider)
    assert FADES not in remembered(rider)
    assert "In your own words, 6 March 2026" in owner.get("/memory/").text


def test_a_deleted_memory_is_not_learnt_again_or_found_by_chat(owner, rider, model):
    model.will("Fine. Fine.")
    fade(rider)
    owner.post(f"/memory/{rider.athlete.memories.get().pk}/delete/")
    fade(rider, 1)
    assert remembered(rider) == []

    model.requests.clear()
    model.will([call("read_log", search="memory")], "Nothing much.")
    say(rider, "What do you remember?")
    assert "Memory changed." in model.results[0]
    assert "tend to fade" not in model.everything_sent


def test_every_write_is_logged_and_text_stays_text(owner, rider):
    owner.post("/memory/", {"category": "constraint", "text": "<b>Swim</b>\n on Wednesdays"})
    known = rider.athlete.memories.get()
    assert "&lt;b&gt;Swim&lt;/b&gt; on Wednesdays" in owner.get("/memory/").text
    rider.plan("endurance", 60, offset=1)
    assert "Swim" in rider.run("audit")[0].content.reasoning[-1].text

    owner.post(f"/memory/{known.pk}/", {"text": "Swim on Mondays"})
    owner.post(f"/memory/{known.pk}/delete/")
    assert [entry.summary.split(":")[0] for entry in rider.log("memory")] == [
        "Remembered",
        "Corrected a memory",
        "Deleted a memory",
    ]
    assert owner.get(f"/memory/{known.pk}/").status_code == 404


def test_goals_come_from_the_plan_itself(owner, rider):
    goal = goals.save_goal(rider.athlete, {"name": "Fondo", "date": rider.day(9)}, rider.origin)
    assert "The A goal “Fondo”" in owner.get("/memory/").text
    goals.remove(rider.athlete, goal, rider.origin)
    assert "Fondo" not in owner.get("/memory/").text


def test_memory_has_limits(rider):
    with pytest.raises(Refused, match="up to 300 characters"):
        memory.add(rider.athlete, "note", "x" * 301, rider.origin)
    for number in range(memory.MOST_TOLD):
        memory.add(rider.athlete, Memory.Category.NOTE, f"Note {number}", rider.origin)
    with pytest.raises(Refused, match="Delete one first"):
        memory.add(rider.athlete, "note", "One more", rider.origin)
