"""Each of the soak's checks can fail."""

import datetime as dt

import pytest
from langgraph.checkpoint.base import empty_checkpoint

from agentlog.content import statement
from agentlog.kinds import Kind
from agentlog.models import Chain
from agents.graphs import checkpoints
from athletes.transactions import atomic_for
from tests.fakes.google import FakeGoogle
from tests.soak import invariants
from training.files.sources import keep_uploads


class Scene:
    """A proposal that was approved, and written to the calendar."""

    def __init__(self, rider, google):
        self.rider, self.google, self.day = rider, google, rider.day()
        rider.consent("calendar_writes", True)
        google.connect(rider)
        self.workout, self.change = rider.proposal()
        rider.answer(self.change, "approve")
        rider.work()
        self.confirmed = [(self.change.pk, "approve")]
        (self.event,) = google.live()

    def breaches(self):
        athlete = self.rider.athlete
        athlete.refresh_from_db()
        calendars = {athlete.pk: self.google}
        return "\n".join(invariants.breaches([athlete], calendars, self.day, self.confirmed))

    def log(self, kind, **outcome):
        with atomic_for(self.rider.athlete, self.rider.origin) as tx:
            tx.log(kind, statement("Planted.", outcome=outcome))

    def leave_a_checkpoint(self):
        config = {"configurable": {"thread_id": "planted", "checkpoint_ns": ""}}
        checkpoints.saver().put(config, empty_checkpoint(), {}, {})


PLANTED = {
    "2 morning calls": lambda s: s.log(Kind.READINESS),
    "0 morning calls": lambda s: setattr(s, "day", s.day + dt.timedelta(1)),
    "was rejected without an entry": lambda s: s.rider.athlete.changes.update(state="rejected"),
    "says made without a change": lambda s: s.log(Kind.PROPOSED_ADAPTATION),
    "says approved without a change": lambda s: s.log(
        Kind.ADAPTATION_DECISION, decision="approved", refers_to=s.change.entry.seq
    ),
    "not as its changes left it": lambda s: s.rider.athlete.workouts.update(minutes=46),
    "has 2 events": lambda s: s.google.store(s.event | {"id": "double"}),
    "shows ('Stale'": lambda s: s.google.edit(s.event["id"], summary="Stale"),
    "shows None": lambda s: s.google.remove(s.event["id"]),
    "which is not planned": lambda s: s.rider.athlete.workouts.update(cancelled=True),
    "chain does not hold": lambda s: s.log(Kind.JOB) or Chain.objects.update(head="0" * 64),
    "which was lost": lambda s: s.confirmed.append((s.change.pk, "undo")),
    "is still open": lambda s: s.rider.queue("morning"),
    "was given up": lambda s: s.rider.athlete.jobs.filter(kind="morning").update(state="failed"),
    "left half done": lambda s: s.rider.athlete.imports.update(finished_at=None),
    "left its files behind": lambda s: keep_uploads(s.rider.athlete.imports.first().pk, []),
    "checkpoint is left of planted": Scene.leave_a_checkpoint,
}


@pytest.fixture
def scene(rider, outside):
    # Other tests stop runs halfway on purpose.
    checkpoints.forget("")
    yield Scene(rider, outside.add(FakeGoogle()))
    checkpoints.forget("")


@pytest.mark.parametrize("breach", PLANTED)
def test_a_planted_fault_is_found(scene, breach):
    assert scene.breaches() == ""
    PLANTED[breach](scene)
    assert breach in scene.breaches()
