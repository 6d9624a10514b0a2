import html
import json
import re
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agentlog.kinds import Kind
from agentlog.writing import DOCUMENT, locked
from agents.readiness.rules import receipts
from athletes.transactions import atomic_for
from tests.rider import csv

HTMX = {"HX-Request": "true"}
# The content of a morning call, byte for byte as version 1 stored it. Never change this file.
VERSION_1 = Path(__file__).with_name("version_1.json")


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def row(owner, entry):
    return words(owner.get(f"/log/{entry.id}/", headers=HTMX))


def what_if(owner, entry, **values):
    return words(owner.get(f"/log/{entry.id}/what-if/", values, headers=HTMX))


def morning(rider):
    rider.run()
    return rider.log("readiness")[-1]


def store(rider, document, kind=Kind.READINESS):
    with atomic_for(rider.athlete, rider.origin) as tx:
        tx.log(kind, DOCUMENT.validate_json(json.dumps(document)).content)
    return rider.log()[-1]


def test_an_audit_a_morning_call_and_a_recheck_each_replay(rider, owner):
    rider.proposal()
    rider.go_to("11:00")
    rider.check_in(sick=True, fever=True)
    rider.work()
    rider.run("audit")
    for kind in ("readiness", "recheck", "load_audit"):
        assert "the same answer" in row(owner, rider.log(kind)[-1])


def test_a_call_stored_by_version_1_still_loads_and_renders(rider, owner):
    entry = store(rider, json.loads(VERSION_1.read_text()))
    assert receipts.from_json(entry.content.receipt).decision.verdict == "MODIFY"
    for page in ("/", "/log/", f"/log/{entry.id}/"):
        assert "36 ms" in words(owner.get(page))
    assert "Rules version 1." in row(owner, entry)
    assert "REST No training today" in what_if(owner, entry, illness="fever")
    rider.go_to("08:00", 1)
    assert "HRV 36 ms → No data" in row(owner, morning(rider))


def test_older_rules_are_named_with_what_todays_would_say(rider, owner):
    document = json.loads(VERSION_1.read_text())
    document["content"]["receipt"]["rules_version"] = 0
    assert "they still say: MODIFY" in row(owner, store(rider, document))
    document["content"]["receipt"]["decision"]["verdict"] = "GO"
    text = row(owner, store(rider, document))
    assert "The rules have changed since this call." in text
    assert "they now say: MODIFY" in text
    assert "Recovery · 45 min in place of VO2max · 75 min" in text


def test_another_answer_from_the_same_rules_is_called_a_fault(rider, owner):
    document = json.loads(VERSION_1.read_text())
    document["content"]["receipt"]["rules_version"] = receipts.RULES_VERSION
    document["content"]["receipt"]["decision"]["verdict"] = "GO"
    assert "That is a fault" in row(owner, store(rider, document))


def test_a_shadow_call_replays_but_is_not_set_against_the_live_calls(rider, owner):
    morning(rider)
    rider.go_to("08:00", 1)
    document = json.loads(VERSION_1.read_text())
    document["content"]["mark"] = "shadow"
    document["content"]["receipt"]["snapshot"]["day"] = str(rider.day())
    text = row(owner, store(rider, document, Kind.SHADOW_CALL))
    assert ("Replay" in text, "Since the day before" in text) == (True, False)


def test_what_follows_from_a_call_links_to_that_call_and_not_a_later_one(rider, owner):
    _, change = rider.proposal()
    rider.answer(change, "approve")
    rider.go_to("11:00")
    rider.check_in(sick=True, fever=True)
    rider.work()

    def linked(entry):
        page = owner.get(f"/log/{entry.id}/").text
        return [int(pk) for pk in re.findall(r'follows from <a href="/log/(\d+)/', page)]

    for kind in ("load_adjustment", "proposed_adaptation", "adaptation_decision"):
        assert linked(rider.log(kind)[0]) == [rider.log("readiness")[0].id]
    assert linked(rider.log("proposed_adaptation")[-1]) == [rider.log("recheck")[-1].id]
    assert linked(rider.log("check_in")[0]) == []


