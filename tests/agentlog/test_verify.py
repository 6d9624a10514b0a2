import datetime as dt
import hashlib
import json
import zlib

import pytest
from django.db.models import F

from agentlog import hashing, triggers
from agentlog.models import AgentLogEntry, Chain, EntryContent
from agentlog.verify import first_fault
from agentlog.writing import locked
from config.encryption import decrypt, encrypt

pytestmark = pytest.mark.both_databases


@pytest.fixture
def unguarded(committed, rider):
    rider.run()
    assert fault() is None
    triggers.drop()


def fault():
    return first_fault(Chain.objects.get())


def entry(seq):
    return AgentLogEntry.objects.filter(seq=seq)


def remove(seq):
    EntryContent.objects.filter(entry__seq=seq).delete()
    entry(seq).delete()


@pytest.mark.parametrize(
    "edit",
    [
        {"version": 2},
        {"kind": "readiness"},
        {"at": F("at") + dt.timedelta(microseconds=1)},
        {"about": dt.date(2020, 1, 1)},
        {"key": "forged"},
        {"digest": "0" * 64},
        {"previous": "0" * 64},
        {"hash": "0" * 64},
    ],
    ids=lambda edit: next(iter(edit)),
)
def test_it_finds_an_edited_field(unguarded, edit):
    entry(3).update(**edit)
    assert fault().seq == 3


def test_it_finds_an_edit_whose_own_hash_was_recomputed(unguarded):
    forged = entry(3).get()
    forged.kind = "readiness"
    forged.hash = hashing.entry_hash(forged)
    forged.save()
    assert str(fault()) == "entry 4 does not follow from the entry before it"


@pytest.mark.parametrize("ciphertext", [encrypt(zlib.compress(b"{}")), b"garbage"], ids="ab")
def test_it_finds_edited_content_and_the_page_says_so(unguarded, rider, ciphertext):
    EntryContent.objects.filter(entry__seq=2).update(ciphertext=ciphertext)
    assert str(fault()) == "entry 2 has content that was edited"
    assert rider.log()[1].summary == "This entry was altered after it was written."


@pytest.mark.parametrize("seq", [1, 3, 6])
def test_it_finds_a_removed_entry_even_the_last(unguarded, seq):
    assert Chain.objects.get().length == 6
    remove(seq)
    assert str(fault()) == f"entry {seq} is missing"


def test_it_finds_reordered_entries(unguarded):
    for old, new in [(2, 99), (3, 2), (99, 3)]:
        entry(old).update(seq=new)
    assert str(fault()) == "entry 2 was edited or moved"


def test_it_finds_content_that_went_without_an_erasure(unguarded):
    EntryContent.objects.filter(entry__seq=2).delete()
    assert fault().seq == 2


def test_erased_content_is_gone_and_the_chain_still_holds(rider):
    assert "250 W" in rider.log()[1].summary
    with locked(rider.athlete.chain_id, rider.origin) as chain:
        chain.erase([2], "Past the retention period.", about=rider.day())
    assert rider.log()[1].summary == "This entry's content has been erased."
    assert rider.log()[-1].outcome == {"erased": [2]}
    assert fault() is None


def test_an_erasure_that_touches_no_entry_does_not_count_to_zero(rider):
    with locked(rider.athlete.chain_id, rider.origin) as chain:
        chain.erase([], "Past the retention period.", about=rider.day())
    assert rider.log()[-1].summary == "Deleted stored data. No entry had to be erased."
    assert fault() is None


def test_the_hashes_follow_the_documented_format(rider):
    row = entry(2).get()
    plaintext = zlib.decompress(decrypt(row.stored.ciphertext))
    digest = hashlib.sha256(row.stored.salt.encode() + plaintext).hexdigest()
    text = (
        f'[1,"{row.chain_id}",2,"settings","2026-03-03T07:00:00.000000+00:00","2026-03-03",'
        f'null,"{digest}","{entry(1).get().hash}"]'
    )
    assert hashlib.sha256(text.encode()).hexdigest() == row.hash
    assert json.loads(plaintext)["version"] == 1
