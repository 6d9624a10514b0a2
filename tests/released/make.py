"""Writes tests/released/VERSION/ with this checkout's code: python -m tests.released.make"""

import argparse
import gzip
import json
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django
import time_machine

from config import __version__

ENCRYPTION_KEY = "THROW-AWAY-KEY-FOR-TESTS-never-use-it-00000="
SECRET_KEY = "THROW-AWAY-KEY-FOR-TESTS-never-use-it-on-a-real-site"
NOTE = f"""Written by Soigneur {__version__} through `python -m tests.released.make`.

Everything here is made up. The keys, passwords and tokens are throw-away ones, and protect nothing.
Once this version is released, never change or regenerate the folder: mend the code that reads it.
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="only before it is released")
    target = Path(__file__).with_name(__version__)
    if not parser.parse_args().replace and target.exists():
        sys.exit(f"{target} exists. Raise the version, or use --replace if it is not released.")
    with tempfile.TemporaryDirectory() as scratch:
        home, made = Path(scratch, "home"), Path(scratch, "made")
        start_django(home)
        (made / "home").mkdir(parents=True)
        write(home, made)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(made, target)
        shutil.copyfile(home / "export.zip", target.with_name("exports") / f"{__version__}.zip")
    size = sum(path.stat().st_size for path in target.rglob("*") if path.is_file())
    print(f"Wrote {target}: {size // 1000} kB")


def start_django(home):
    """With none of the caller's settings, which may name a real database."""
    (home / "keys").mkdir(parents=True)
    (home / "keys" / "encryption.key").write_text(f"{ENCRYPTION_KEY}\n")
    (home / "keys" / "secret.key").write_text(f"{SECRET_KEY}\n")
    os.environ.clear()
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", SOIGNEUR_HOME=str(home))
    django.setup()


def write(home, made):
    from django.core.management import call_command
    from django.db import connection
    from django.test.utils import setup_test_environment

    from tests.released import story
    from tests.rider import NOW

    setup_test_environment()
    call_command("migrate", verbosity=0)
    with time_machine.travel(NOW, tick=False) as clock:
        expected = story.live_through(clock)
        call_command("export_log", "ada", home / "log.jsonl")
        call_command("backup", made / "backup.zip")
    (made / "log.jsonl.gz").write_bytes(gzip.compress((home / "log.jsonl").read_bytes()))
    connection.close()
    # An empty table or index takes a whole page, and many are empty.
    with closing(sqlite3.connect(home / "soigneur.sqlite3", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=DELETE; PRAGMA page_size=512; VACUUM")
    shutil.copy(home / "soigneur.sqlite3", made / "home")
    # Last, because it adds an entry to the log.
    with time_machine.travel(expected["made_at"], tick=False):
        call_command("export_account", "ada", home / "export.zip")
    shutil.copytree(home / "keys", made / "home" / "keys")
    (made / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n")
    (made / "README.md").write_text(NOTE)


if __name__ == "__main__":
    main()
