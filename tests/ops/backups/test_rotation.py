import sqlite3
import stat

import psycopg
import pytest
from cryptography.fernet import Fernet
from django.apps import apps
from django.db.models import BinaryField, Value

from agentlog.models import EntryContent
from athletes.models import KeyCheck
from config import encryption, keyring
from ops.backups import reencrypting
from tests.ops.backups.sites import opens

on_both = pytest.mark.parametrize("engine", ["sqlite", "postgresql"])


@on_both
def test_under_write_load_nothing_is_lost_and_the_old_key_ends_up_opening_nothing(site, file):
    old = site.key_file.read_text().strip()
    assert site.opened_by(old) == len(site.ciphertexts()) > 10
    site.manage("backup", file)

    with site.busy() as first:
        assert site.json("rotate_key")["state"] == "restart"
    new, kept = site.key_file.read_text().split()
    assert kept == old
    with site.busy() as second:
        finished = site.json("rotate_key")

    assert (finished["state"], site.key_file.read_text().split()) == ("finished", [new])
    assert site.opened_by(old) == 0
    assert site.opened_by(new) == len(site.ciphertexts())
    assert site.count(new) == first[0] + second[0]
    assert site.json("verify_log")["ok"]
    retired = site.home / "keys" / "retired" / f"{finished['old_keys'][0]}.key"
    assert retired.read_text().strip() == old
    assert {stat.S_IMODE(path.stat().st_mode) for path in (retired, site.key_file)} == {0o600}

    assert "Run rotate_key" in site.manage("restore", file, "--overwrite").stdout
    assert site.key_file.read_text().split() == [new, old]


@on_both
def test_crashes_leave_everything_readable_and_guarded_and_the_next_run_finishes(site):
    old, total = site.key_file.read_text().strip(), len(site.ciphertexts())
    left = []
    for statement, survived in [
        ('INSERT INTO "athletes_keycheck"', 0),
        ('UPDATE "agentlog_entrycontent"', 2),
        ('DELETE FROM "athletes_keycheck"', 0),
    ]:
        died = site.python("-m", "tests.ops.backups.doomed_rotation", statement, survived)
        assert died.returncode == 9, died.stderr
        keys = site.key_file.read_text().split()
        assert all(any(opens(key, each) for key in keys) for each in site.ciphertexts())
        with pytest.raises((sqlite3.Error, psycopg.Error), match="append-only"):
            site.sql("UPDATE agentlog_entrycontent SET salt = ''")
        left.append(site.opened_by(old))
    assert left == [total, total - 2, 1]

    assert "Earlier backups still need it" in site.manage("rotate_key").stdout
    assert (site.key_file.read_text().split(), site.opened_by(old)) == (keys[:1], 0)


def test_keys_from_the_environment_are_changed_with_the_operators_help(site):
    old = site.env["SOIGNEUR_ENCRYPTION_KEYS"] = site.key_file.read_text().strip()
    site.key_file.unlink()
    with site.busy() as commits:
        offer = site.json("rotate_key")
        assert offer["state"] == "set_key"
        new = offer["new_key"]
        site.env["SOIGNEUR_ENCRYPTION_KEYS"] = f"{new} {old}"
        assert "still running with the old key" in site.refusal("rotate_key")

    site.env["SOIGNEUR_ENCRYPTION_KEYS"] = new
    assert "one is missing" in site.refusal("verify_log")
    site.env["SOIGNEUR_ENCRYPTION_KEYS"] = f"{new} {old}"
    assert site.json("rotate_key")["state"] == "finished"
    site.env["SOIGNEUR_ENCRYPTION_KEYS"] = new
    assert site.json("verify_log")["ok"]
    assert (site.opened_by(old), site.count(new)) == (0, commits[0])
    assert not list(site.key_file.parent.rglob("encryption.key"))


@pytest.fixture
def newer_key(rider, settings):
    rider.athlete.wellness.create(date=rider.day(), source="csv", values={"hrv": 1})
    settings.ENCRYPTION_KEY_FILE = None
    settings.ENCRYPTION_KEYS = [keyring.generate(), *settings.ENCRYPTION_KEYS]


def test_a_write_between_the_read_and_the_rewrite_is_kept(rider, newer_key, monkeypatch):
    def meanwhile(plaintext):
        if plaintext == b'{"hrv": 1}':
            rider.athlete.wellness.update(values={"hrv": 2})
        return encryption.encrypt(plaintext)

    monkeypatch.setattr(reencrypting, "encrypt", meanwhile)
    done = reencrypting.sweep()
    assert rider.athlete.wellness.get().values == {"hrv": 2}
    assert done.rewritten == done.found - 1


def test_a_value_that_no_key_opens_is_named_and_stops_nothing(rider, newer_key):
    night = rider.athlete.wellness.get()
    rider.athlete.wellness.update(values=Value(b"junk", BinaryField()))
    done = reencrypting.sweep()
    assert done.unreadable == [f"training.WellnessDay.values in row {night.pk}"]
    assert done.rewritten == EntryContent.objects.count()


def test_no_binary_column_is_left_out():
    binary = {
        (model, column.name)
        for model in apps.get_models()
        for column in model._meta.local_concrete_fields
        if column.get_internal_type() == "BinaryField"
    }
    assert binary - set(reencrypting.columns()) == {(KeyCheck, "ciphertext")}


@pytest.mark.parametrize("text", ["", "damaged", Fernet.generate_key().decode()], ids="abc")
def test_a_running_process_ignores_a_key_file_that_has_gone_wrong(settings, tmp_path, text):
    before = keyring.in_use()
    settings.ENCRYPTION_KEY_FILE = tmp_path / "encryption.key"
    assert keyring.in_use() == before
    settings.ENCRYPTION_KEY_FILE.write_text(text)
    assert keyring.in_use() == before
