import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext


@pytest.mark.parametrize("address", ["/", "/log/"])
def test_a_page_with_a_proposal_never_repeats_a_query(owner, rider, address):
    rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    rider.run()
    with CaptureQueriesContext(connection) as queries:
        assert "Approve" in owner.get(address).text
    asked = [each["sql"] for each in queries]
    assert [sql for sql in asked if asked.count(sql) > 1] == []
