import pytest

from agents.jobs import housekeeping
from agents.models import Total


@pytest.mark.both_databases
def test_counts_are_inserted_and_merged_without_changing(rider):
    for label in "ababa":
        Total.add("calls", label)
    housekeeping.make_if_due(rider.origin.now)
    Total.add("calls", "b")
    assert Total.sums() == {("calls", "a"): 3, ("calls", "b"): 3}
    assert Total.objects.count() == 3
