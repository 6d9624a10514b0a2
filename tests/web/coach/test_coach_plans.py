import pytest
from django.urls import reverse

from agents.planning import goals, seasons
from tests.rider import Rider, now_is
from tests.several import brick, day_of
from tests.web.coach.coach import Coach, text
from training import plan


@pytest.fixture
def bea(rider, clock):
    return Rider("bea", clock)


@pytest.fixture
def kim(rider, bea):
    return Coach("kim", rider, bea)


def planned(rider):
    workouts = plan.workouts(rider.athlete).filter(minutes__gt=0)
    return [((w.date - rider.day()).days, w.kind, w.minutes) for w in workouts]


def test_the_roster_starts_with_who_most_needs_attention(rider, bea, kim, clock):
    cy = Rider("cy", clock)
    kim.take_on(cy)
    bea.rode([50] * 20, until=-10)
    cy.use_mode("supervised")
    cy.proposal()
    page = kim.get("index")
    assert page.index(">cy<") < page.index(">bea<") < page.index(">ada<")
    assert "No activity for 10 days" in page


def test_an_override_reaches_today_with_its_note_and_the_call_leaves_it(rider, owner, kim):
    workout, _ = rider.proposal()
    form = {"kind": "tempo", "minutes": 50, "date": rider.day(), "revision": 1, "protected": "on"}
    kim.post("override", rider.athlete.pk, workout.pk, **form, note="<b>Steady</b> does it")
    rider.work()
    assert now_is(workout) == ("tempo", 50)
    assert not rider.athlete.changes.filter(state="pending")
    page = owner.get("/").content.decode()
    assert "Set by kim: “&lt;b&gt;Steady&lt;/b&gt; does it”" in page
    assert "has just become" in kim.post("override", rider.athlete.pk, workout.pk, **form)


def test_a_note_alone_is_kept(rider, owner, kim):
    workout = rider.plan("tempo", 60, 1)
    form = {"kind": "tempo", "minutes": 60, "date": rider.day(1), "revision": 1}
    kim.post("override", rider.athlete.pk, workout.pk, **form, note="Eat first")
    assert "Eat first" in text(owner.get(reverse("workout", args=[workout.pk])))


def test_writing_for_several_is_all_or_nothing(rider, bea, kim, clock):
    both, form = [rider.athlete.pk, bea.athlete.pk], {"kind": "long", "minutes": 150}
    stranger = Rider("cy", clock).athlete.pk
    assert "not on your roster" in kim.post("write", **form, date=rider.day(), athletes=[stranger])
    bea.set(timezone="Pacific/Kiritimati")
    rider.go_to("20:00")
    assert "over for bea" in kim.post("write", **form, date=rider.day(), athletes=both)
    assert planned(rider) == []

    kim.post("write", **form, date=rider.day(2), athletes=both)
    assert (planned(rider), planned(bea)) == ([(2, "long", 150)], [(1, "long", 150)])
    assert bea.log("plan_edit")[-1].actor.id == kim.account.pk


def test_a_week_is_copied_as_planned_and_only_once(rider, bea, kim):
    rider.plan("endurance", 60, -1)
    rider.plan("race", 90, 4)
    rider.answer(rider.proposal()[1], "approve")
    bea.plan("tempo", 40)
    bea.plan("strength", 30, protected=True)
    form = {"how": "copy", "day": rider.day(3), "athletes": [bea.athlete.pk], "replaces": "on"}
    assert "Copied 1 workout, for bea" in kim.post("copy_week", rider.athlete.pk, **form)
    assert planned(bea) == [(0, "strength", 30), (0, "vo2max", 75)]
    assert "Nothing changed" in kim.post("copy_week", rider.athlete.pk, **form)


def test_workouts_move_to_another_week_or_athlete(rider, bea, kim):
    workout, ada = rider.plan("tempo", 60, 1), rider.athlete.pk
    kim.post("copy_week", ada, how="move", day=rider.day(7), athletes=[ada])
    assert planned(rider) == [(8, "tempo", 60)]
    kim.post(
        "copy_workout", ada, workout.pk, how="move", day=rider.day(2), athletes=[bea.athlete.pk]
    )
    assert (planned(rider), planned(bea)) == ([], [(2, "tempo", 60)])
    kim.post("cancel", bea.athlete.pk, bea.athlete.workouts.get().pk)
    assert planned(bea) == []


def test_the_planner_keeps_what_a_coach_placed(rider, bea, kim):
    goals.change_plan_settings(bea.athlete, {"weekly_minutes": [90] * 7}, bea.origin)
    seasons.build_plan(bea.athlete, bea.origin)
    workout = rider.plan("sprint", 47, 3)
    form = {"how": "copy", "day": rider.day(3), "athletes": [bea.athlete.pk], "replaces": "on"}
    kim.post("copy_workout", rider.athlete.pk, workout.pk, **form)
    goals.change_plan_settings(bea.athlete, {"weekly_minutes": [60] * 7}, bea.origin)
    assert len(bea.log("plan_regeneration")) == 2
    assert [each for each in planned(bea) if each[0] == 3] == [(3, "sprint", 47)]


def test_a_week_with_a_brick_moves_whole(rider, kim):
    brick(rider, 4)
    kim.post(
        "copy_week", rider.athlete.pk, how="move", day=rider.day(7), athletes=[rider.athlete.pk]
    )
    assert day_of(rider, 11) == [("09:00", "long", 180), ("12:00", "endurance", 20)]
    assert not day_of(rider, 4)
