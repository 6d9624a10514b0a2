"""How many queries Today and the Agent Log take, with the session and the user."""

import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agents.operations import agent_actions
from agents.operations.settings import SetThreshold
from agents.planning.goals import plan_for
from athletes import coach_links, coaches
from athletes.transactions import atomic_for
from tests import fit_writer
from tests.agents.declines.test_declines import declining
from tests.rider import NOW, csv, steady_nights
from tests.web.coach.coach import Coach

pytestmark = pytest.mark.both_databases


def queries(client, address, shows=""):
    with CaptureQueriesContext(connection) as captured:
        assert shows in client.get(address).text
    return [each["sql"] for each in captured]


@pytest.mark.parametrize("address", ["/", "/log/"])
def test_a_page_with_a_proposal_never_repeats_a_query(owner, rider, address):
    rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    rider.run()
    asked = queries(owner, address, "Approve")
    assert [sql for sql in asked if asked.count(sql) > 1] == []


def test_with_a_plan_a_call_a_proposal_and_a_recent_ride(owner, rider):
    rider.rode([60] * 40)
    rider.upload(csv(steady_nights(rider.day(1))))
    week = {"weekly_minutes": [0, 75, 90, 75, 45, 180, 120]}
    plan_for(rider.athlete, rider.day(140), week, rider.origin)
    rider.tick()
    rider.upload(fit_writer.ride(NOW - dt.timedelta(hours=1), seconds=1800))
    rider.go_to("20:30")
    rider.tick()
    rider.go_to("08:00", 1)
    rider.upload(csv([{"date": rider.day(), "hrv": 36, "resting_hr": 60, "sleep_hours": 5}]))
    rider.tick()

    assert "Your last activity" in owner.get("/").text
    assert len(queries(owner, "/", "Approve")) == 9
    assert len(queries(owner, "/log/", "Approve")) == 9

    rider.answer(rider.athlete.changes.get(state="pending"), "approve")
    rider.check_in(soreness=2)
    rider.tick()
    # Three are for the routine that goes with the easier day.
    assert "Routine:" in owner.get("/").text
    assert len(queries(owner, "/", "Undo")) == 12
    assert len(queries(owner, "/log/", "Undo")) == 9


def test_a_calendar_and_the_weekly_review_each_add_one_query_to_today(owner, rider):
    rider.plan("endurance", 60, 5, time=dt.time(18))
    rider.plan("endurance", 60, 6)
    rider.go_to("08:00", 5)
    plain = len(queries(owner, "/"))
    for offset in range(3):
        noon = rider.athlete.instant(rider.day(offset), dt.time(12))
        rider.athlete.busy_times.create(start=noon, end=noon + dt.timedelta(hours=1))
    assert len(queries(owner, "/")) == plain + 1
    rider.go_to("08:00", 1)
    assert len(queries(owner, "/")) == plain + 2


def test_more_entries_by_a_coach_cost_no_more_queries(owner, rider):
    kim, counts = Coach("kim", rider), []
    rider.use_mode("supervised")
    for _ in range(3):
        rider.go_to("08:00", 1)
        _, change = rider.proposal()
        kim.post("answer", approve=f"change-{change.pk}")
        counts.append(len(queries(owner, "/log/", "Approved by kim")))
    assert len(set(counts)) == 1


def test_a_log_with_all_that_a_row_can_show_takes_ten_queries_on_any_page(owner, rider):
    kim, sam = Coach("kim", rider), Coach("sam", rider)
    rider.use_mode("supervised")
    rider.run()
    rider.go_to("08:00", 1)
    rider.plan("vo2max", 75)
    declining(rider, 6)
    approved = rider.athlete.changes.get(state="pending")
    kim.post("answer", approve=f"change-{approved.pk}")
    coach_links.part(kim.link_to(rider), rider.origin)
    with atomic_for(rider.athlete, rider.origin) as tx:
        for watts in (280, 300):
            ftp = SetThreshold(source="estimated", value=watts, since=rider.day(-watts))
            agent_actions.propose(tx, ftp, [], until=rider.day())
    done = rider.athlete.agent_actions.earliest("pk")
    agent_actions.answer(
        rider.athlete, done.pk, "approve", coaches.origin_of(sam.account, timezone.now())
    )
    answer = rider.log("adaptation_decision")[-1]

    page = owner.get("/log/").text
    for shown in ("Approved by kim", "By sam", "Waiting for sam", 'name="answer"', "Was GO"):
        assert shown in page
    assert f"/log/{done.entry_id}/buttons/" in page
    counts = {
        query: len(queries(owner, f"/log/?{query}", "Approved by kim"))
        for query in (
            "",
            f"day={rider.day()}",
            "q=e",
            f"before={answer.seq}",
            f"q=e&before={answer.seq}",
        )
    }
    assert max(counts.values()) == 10, counts
