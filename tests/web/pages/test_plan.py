"""The week and the month."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from agentlog.content import statement
from agents.changes import changes
from agents.planning import goals, outcomes
from athletes.transactions import atomic_for
from tests.rider import csv
from tests.web.pages.plans import from_library, start_plan
from training.metrics.workouts import Prescription


def queries_for(client, url):
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
    return len(queries)


def propose(rider, *edits):
    with atomic_for(rider.athlete, rider.origin) as tx:
        return changes.make(tx, edits, statement("Mend the week."), at_once=False, is_cap=False)


def test_without_a_plan_the_page_offers_one_and_with_ones_own_it_steps_back(rider, owner):
    assert "Let Soigneur plan your season" in owner.get("/plan/").text
    rider.plan("tempo", 60, 1)
    page = owner.get("/plan/").text
    assert "Let Soigneur plan your season" not in page
    assert "You keep your own plan" in page


def test_a_week_shows_planned_beside_done(rider, owner):
    rider.plan("endurance", 60, -1)
    skipped = rider.plan("tempo", 90)
    outcomes.mark_skipped(rider.athlete, skipped.pk, True, rider.origin)
    rides = [("Lanes", 55, 40), ("Shops", 10, 5)]
    rider.upload(
        csv([{"date": rider.day(-1), "name": n, "minutes": m, "load": x} for n, m, x in rides])
    )
    page = owner.get("/plan/")
    words = " ".join(strip_tags(page.text).split())
    for text in ("Done: Lanes 55 min", "Extra: Shops 10 min", "Tempo · 90 min Skipped"):
        assert text in words
    week = page.context["week"]
    assert (week.planned.seconds, week.done.seconds, week.done.load) == (150 * 60, 65 * 60, 45)


def test_the_month_marks_phases_goals_and_time_off(rider, owner):
    start_plan(owner, rider, date=rider.day(26))
    goals.add_time_off(rider.athlete, rider.day(7), rider.day(8), 0, "Wedding", rider.origin)
    page = owner.get("/plan/month/")
    assert [len(week.days) for week in page.context["weeks"]] == [7] * 6
    assert page.context["phases"][-1].name == "Race Week"
    assert page.text.count("<span>Wedding</span>") == 2
    assert "A goal</strong> <span>Lakes" in page.text


def test_a_full_month_takes_no_more_queries_than_a_bare_one(rider, owner):
    start_plan(owner, rider, date=rider.day(2))
    bare = queries_for(owner, "/plan/month/")
    for offset in range(1, 25):
        propose(rider, (rider.plan("tempo", 60, offset), Prescription("recovery", 30)))
    rider.rode([50, 50])
    assert queries_for(owner, "/plan/month/") == bare


def test_a_proposal_across_two_weeks_shows_whole_in_each(rider, owner):
    sunday, monday = rider.plan("long", 180, 5), rider.plan("tempo", 60, 6)
    change = propose(rider, (sunday, Prescription("rest", 0)), (monday, Prescription("long", 120)))
    for url in ("/plan/", f"/plan/?day={monday.date}", f"/workouts/{monday.pk}/"):
        page = owner.get(url).text
        assert "Sun 8: Long session · 180 min → <strong>Rest" in page
        assert "Mon 9: Tempo · 60 min → <strong>Long session · 120 min" in page
        assert page.count('value="approve"') == 1
    assert owner.get("/plan/month/").text.count(f'href="/log/{change.entry_id}/"') == 2


def test_a_moved_workout_links_to_its_entry(rider, owner):
    workout = rider.plan("tempo", 60, 1)
    owner.post(f"/workouts/{workout.pk}/move/", {"day": rider.day(3), "revision": 1})
    workout.refresh_from_db()
    assert workout.date == rider.day(3)
    for url in ("/plan/", "/plan/month/", f"/workouts/{workout.pk}/"):
        assert f'href="/log/{rider.log()[-1].id}/"' in owner.get(url).text


def test_a_move_into_the_past_or_from_a_stale_page_is_refused(rider, owner):
    workout = rider.plan("tempo", 60, 1)
    for offset, revision, message in ((-1, 1, "That day is over"), (3, 7, "has just become")):
        form = {"day": rider.day(offset), "revision": revision}
        assert message in owner.post(f"/workouts/{workout.pk}/move/", form, follow=True).text
    assert rider.athlete.workouts.get().date == rider.day(1)


def test_a_week_of_several_sports_gives_the_time_in_each(rider, owner):
    from_library(rider, "ride_endurance", 90)
    assert owner.get("/plan/").context["week"].planned.by_sport == []
    from_library(rider, "swim_long", 45, 1)
    from_library(rider, "ride_endurance", 30, 2)
    page = owner.get("/plan/")
    assert page.context["week"].planned.by_sport == [("Cycling", 7200), ("Swimming", 2700)]
    assert "swimming 45" in page.text


def test_only_the_coming_week_says_how_a_workout_should_go(rider, owner):
    done, soon, later = (from_library(rider, "ride_threshold_3x10", 60, n) for n in (-1, 7, 8))
    owner.post(f"/workouts/{done.pk}/felt/", {"felt": "easy"})
    rider.work()
    assert "and your level is" in owner.get(f"/workouts/{soon.pk}/").text
    assert "and your level is" not in owner.get(f"/workouts/{later.pk}/").text
