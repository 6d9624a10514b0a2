import csv
import io
import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from agentlog import triggers, verify
from agentlog.content import statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry, Chain, ChainCheck
from agents.jobs import schedule
from athletes.models import Lane
from athletes.transactions import atomic_for
from tests.rider import Rider


def downloaded(client, extension):
    response = client.get(f"/log/export.{extension}")
    assert response.streaming and "no-store" in response["Cache-Control"]
    assert response["Content-Disposition"].endswith(f'"agent-log-2026-03-03.{extension}"')
    return response.getvalue().decode("utf-8-sig")


def test_check_now_says_that_the_log_held_and_adds_no_entry(rider, owner):
    assert "has not been checked" in owner.get("/log/").text
    length = len(rider.log())
    page = owner.post("/log/check/", follow=True).text
    assert f"Checked 3 Mar 2026, 08:00: all {length} entries were intact." in page
    assert len(rider.log()) == length


@pytest.mark.both_databases
def test_check_now_names_the_entry_that_was_edited(committed, rider, owner):
    owner.post("/log/check/", follow=True)
    triggers.drop()
    AgentLogEntry.objects.filter(seq=2).update(kind="job")
    page = owner.post("/log/check/", follow=True).text
    assert "did not hold" in page and "entry 2 was edited or moved" in page
    assert "as it was written" not in page


def test_the_slow_lane_checks_once_a_week_and_the_tick_reads_no_entry(rider):
    checked = set()
    for day in range(8):
        rider.tick()
        checked.add(ChainCheck.objects.get().at.day)
        rider.go_to("08:00", 6 if day == 7 else 1)
    rider.tick()
    assert checked | {ChainCheck.objects.get().at.day} == {3, 9, 16}
    assert {job.lane for job in rider.athlete.jobs.filter(kind="check_log")} == {Lane.SLOW}

    rider.go_to("08:00", 7)
    with CaptureQueriesContext(connection) as queries:
        schedule.tick(rider.origin.now)
    reads = [query["sql"] for query in queries if query["sql"].startswith("SELECT")]
    assert reads
    assert not [sql for sql in reads if "chaincheck" in sql or "entrycontent" in sql]


def test_each_athlete_checks_and_downloads_only_their_own(rider, owner, clock):
    rider.plan("vo2max", 75, name="Zanzibar")
    other, stranger, forger = Rider("grace", clock), Client(), Client(enforce_csrf_checks=True)
    stranger.force_login(other.athlete)
    forger.force_login(rider.athlete)
    for extension in ("jsonl", "csv"):
        assert "Zanzibar" in downloaded(owner, extension)
        assert "Zanzibar" not in downloaded(stranger, extension)
        assert Client().get(f"/log/export.{extension}").url.startswith("/accounts/login/")
    assert owner.get("/log/export.pdf").status_code == 404

    assert Client().post("/log/check/").url.startswith("/accounts/login/")
    assert owner.get("/log/check/").status_code == 405
    assert forger.post("/log/check/").status_code == 403
    stranger.post("/log/check/")
    assert ChainCheck.objects.get().chain_id == other.athlete.chain_id


def test_both_downloads_end_with_the_head_hash(rider, owner):
    rider.proposal()
    chain = Chain.objects.get()
    ending = json.loads(downloaded(owner, "jsonl").splitlines()[-1])
    assert ending == {"entries": chain.length, "head": chain.head}
    rows = list(csv.DictReader(io.StringIO(downloaded(owner, "csv"))))
    assert (len(rows), rows[-1]["hash"]) == (chain.length, chain.head)
    [call] = [row for row in rows if row["kind"] == "readiness"]
    assert (call["verdict"], call["at"]) == ("MODIFY", "2026-03-03T08:00:00+01:00")
    assert "HRV: 36 ms (usually 60 ms)" in call["seen"]


def test_text_stays_text_in_a_spreadsheet(rider, owner):
    formulas, plain = ["=1+1", "+1", "-1", "@A1", " \t=1", "＝1"], ['Côte, "dure";\n=1']
    with atomic_for(rider.athlete, rider.origin) as tx:
        for text in formulas + plain:
            tx.log(Kind.JOB, statement(text, text))
    rows = list(csv.DictReader(io.StringIO(downloaded(owner, "csv"), newline="")))[-7:]
    for column in ("summary", "reasoning"):
        assert [row[column] for row in rows] == [f"'{text}" for text in formulas] + plain


def test_the_weekly_check_reads_what_is_new_and_everything_every_eight_weeks(
    committed, rider, owner
):
    def weekly(weeks):
        rider.go_to("08:00", 7 * weeks)
        rider.plan("tempo", 60)
        return verify.check_what_is_new(rider.athlete.chain, rider.origin.now)

    assert not weekly(0).problem
    triggers.drop()
    AgentLogEntry.objects.filter(seq=2).update(kind="job")
    assert (weekly(1).problem, ChainCheck.objects.get().entries) == ("", len(rider.log()))
    assert "as all the others were on 3 Mar 2026" in owner.get("/log/").text
    assert weekly(8).problem == "entry 2 was edited or moved" == weekly(1).problem


@pytest.mark.parametrize("back", [0, 1], ids=["a new entry", "the last head"])
def test_the_weekly_check_notices_a_change_from_its_head_on(committed, rider, back):
    chain, now = rider.athlete.chain, rider.origin.now
    seq = verify.check_what_is_new(chain, now).entries + 1 - back
    rider.plan("tempo", 60)
    triggers.drop()
    AgentLogEntry.objects.filter(seq=seq).update(hash="0" * 64)
    assert verify.check_what_is_new(chain, now).problem == f"entry {seq} was edited or moved"