@pytest.mark.parametrize("units", ["metric", "imperial"])
def test_typing_a_stated_flip_into_the_form_flips_the_call(rider, owner, units):
    rider.set(units=units)
    rider.plan("vo2max", 75)
    rider.slept(hrv=60, resting_hr=50, temperature=1.3)
    entry = morning(rider)
    [needed] = re.findall(r"GO with temperature of \+(\d\.\d) °[CF] or less", row(owner, entry))
    assert "GO Nothing argues against the plan. VO2max · 75 min would stand as planned." in what_if(
        owner, entry, temperature=needed
    )
    assert what_if(owner, entry, temperature=f"{float(needed) + 0.1:.1f}").startswith("MODIFY")


def test_it_says_when_no_single_signal_would_do(rider, owner):
    rider.overreached()
    rider.proposal()
    entry = rider.log("readiness")[0]
    assert "No single signal would have changed it" in row(owner, entry)
    assert what_if(owner, entry, hrv=60, resting_hr=50, form=-10).startswith("GO")


def test_a_what_if_is_a_whole_page_without_htmx_and_writes_nothing(rider, owner):
    rider.plan("vo2max", 75)
    rider.slept(hrv=60, resting_hr=50)
    url = f"/log/{morning(rider).id}/what-if/"
    with CaptureQueriesContext(connection) as queries:
        page = owner.get(url, {"hrv": 30, "resting_hr": 64, "sleep_hours": ""})
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert "<html" in page.text and 'class="what-if" open' in page.text
    assert "advise Recovery · 45 min in place of VO2max · 75 min" in words(page)
    assert "The call itself was GO." in words(page)


def test_supposing_an_illness_away_repeats_the_real_advice(rider, owner):
    rider.check_in(sick=True, fever=True)
    text = what_if(owner, morning(rider), illness="well")
    assert "The call itself was REST. Do not train with a fever" in text


@pytest.mark.parametrize("value", ["x", "nan", "inf", "-5", "1e999", "<b>", "\0"])
def test_a_value_that_makes_no_sense_is_named_and_gets_no_verdict(rider, owner, value):
    rider.slept(hrv=60)
    text = what_if(owner, morning(rider), hrv=value, illness=value)
    assert text.startswith("HRV (ms): ") and "Illness: " in text
    assert "only a what-if" not in text


def test_only_a_call_that_still_has_its_receipt_has_a_what_if(rider, owner):
    call = morning(rider)
    with locked(rider.athlete.chain_id, rider.origin) as chain:
        chain.erase([call.seq], "Asked for.", about=rider.day())
    for entry in (call, rider.log()[0]):
        assert "Replay" not in row(owner, entry)
        assert owner.get(f"/log/{entry.id}/what-if/").status_code == 404


def next_night(rider, **values):
    rider.go_to("08:00", 1)
    rider.upload(csv([{"date": rider.day(), **values}]))
    return morning(rider)


def test_the_day_that_a_call_flipped_is_plain_on_its_row_and_in_the_list(rider, owner):
    rider.slept(hrv=61, resting_hr=50, sleep_hours=7.5, readiness=80)
    assert "Since the day before" not in row(owner, morning(rider))
    text = row(owner, next_night(rider, hrv=36, resting_hr=60, sleep_hours=7.2, readiness=80))
    assert "went from GO on Tuesday to MODIFY" in text
    assert "HRV 61 ms → 36 ms Now tips the call." in text
    assert "Also moved: Sleep 7.5 h → 7.2 h. Replay" in text

    recovered = {"hrv": 66, "resting_hr": 48, "sleep_hours": 7.2, "readiness": 80}
    assert "36 ms → 66 ms No longer tips the call." in row(owner, next_night(rider, **recovered))
    assert "Thursday’s call was GO too. No signal moved." in row(
        owner, next_night(rider, **recovered)
    )
    assert re.findall(r"Was (GO|MODIFY)", owner.get("/log/").text) == ["MODIFY", "GO"]


def test_a_flip_that_a_setting_caused_says_so(rider, owner):
    morning(rider)
    rider.set(form_threshold=-20)
    rider.go_to("08:00", 1)
    assert "Your sensitivity changed between the two calls." in row(owner, morning(rider))
