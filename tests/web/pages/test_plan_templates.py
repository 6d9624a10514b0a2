"""Weeks saved as a template, and laid on other dates or athletes."""

import pytest

from agents.planning import seasons
from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.agents.account.scenes import exported
from tests.agents.planning.scenes import with_season
from tests.rider import Rider
from tests.web.coach.coach import Coach
from tests.written import IN_WATTS
from training import plan
from training.models import PlanTemplate

PAGE = "/library/weeks/"
# Today is a Tuesday.
MONDAY = 6


def planned(rider, first=0, last=200):
    rows = plan.workouts(rider.athlete).filter(date__range=(rider.day(first), rider.day(last)))
    return [((w.date - rider.day(first)).days, w.kind, w.minutes) for w in rows if w.minutes]


def save(browser, rider, name="Base", offset=MONDAY, weeks=2):
    data = {"name": name, "athlete": rider.athlete.pk, "day": rider.day(offset), "weeks": weeks}
    return browser.post(PAGE, data)


def lay(browser, url, offset, *riders):
    data = {"day": riders[0].day(offset), "athletes": [each.athlete.pk for each in riders]}
    return browser.post(url, data, follow=True).text


def undo(browser, url, rider):
    laid = rider.athlete.imports.exclude(template=None).latest("pk")
    return browser.post(f"{url}undo/", {"laid": laid.pk}, follow=True).text


@pytest.fixture
def weeks(rider):
    rider.plan("vo2max", 60, MONDAY + 1, name="<b>Hills</b>")
    rider.plan("race", 90, MONDAY + 6)
    rider.plan("endurance", 150, MONDAY + 12)
    return [(1, "vo2max", 60), (12, "endurance", 150)]


def test_weeks_keep_their_weekdays_and_leave_their_races(rider, owner, weeks):
    url = save(owner, rider, offset=MONDAY - 3, weeks=9).url
    assert PlanTemplate.objects.get().weeks == 2
    assert "&lt;b&gt;Hills" in owner.get(url).text
    assert "Laid on your plan" in lay(owner, url, MONDAY + 30, rider)
    assert planned(rider, MONDAY + 28) == weeks
    assert rider.log("plan_edit")[-1].text().count("Laid “Base” on the plan")

    assert "have this template already" in lay(owner, url, MONDAY + 29, rider)
    assert planned(rider, MONDAY + 28) == weeks
    undo(owner, url, rider)
    assert planned(rider, MONDAY + 28) == []
    assert "undone already" in undo(owner, url, rider)


def test_days_that_are_over_are_left_out(rider, owner, weeks):
    url = save(owner, rider).url
    rider.go_to("08:00", 29)
    owner.force_login(rider.athlete)
    assert "Those days are over" in lay(owner, url, -21, rider)
    lay(owner, url, 0, rider)
    assert planned(rider, -2) == weeks[1:]


def test_a_season_makes_way_stays_away_and_comes_back(rider, owner, weeks):
    url = save(owner, rider).url
    with_season(rider, sports=["cycling", "strength"])
    rider.plan("recovery", 30, MONDAY + 17)
    first, last = MONDAY + 14, MONDAY + 27
    before = planned(rider, first, last)
    assert len(before) > 8

    lay(owner, url, first, rider)
    undo(owner, url, rider)
    assert sorted(planned(rider, first, last)) == sorted(before)
    assert plan.workouts(rider.athlete).get(date=rider.day(first + 12), minutes__gt=0).by_planner

    lay(owner, url, first + 1, rider)
    seasons.build_plan(rider.athlete, rider.origin)
    assert planned(rider, first, last) == [weeks[0], (3, "recovery", 30), weeks[1]]


def test_one_template_replaces_another(rider, owner, weeks):
    both, second = save(owner, rider).url, save(owner, rider, "Long", MONDAY + 7, 1).url
    lay(owner, both, MONDAY + 28, rider)
    lay(owner, second, MONDAY + 28, rider)
    assert planned(rider, MONDAY + 28) == [(5, "endurance", 150), (12, "endurance", 150)]
    undo(owner, second, rider)
    assert planned(rider, MONDAY + 28) == weeks


def test_saving_and_removing_are_each_logged_once(rider, owner, weeks):
    url = save(owner, rider).url
    save(owner, rider, weeks=1)
    for _ in range(2):
        owner.post(f"{url}remove/")
    assert [each.summary for each in rider.log("settings") if "template" in each.summary] == [
        "Saved weeks as the template “Base”.",
        "Removed the template “Base”.",
    ]


def test_what_cannot_be_saved_says_why(rider, owner, weeks):
    save(owner, rider)
    assert "called “Base” already" in save(owner, rider, weeks=1).text
    assert "no workouts to save" in save(owner, rider, "Empty", offset=60).text
    assert PlanTemplate.objects.count() == 1


def test_a_coach_lays_one_athletes_weeks_on_another_at_their_thresholds(rider, clock):
    bea, stranger = Rider("bea", clock), Rider("cy", clock)
    set_threshold(bea.athlete, Measure.FTP, 310, bea.day(), bea.origin)
    kim = Coach("kim", rider, bea)
    data = {"kind": "endurance", "athletes": [rider.athlete.pk], "steps": IN_WATTS}
    kim.post("write", **data, date=rider.day(MONDAY))
    stranger.plan("tempo", 60, MONDAY)
    assert save(kim.browser, stranger).status_code == 200
    url = save(kim.browser, rider).url

    lay(kim.browser, url, MONDAY + 7, bea, stranger)
    assert not bea.athlete.workouts.exists()
    lay(kim.browser, url, MONDAY + 7, bea)
    assert [w.kind for each in (rider, bea) for w in each.athlete.workouts.all()] == [
        "threshold",
        "tempo",
    ]
    undo(kim.browser, url, bea)
    assert planned(bea) == []

    lay(kim.browser, url, MONDAY + 14, bea)
    kim.post("leave", bea.athlete.pk)
    undo(kim.browser, url, bea)
    assert len(planned(bea)) == 1 and "bea" not in kim.browser.get(url).text


def test_an_export_brings_templates_along(rider, owner, clock, command, weeks):
    save(owner, rider)
    bea, fields = Rider("bea", clock), ("name", "monday", "weeks", "workouts")
    export = exported(rider)
    for _ in range(2):
        bea.upload(export)
    theirs = bea.athlete.plan_templates.values(*fields)
    assert [*theirs] == [*rider.athlete.plan_templates.values(*fields)]
    for _ in range(2):
        assert bea.athlete.plan_templates.exists()
        command("undo_import", "bea")
    assert not bea.athlete.plan_templates.exists()
