import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from athletes.consent import has_consent
from athletes.models import Purpose
from config.once import only_looking


@pytest.mark.parametrize("address", ["/", "/log/"])
def test_a_page_with_a_proposal_never_repeats_a_query(owner, rider, address):
    rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    rider.run()
    with CaptureQueriesContext(connection) as queries:
        assert "Approve" in owner.get(address).text
    asked = [each["sql"] for each in queries]
    assert [sql for sql in asked if asked.count(sql) > 1] == []


def test_an_answer_is_not_kept_beyond_the_look(rider):
    with only_looking():
        assert has_consent(rider.athlete, Purpose.BIOMETRICS)
    rider.consent("biometrics", False)
    assert not has_consent(rider.athlete, Purpose.BIOMETRICS)
    with only_looking():
        assert not has_consent(rider.athlete, Purpose.BIOMETRICS)
