"""An installation of its own, driven through real processes on the real clock."""

import datetime as dt
import json
import os
import re
import shutil

from tests import forks
from tests.programs import stop, wait_for


def midday_zone():
    """Where the morning call is due, the audit is not, and midnight is far off."""
    return f"Etc/GMT{dt.datetime.now(dt.UTC).hour - 12:+d}"


class Site:
    def __init__(self, folder):
        self.folder, self.home, self.processes = folder, folder / "home", []
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "SOIGNEUR_HOME": str(self.home),
            "DATABASE_URL": "",
        }

    def with_database(self, file):
        self.home.mkdir(mode=0o700)
        shutil.copy(file, self.home / "soigneur.sqlite3")
        return self

    def python(self, *arguments):
        return forks.run(arguments, self.env)

    def manage(self, *arguments, check=True):
        done = self.python("manage.py", *arguments)
        assert not (check and done.returncode), done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.manage(*arguments, "--json").stdout)

    def spawn(self, *arguments):
        """Returns a function that gives what the process has printed so far."""
        log = self.folder / f"process-{len(self.processes)}.log"
        log.touch()
        self.processes.append(process := forks.Python(arguments, self.env, log, log))

        def printed():
            assert process.poll() is None, log.read_text()
            return log.read_text()

        return printed

    def up(self, *flags):
        """Returns the one-time link for the first account."""
        self.console = self.spawn("manage.py", "up", "--port", 0, *flags)
        return wait_for(lambda: re.search(r"http\S+/join/\S+/", self.console()))[0]

    def close(self):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            stop(process)
