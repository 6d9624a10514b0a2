"""A link's page tells no more than the message that carried it."""

import pytest
from django.utils import timezone

from agents.notify import links

SURFACES = pytest.mark.parametrize(
    ("surface", "is_private"),
    [("email", True), ("push", True), ("slack", False), ("sms", False), ("ntfy", False)],
)


@SURFACES
def test_readings_show_only_behind_a_private_channel(rider, client, surface, is_private):
    _, change = rider.proposal()
    accept = links.path(change, "approve", timezone.now(), surface)
    offered, accepted = client.get(accept), client.post(accept)
    undone = client.post(accepted.context["undo"])
    assert "<h1>Approved</h1>" in accepted.text
    for page in (offered, accepted, undone):
        assert "VO2max · 75 min → Recovery · 45 min" in page.text
        assert ("36 ms" in page.text) == is_private


@SURFACES
def test_advice_always_shows_and_symptoms_only_in_private(rider, client, surface, is_private):
    workout = rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    rider.run()
    now = timezone.now()
    answering = client.get(links.path(rider.athlete.changes.get(), "approve", now, surface))
    assert "Reschedule" not in answering.text
    for page in (answering, client.get(links.reschedule_path(workout, now, surface))):
        assert "Do not train" in page.text
        assert ("fever" in page.text) == is_private
