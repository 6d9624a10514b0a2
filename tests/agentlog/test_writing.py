from contextlib import suppress

import pytest

from agentlog.content import statement
from agentlog.kinds import Kind
from agentlog.models import Chain
from agentlog.verify import first_fault
from agentlog.writing import ChainClosed
from athletes.transactions import Refused, atomic_for

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize("only_logs", [False, True])
def test_transactions_within_one_leave_a_chain_that_verifies(rider, only_logs):
    def transaction():
        return atomic_for(rider.athlete, rider.origin, only_logs=only_logs)

    with transaction() as outer:
        outer.log(Kind.JOB, statement("First."))
        with transaction() as inner:
            inner.log(Kind.JOB, statement("Second."))
        outer.log(Kind.JOB, statement("Third."))
        with suppress(Refused), transaction():
            outer.log(Kind.JOB, statement("Rolled back."))
            raise Refused
        outer.log(Kind.JOB, statement("Fourth."))
    assert [entry.summary for entry in rider.log("job")] == [
        "First.",
        "Second.",
        "Third.",
        "Fourth.",
    ]
    assert first_fault(Chain.objects.get()) is None


def test_a_closed_chain_is_refused_though_its_head_is_as_it_was_read(rider):
    assert rider.athlete.chain.head == Chain.objects.get().head
    Chain.objects.update(closed=True)
    with pytest.raises(ChainClosed), atomic_for(rider.athlete, rider.origin, only_logs=True):
        pass
