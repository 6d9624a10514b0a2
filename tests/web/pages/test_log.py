import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from agentlog import timeline
from agentlog.content import statement
from agentlog.kinds import Kind
from athletes.transactions import atomic_for
from tests.untidy import live_until

HTMX = {"HX-Request": "true"}


def note(rider, *summaries):
    with atomic_for(rider.athlete, rider.origin) as tx:
        for summary in summaries:
            tx.log(Kind.JOB, statement(summary))


def rows(response):
    return [html.unescape(row) for row in re.findall(r'class="what">(.*?)<', response.text)]


def headings(response):
    return [" ".join(text.split()) for text in re.findall(r"<h2>(.*?)</h2>", response.text, re.S)]


def older(response):
    found = re.search(r'hx-get="(/log/\?[^"]+)"', response.text)
    return found and html.unescape(found[1])


def test_it_is_grouped_by_the_athletes_own_day_newest_first(rider, owner):
    rider.go_to("23:50")
    note(rider, "late")
    rider.go_to("00:10", 1)
    note(rider, "early")
    page = owner.get("/log/")
    assert rows(page)[:2] == ["early", "late"]
    assert headings(page) == ["Today, Wed 4 March", "Tue 3 March"]
    assert ">00:10<" in page.text


def test_scrolling_shows_each_entry_once_and_repeats_no_heading(rider, owner):
    note(rider, *(f"n{n}" for n in range(90)))
    pages = [owner.get("/log/")]
    while link := older(pages[-1]):
        pages.append(owner.get(link, headers=HTMX))
    assert [row for page in pages for row in rows(page)] == [e.summary for e in rider.log()][::-1]
    assert [len(headings(page)) for page in pages] == [1, 0, 0]
    assert headings(owner.get(older(pages[0]))) == ["Today, Tue 3 March"]


def test_filter_and_search(rider, owner):
    rider.overreached()
    rider.proposal()
    assert len(rows(owner.get("/log/", {"kind": "load_adjustment"}))) == 1
    assert len(rows(owner.get("/log/", {"q": "form -38", "kind": "readiness"}))) == 1
    assert "Nothing matches" in owner.get("/log/", {"q": "giraffe"}).text


def test_a_search_that_reaches_its_bound_offers_to_search_older(rider, owner, monkeypatch):
    monkeypatch.setattr(timeline, "SEARCH_SCAN", 10)
    note(rider, "needle", *["hay"] * 12)
    first = owner.get("/log/", {"q": "needle"})
    assert (rows(first), "Search older" in first.text) == ([], True)
    assert rows(owner.get(older(first), headers=HTMX)) == ["needle"]


def test_nonsense_in_the_address_is_harmless(owner):
    for query in ("before=x", f"before={10**30}", "within=soon", "q=%00", "kind=%00"):
        assert owner.get(f"/log/?{query}").status_code == 200


def test_a_row_expands_by_htmx_and_is_a_whole_page_without_it(rider, owner):
    rider.proposal()
    link = f"/log/{rider.log('readiness')[0].id}/"
    assert f'href="{link}"' in owner.get("/log/").text
    fragment, page = owner.get(link, headers=HTMX).text, owner.get(link).text
    assert ("<html" in fragment, "<html" in page) == (False, True)
    for text in (fragment, page):
        assert text.count("Tipped the call") == 2
        assert "usually 60 ms" in text


def test_no_browser_keeps_a_copy_that_would_hide_what_another_device_did(rider, owner):
    _, change = rider.proposal()
    page = owner.get("/log/")
    assert "no-store" in page["Cache-Control"] and 'value="approve"' in page.text
    assert 'href="/log/" aria-current' in page.text.split('class="tabs"')[1].split("</nav>")[0]

    after = owner.post(
        f"/changes/{change.pk}/", {"action": "approve", "next": "/log/"}, follow=True
    )
    assert ('value="approve"' in after.text, 'value="undo"' in after.text) == (False, True)
    assert rider.log()[-1].surface == "web"


def test_an_answer_never_redirects_to_another_site(rider, owner):
    _, change = rider.proposal()
    for target in ("https://example.org/", "//example.org/", "log"):
        assert owner.post(f"/changes/{change.pk}/", {"action": "reject", "next": target}).url == "/"


def test_more_history_costs_no_more_queries(rider, owner):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            owner.get("/log/")
            owner.get("/")
        return len(captured)

    rider.plan("endurance", 60, -1)
    rider.proposal()
    at_first = queries()
    for _ in range(4):
        rider.go_to("08:00", 1)
        rider.rode([30], until=-2)
        rider.proposal()
    assert queries() <= at_first


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_fragment_asked_for_after_the_login_expired_leads_to_logging_in(rider, client, method):
    address = {"get": "/log/?before=3", "post": "/log/1/rate/"}[method]
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/log/?kind=readiness"}
    response = getattr(client, method)(address, headers=headers)
    assert (
        response["HX-Redirect"] == reverse("account_login") + "?next=%2Flog%2F%3Fkind%3Dreadiness"
    )
    assert not response.content and "Location" not in response


def test_a_quiet_day_is_one_line_that_keeps_its_entries_and_a_change_stands_out(rider, owner):
    rider.rode([50] * 30)
    for n in range(12):
        rider.plan("endurance", 60, n)
    for _ in range(11):
        live_until(rider, "12:00", 1)
        rider.rode([46], until=0)
    rider.plan("vo2max", 60)
    rider.check_in(fatigue=5, soreness=5)
    rider.tick()

    today, *quiet = owner.get("/log/").context["days"]
    assert "proposed_adaptation" in [row.entry.kind for row in today.rows]
    assert len(quiet) > 3 and all((day.call, day.rows) == ("GO", []) for day in quiet[:3])
    for day in quiet:
        written = [e for e in rider.log() if rider.athlete.day_at(e.at) == day.date]
        assert len(day.folded + day.rows) == len(written)
    assert not any(day.folded for day in owner.get("/log/?q=GO").context["days"])

    jumped = owner.get(f"/log/?day={rider.day(-9)}").context["days"]
    assert jumped[0].date == rider.day(-9)


def test_a_jump_to_a_day_starts_at_its_end_and_one_past_the_last_entry_at_the_newest(rider, owner):
    for name in ("first", "second", "third"):
        rider.go_to("23:59", 1)
        note(rider, name)
    starts = [rows(owner.get("/log/", {"day": rider.day(n)}))[0] for n in (-2, -1, 0, 5)]
    assert starts == ["first", "second", "third", "third"]


def test_a_day_that_does_not_fit_is_left_whole_to_the_next_page(rider, owner):
    for day in "abc":
        rider.go_to("08:00", 1)
        note(rider, *[day] * 15)
    first = owner.get("/log/")
    assert rows(first) == ["c"] * 15 + ["b"] * 15 and "Searched back" not in first.text
    assert rows(owner.get(older(first), headers=HTMX))[:15] == ["a"] * 15


@pytest.mark.parametrize("between", [30, 36, 60])
def test_the_last_call_on_a_page_is_compared_with_the_day_before_on_the_next(rider, owner, between):
    rider.slept_badly()
    verdict = rider.decision().verdict
    note(rider, *["between"] * between)
    rider.go_to("08:00", 1)
    rider.check_in(sick=True, fever=True)
    assert rider.decision().verdict != verdict
    note(rider, *["later"] * 10)
    page = owner.get("/log/")
    assert len(headings(page)) == 1 and f"Was {verdict}" in page.text
