from django.db.models import QuerySet
from django.utils import timezone

from agents.jobs import leases
from athletes.models import Lane, Lease


def test_a_lease_that_comes_and_goes_between_two_reads_is_no_error(rider, monkeypatch):
    def never_there(self, **lookup):
        raise Lease.DoesNotExist

    assert leases.hold(rider.athlete.pk, Lane.SLOW, "elsewhere 1 a", timezone.now())
    # So the insert collides with a row that neither the read before it nor the one after sees.
    monkeypatch.setattr(QuerySet, "get", never_there)
    assert not leases.hold(rider.athlete.pk, Lane.SLOW, "elsewhere 2 b", timezone.now())
