"""Athletes using the site over HTTP: answering proposals, checking in and keeping their habits."""

import threading
from collections import Counter
from functools import partial

import requests
from django.db import Error as DatabaseError
from django.db import connection
from django.urls import reverse
from django.utils.crypto import get_random_string

from agentlog.kinds import Kind
from agentlog.models import AgentLogEntry
from agents.models import Change
from web.pages.answers.views import DONE

PAUSE_SECONDS = 0.25
# The athletes with the newest calls, whose jobs are still running.
ACTIVE = 8


class Traffic(threading.Thread):
    def __init__(self, site, cast, chance):
        super().__init__(daemon=True)
        self.site, self.cast, self.chance, self.over = site, cast, chance, threading.Event()
        self.statuses, self.complaints = Counter(), []
        # The answers that a page confirmed, each as a change's id and an action.
        self.confirmed = []

    def stop(self):
        self.over.set()
        self.join()

    def run(self):
        while not self.over.wait(PAUSE_SECONDS):
            try:
                if called := self.lately_called():
                    self.visit(self.chance.choice(called))
            except DatabaseError:
                connection.close()
            except Exception as problem:
                self.complaints.append(f"The traffic broke down: {problem!r}")

    def lately_called(self):
        calls = AgentLogEntry.objects.filter(kind=Kind.READINESS).order_by("-at")
        chains = set(calls.values_list("chain_id", flat=True)[:ACTIVE])
        return [rider for rider in self.cast.riders if rider.athlete.chain_id in chains]

    def visit(self, rider):
        athlete = rider.athlete
        if self.chance.random() < 0.5 and rider.habit.act(partial(self.send, rider)):
            return
        change = athlete.changes.order_by("pk").last()
        if change and change.state == Change.State.PENDING:
            self.answer(rider, change, self.chance.choice(["approve", "approve", "reject"]))
        elif change and change.took_effect and not change.undoes_id and self.chance.random() < 0.6:
            self.answer(rider, change, "undo")
        else:
            self.check_in(rider)

    def answer(self, rider, change, action):
        page = self.send(rider, reverse("answer", args=[change.pk]), action=action)
        if page and DONE[action] in page.text:
            self.confirmed.append((change.pk, action))

    def check_in(self, rider):
        feeling = self.chance.choice([1, 3, 5])
        pain = self.chance.choice(["none", "none", "acute"])
        return self.send(rider, reverse("check_in"), fatigue=feeling, soreness=feeling, pain=pain)

    def try_the_site(self):
        """Returns whether Today could be read, and whether a check-in could be saved."""
        rider = self.cast.riders[0]
        return bool(self.send(rider, reverse("today"))), bool(self.check_in(rider))

    def send(self, rider, path, *, body=None, files=None, bearer=None, **form):
        """Posts if there is a form. Returns the page that it ends on, or None if it was cut off."""
        token, turn = get_random_string(32), self.site.database_turns
        method = "POST" if form or body or files else "GET"
        with requests.Session() as browser:
            browser.headers.update(
                {"X-CSRFToken": token, "Authorization": bearer and f"Bearer {bearer}"}
            )
            browser.trust_env = False
            browser.cookies.update(rider.cookies | {"csrftoken": token})
            try:
                page = browser.request(
                    method, self.site.url + path, data=body or form, files=files, timeout=60
                )
            except requests.RequestException:
                self.statuses["cut off"] += 1
                return None
        self.statuses[page.status_code] += 1
        had_database = turn % 2 == 0 and turn == self.site.database_turns
        if page.status_code not in ((200,) if had_database else (200, 503)):
            self.complaints.append(f"{path} answered {page.status_code}")
        return page
