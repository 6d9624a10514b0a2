import errno
import json

import pytest
from django.db import connection

from agentlog import export, models, triggers
from agentlog.models import Chain
from agentlog.writing import locked
from tests.e2e.site import Site


@pytest.fixture
def path(tmp_path):
    return tmp_path / "log.jsonl"


@pytest.fixture
def lines(rider, command, path):
    """Entry 2 is erased. As the file opens with a line of its own, entry N is `lines[N]`."""
    rider.plan("vo2max", 75, name="Côte\u2028→ 坂")
    rider.run()
    erase(rider, 2)
    assert command("export_log", "ada", path).code == 0
    return path.read_text().splitlines(keepends=True)


def erase(rider, seq):
    with locked(rider.athlete.chain_id, rider.origin) as chain:
        chain.erase([seq], "Asked for.", about=rider.day())


def changed(lines, index, **fields):
    lines = list(lines)
    lines[index] = json.dumps(json.loads(lines[index]) | fields) + "\n"
    return lines


def test_it_is_checked_with_no_database_key_or_data_folder(lines, path, tmp_path):
    site, chain = Site(tmp_path), Chain.objects.get()
    site.env |= {"DATABASE_URL": "nonsense", "SOIGNEUR_ENCRYPTION_KEYS": "wrong"}
    [found] = site.json("verify_log", "--file", path, "--head", chain.head.upper())["chains"]
    assert (found["entries"], found["head"], found["problem"]) == (chain.length, chain.head, None)
    assert not site.home.exists()
    assert json.loads(lines[2])["content"] is None
    assert path.stat().st_mode & 0o077 == 0


DAMAGE = {
    "it is empty": lambda lines: [],
    "cut short: it has 4 entries": lambda lines: lines[:5],
    "line 5 is not one whole JSON object: the file was cut": lambda ls: [*ls[:4], ls[4][:90]],
    "does not open as": lambda lines: lines[1:],
    "entry 3 is missing": lambda lines: lines[:3] + lines[4:],
    "entry 3 is out of order, on line 5": lambda ls: [*ls[:3], ls[4], ls[3], *ls[5:]],
    "lines 4 and 5 both hold entry 3": lambda lines: lines[:4] + lines[3:],
    "comes after the closing line": lambda lines: lines + lines,
    "entry 3 was edited": lambda lines: changed(lines, 3, about="2020-01-01"),
    "entry 3 has content that was edited": lambda lines: changed(lines, 3, content="{}"),
    "entry 3 has lost its content": lambda lines: changed(lines, 3, content=None, salt=None),
    "line 4 was edited (summary: extra": lambda lines: changed(lines, 3, summary="GO"),
    "line 4 was edited (at: ": lambda lines: changed(lines, 3, at="0001-01-01T00:00:00+14:00"),
    "the chain ended with": lambda lines: changed(lines, -1, head="0" * 64),
    "beyond the chain's recorded end": lambda lines: changed(lines, -1, entries=3),
    "format version is 2": lambda lines: changed(lines, 0, version=2),
    "reformatted": lambda lines: [json.dumps(json.loads(line), indent=2) for line in lines],
}


def test_a_damaged_file_gets_one_line_that_names_the_damage(lines, path, command):
    for cause, damage in DAMAGE.items():
        path.write_text("".join(damage(lines)))
        result = command("verify_log", "--file", path, "--json")
        assert (result.code, result.json["ok"]) == (1, False), cause
        assert cause in result.err
        assert len(result.err.splitlines()) == 1
    assert "No such file" in command("verify_log", "--file", path.with_name("gone")).err


def test_saving_it_again_without_changing_what_it_says_does_no_harm(lines, path, command):
    loose = [json.dumps(json.loads(line), ensure_ascii=False, sort_keys=True) for line in lines]
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_bytes("\r\n\r\n".join(loose).encode(encoding))
        assert command("verify_log", "--file", path).code == 0


def test_only_a_later_hash_exposes_a_neat_cut(rider, command, path):
    rider.run()
    command("export_log", "ada", path)
    lines = path.read_text().splitlines(keepends=True)
    ending = json.dumps({"entries": 3, "head": json.loads(lines[3])["hash"]})
    path.write_text("".join([*lines[:4], ending]))
    assert command("verify_log", "--file", path).code == 0
    result = command("verify_log", "--file", path, "--head", Chain.objects.get().head)
    assert (result.code, "No entry has the hash" in result.err) == (1, True)


@pytest.mark.both_databases
def test_an_erasure_in_the_middle_of_an_export_is_in_it(rider, command, path, monkeypatch):
    monkeypatch.setattr(models, "BATCH", 2)
    rider.run()
    stream = export.as_json_lines(Chain.objects.get())
    start = [next(stream), next(stream)]
    erase(rider, 5)
    path.write_text("".join([*start, *stream]))
    [found] = command("verify_log", "--file", path, "--json").json["chains"]
    assert (found["problem"], found["head"]) == (None, rider.log("erasure")[0].hash)


@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE {triggers.CONTENT} SET ciphertext = x'00'",
        f"UPDATE {triggers.ENTRIES} SET at = 'soon' WHERE seq = 2",
        f"UPDATE {triggers.ENTRIES} SET seq = 'x' WHERE seq = 3",
    ],
)
def test_a_damaged_read_only_database_is_checked_and_exported_as_it_is(
    committed, rider, command, path, damage
):
    assert command("verify_log").code == 0
    triggers.drop()
    with connection.cursor() as cursor:
        cursor.execute(damage)
        cursor.execute("PRAGMA query_only = ON")
        try:
            assert "ada: entry " in command("verify_log").err
            assert command("export_log", "ada", path.with_suffix(".csv")).code == 0
            assert command("export_log", "ada", path).code == 0
        finally:
            cursor.execute("PRAGMA query_only = OFF")
    assert command("verify_log", "--file", path).code == 1


def test_an_export_overwrites_nothing_and_a_csv_is_not_taken_for_proof(lines, path, command):
    assert "File exists" in command("export_log", "ada", path).err
    assert path.read_text() == "".join(lines)
    assert ".jsonl or .csv" in command("export_log", "ada", path.with_suffix(".txt")).err
    table = path.with_suffix(".csv")
    assert command("export_log", "ada", table, "--json").json["head"] in table.read_text("utf-8")
    assert "A CSV export cannot be checked" in command("verify_log", "--file", table).err


def test_an_export_that_fails_halfway_leaves_no_file(rider, command, path, monkeypatch):
    def until_the_disk_is_full(chain):
        yield "{}\n"
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(export, "as_json_lines", until_the_disk_is_full)
        assert "No space left" in command("export_log", "ada", path).err
    assert not path.exists()
    assert command("export_log", "ada", path).code == 0
