"""Things for the coach to tell the rider."""

from django.utils import timezone

from agentlog.content import statement
from agentlog.kinds import Kind
from athletes.transactions import atomic_for


def announce(rider, summary="Your ride is scored.", *reasons):
    """An entry of a kind that has no words of its own. Quicker than a whole call."""
    with atomic_for(rider.athlete, rider.origin) as tx:
        entry = tx.log(Kind.ACTIVITY, statement(summary, *reasons))
        tx.notify(entry)


def tell(rider, *words):
    announce(rider, *words)
    rider.work()


def wait_until(rider, time, offset=0):
    """Only the jobs run, so no scheduled call adds messages of its own."""
    before = timezone.now()
    rider.go_to(time, offset)
    assert timezone.now() >= before
    rider.work()
