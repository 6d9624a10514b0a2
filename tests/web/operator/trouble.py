"""Ways to put a site in the states that its operator cares about."""

import datetime as dt

from django.core import mail
from django.utils import timezone

from agentlog.content import OPERATOR, Origin
from agents.chat import conversation
from agents.jobs import housekeeping, worker
from athletes import switches
from athletes.models import Lane


def switch(name, state):
    switches.move(name, state, Origin(OPERATOR, "command", timezone.now()))


def chat(rider, text="How is my week?"):
    conversation.ask(rider.athlete, text, rider.origin)
    worker.work(rider.athlete.pk, Lane.MODEL)
    return rider.athlete.turns.latest("pk")


def break_a_morning(rider, monkeypatch):
    """The call fails at its second step until it gives up, and is then mended."""

    def fail(inputs):
        raise ValueError(f"HRV of {40 + 1.75}")

    job = rider.queue("morning")
    with monkeypatch.context() as patch:
        patch.setattr("agents.readiness.rules.receipts.issue", fail)
        run_out_of_attempts(rider)
    job.refresh_from_db()
    assert job.state == "failed"
    return job


def run_out_of_attempts(rider):
    for _ in range(worker.MAX_ATTEMPTS):
        worker.work(rider.athlete.pk, Lane.DECIDING)
        rider.clock.shift(dt.timedelta(minutes=31))


def next_round(clock, **time):
    """Returns the mail that it sent."""
    clock.shift(dt.timedelta(**time or {"minutes": 5}))
    before = len(mail.outbox)
    housekeeping.make_if_due(timezone.now())
    return mail.outbox[before:]
