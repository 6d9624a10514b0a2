import json
from dataclasses import replace

from django.db import connection

from agentlog import timeline
from agentlog.content import Content, Sentence, statement
from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agentlog.reading import OWNER, Audience, read
from athletes.transactions import atomic_for
from tests import fit_writer
from tests.rider import NOW


def seen_by(audience, rider):
    entries = AgentLogEntry.objects.order_by("seq")
    documents = [read(entry, audience).as_json(rider.athlete.zone) for entry in entries]
    for document in documents:
        del document["hash"]
    return json.dumps(documents)


def test_a_reader_without_biometrics_gets_the_calls_but_no_values(rider):
    rider.proposal()
    rider.check_in(sick=True, fever=True)
    rider.run()
    for secret in ("36 ms", "60 bpm", "fever"):
        assert secret in seen_by(OWNER, rider)
        assert secret in seen_by(Audience(biometrics=True), rider)
        assert secret not in seen_by(Audience(), rider)
    assert "MODIFY" in seen_by(Audience(), rider)
    assert "illness" not in seen_by(Audience(), rider).lower()


def test_values_from_a_barred_source_are_withheld(rider):
    rider.proposal()
    assert "36 ms" not in seen_by(
        Audience(biometrics=True, allows_source=lambda source: source != "csv"), rider
    )


def test_what_is_untagged_is_for_the_athlete_only(rider):
    with atomic_for(rider.athlete, rider.origin) as tx:
        entry = tx.log(Kind.JOB, Content(Sentence("untagged"), "plain", receipt={"a": 1}))
    other = read(entry, Audience(biometrics=True))
    assert (other.summary, other.content.receipt) == ("plain", {})
    assert read(entry, OWNER).summary == "untagged"


def test_repeating_a_key_returns_the_first_entry(rider):
    with atomic_for(rider.athlete, rider.origin) as tx:
        first = tx.log(Kind.JOB, statement("one"), key="effect")
        assert tx.log(Kind.JOB, statement("two"), key="effect") == first
    assert [entry.summary for entry in rider.log("job")] == ["one"]


def test_a_search_is_bounded_and_goes_on_where_it_stopped(rider, monkeypatch):
    monkeypatch.setattr(timeline, "SEARCH_SCAN", 3)
    first = timeline.page(rider.athlete.chain_id, OWNER, search="ftp 250")
    assert (first.readings, first.older, first.searched_back_to) == ([], 3, NOW)
    second = timeline.page(rider.athlete.chain_id, OWNER, search="ftp 250", before=first.older)
    assert ([entry.seq for entry in second.readings], second.older) == ([2], None)


def test_no_table_holds_wellness_streams_or_entry_text_in_clear(rider):
    rider.upload(fit_writer.ride(NOW, seconds=60))
    rider.slept(hrv=41.8765, resting_hr=61)
    rider.run()
    assert "41.8765" in seen_by(OWNER, rider)
    with connection.cursor() as cursor:
        dump = "".join(
            repr(cursor.execute(f"SELECT * FROM {table}").fetchall())
            for table in connection.introspection.table_names()
        )
        assert cursor.execute("SELECT streams FROM training_recording").fetchone()[0][:4] == b"gAAA"
    assert "ada@example.org" in dump
    assert "41.8765" not in dump
    assert "Resting heart rate" not in dump


def test_in_brief_an_entry_lacks_only_its_workings_reasons_and_receipt(rider):
    rider.proposal()
    entries = list(AgentLogEntry.objects.filter(chain_id=rider.athlete.chain_id))
    assert any("rules_version" in read(entry, OWNER).content.receipt for entry in entries)
    for entry in entries:
        for audience in (OWNER, Audience(), Audience(workings=False)):
            whole = read(entry, audience)
            version = {k: v for k, v in whole.content.receipt.items() if k == "rules_version"}
            line = replace(whole.content, seen=(), steps=(), reasoning=(), receipt=version)
            assert read(entry, audience, in_brief=True) == replace(whole, content=line)
