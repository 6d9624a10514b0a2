"""An installed Soigneur, whose processes know nothing of the checkout or the tests' settings."""

import datetime as dt
import json
import os
import re
import subprocess
from urllib.parse import urljoin
from zoneinfo import ZoneInfo

import requests

from tests.e2e.site import midday_zone
from tests.programs import stop, wait_for
from tests.rider import csv, steady_nights


class Installed:
    def __init__(self, folder, environment, user=None):
        self.folder, self.user, self.processes = folder, user, {}
        path = f"{environment / 'bin'}{os.pathsep}{os.environ['PATH']}"
        self.env = {"HOME": str(folder), "PATH": path}

    def run(self, *command, check=True):
        done = subprocess.run(command, capture_output=True, text=True, timeout=900, **self._how())
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self.run("soigneur", *arguments, "--json").stdout)

    def start(self, name, *command):
        with (self.folder / f"{name}.log").open("w") as log:
            self.processes[name] = subprocess.Popen(command, stdout=log, stderr=log, **self._how())

    def printed(self, name):
        text = (self.folder / f"{name}.log").read_text()
        assert self.processes[name].poll() is None and "Traceback" not in text, text
        return text

    def wait_for(self, name, pattern, seconds=120):
        return wait_for(lambda: re.search(pattern, self.printed(name)), seconds)[0]

    def add_tired_athlete(self):
        """Her morning call is due, and will be to change today's workout."""
        zone = midday_zone()
        today = dt.datetime.now(ZoneInfo(zone)).date()
        nights, plan = self.folder / "nights.csv", self.folder / "plan.csv"
        last_night = {"date": today, "hrv": 36, "resting_hr": 60}
        nights.write_bytes(csv([*steady_nights(today), last_night]))
        plan.write_bytes(csv([{"date": today, "workout": "vo2max", "minutes": 75}]))
        self.json("add_athlete", "ada", "--email", "ada@example.org", "--timezone", zone)
        self.json("import_files", "ada", nights, plan)

    def close(self):
        for process in self.processes.values():
            process.terminate()
        for process in self.processes.values():
            stop(process)

    def _how(self):
        return {"cwd": self.folder, "env": self.env, "user": self.user}


class Visitor(requests.Session):
    def __init__(self, url):
        super().__init__()
        self.url, self.trust_env = url, False

    def open(self, path):
        """Returns the page, once it and each static file that it names have loaded."""
        page = self.get(urljoin(self.url, path), timeout=60)
        assert page.status_code == 200, path
        files = set(re.findall(r'"(/static/[^"]+)"', page.text))
        assert files
        for file in files:
            assert self.get(urljoin(self.url, file), timeout=60).status_code == 200, file
        return page

    def submit(self, path, **fields):
        page = self.open(path)
        fields["csrfmiddlewaretoken"] = re.search(r'middlewaretoken" value="(\w+)', page.text)[1]
        origin = urljoin(self.url, "/").rstrip("/")
        answer = self.post(page.url, fields, headers={"Origin": origin}, timeout=60)
        assert answer.status_code == 200 and answer.history, answer.text
        return answer
