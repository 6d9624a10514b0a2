"""Installations whose database a test can look into from outside."""

import re
import shutil
import sqlite3
from contextlib import closing, contextmanager

import psycopg
from cryptography.fernet import Fernet, InvalidToken

from tests.e2e.site import Site
from tests.programs import wait_for


class Installation(Site):
    def __init__(self, folder, url=""):
        folder.mkdir(exist_ok=True)
        super().__init__(folder)
        self.env["DATABASE_URL"] = self.url = url
        self.key_file = self.home / "keys" / "encryption.key"

    def seeded(self):
        done = self.python("-m", "tests.ops.backups.seed")
        assert done.returncode == 0, done.stderr
        return self

    def copy_of(self, other):
        shutil.copytree(other.home, self.home)
        return self

    def refusal(self, *arguments):
        done = self.manage(*arguments, check=False)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
        return done.stderr

    def sql(self, statement):
        if self.url:
            database = psycopg.connect(self.url, autocommit=True)
        else:
            database = sqlite3.connect(
                self.home / "soigneur.sqlite3", timeout=30, isolation_level=None
            )
        with closing(database):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def ciphertexts(self):
        """Whatever looks like one in any table, whether or not the product knows of it."""
        listing = (
            "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
            if self.url
            else "SELECT name FROM sqlite_master WHERE type = 'table'"
        )
        rows = [self.sql(f"SELECT * FROM {table}") for (table,) in self.sql(listing)]
        return re.findall(r"gAAAAA[\w=-]{90,}", repr(rows))

    def opened_by(self, key):
        return sum(opens(key, each) for each in self.ciphertexts())

    def count(self, key):
        """What `busy` has added to the wellness values, which should be one for each commit."""
        rows = self.sql('SELECT "values" FROM training_wellnessday')
        return sum(int(re.search(rb"\d+", Fernet(key).decrypt(row))[0]) for (row,) in rows)

    @contextmanager
    def busy(self):
        """Yields a list, which afterwards holds the number of commits."""
        stop, commits = self.folder / f"stop-{len(self.processes)}", []
        printed = self.spawn("-m", "tests.ops.backups.busy", stop)
        process, log = self.processes[-1], self.folder / f"process-{len(self.processes) - 1}.log"
        wait_for(printed)
        yield commits
        so_far = printed()
        wait_for(lambda: printed().count("\n") > so_far.count("\n") + 2)
        stop.touch()
        assert process.wait(60) == 0, log.read_text()
        commits.append(int(log.read_text().split()[-1]))


def opens(key, ciphertext):
    try:
        Fernet(key).decrypt(ciphertext)
    except InvalidToken:
        return False
    return True
