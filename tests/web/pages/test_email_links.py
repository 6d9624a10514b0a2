import datetime as dt

import pytest
from django.core import mail
from django.test import Client

from agentlog.models import Chain
from tests.rider import links_in, now_is


@pytest.fixture
def phone():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def mailed(rider):
    workout, _ = rider.proposal()
    rider.work()
    (message,) = mail.outbox
    return workout, links_in(message.body)


def test_the_email_gives_the_change_and_its_reasons_but_no_hash(mailed):
    (message,) = mail.outbox
    assert message.to == ["ada@example.org"]
    assert message.subject == "Proposed for Tue 3 March: VO2max · 75 min → Recovery · 45 min"
    for body in (message.body, message.alternatives[0].content):
        assert "HRV is 36 ms, against your usual 60 ms." in body
        assert Chain.objects.get().head not in body


def test_opening_a_link_changes_nothing(mailed, rider, phone):
    workout, links = mailed
    before = len(rider.log())
    for link in links.values():
        assert phone.head(link).status_code == phone.get(link).status_code == 200
    assert (now_is(workout), len(rider.log())) == (("vo2max", 75), before)


@pytest.mark.parametrize(
    ("button", "state", "result"),
    [("Approve", "approved", ("recovery", 45)), ("Reject", "rejected", ("vo2max", 75))],
)
def test_pressing_the_button_answers_once_and_records_the_surface(
    mailed, rider, phone, button, state, result
):
    workout, links = mailed
    phone.post(links[button])
    for link in (links["Approve"], links["Reject"]):
        assert f"already been {state}" in phone.get(link).text
        assert f"already been {state}" in phone.post(link).text
    (entry,) = rider.log("adaptation_decision")
    assert (now_is(workout), entry.surface, entry.actor.id) == (result, "email", rider.athlete.pk)


def test_a_link_cannot_be_turned_into_another_action(mailed, phone):
    workout, links = mailed
    assert phone.post(links["Reject"].replace("reject", "approve")).status_code == 404
    assert now_is(workout) == ("vo2max", 75)


def test_a_stale_link_says_what_happened_and_an_expired_one_shows_no_data(mailed, rider, phone):
    workout, links = mailed
    rider.go_to("07:00", 1)
    assert "its day is over" in phone.post(links["Approve"]).text
    rider.clock.shift(dt.timedelta(days=2))
    expired = phone.post(links["Approve"])
    assert (expired.status_code, now_is(workout)) == (410, ("vo2max", 75))
    assert "This link has expired" in expired.text
    assert "36 ms" not in expired.text


def test_an_automatic_change_is_mailed_with_undo(rider, phone):
    rider.use_mode("auto")
    workout, _ = rider.proposal()
    rider.work()
    (link,) = links_in(mail.outbox[0].body).values()
    assert now_is(workout) == ("recovery", 45)
    assert "Undone" in phone.post(link).text
    assert now_is(workout) == ("vo2max", 75)


def test_safety_advice_is_in_the_email_and_on_every_page_with_the_workout(rider, owner, phone):
    workout = rider.plan("vo2max", 75)
    rider.check_in(sick=True, red_flags=("chest_pain",))
    for page in ("/", "/plan/", "/log/", f"/workouts/{workout.pk}/"):
        assert "see a doctor" in owner.get(page).text
    rider.work()
    assert "see a doctor" in mail.outbox[0].body
    assert "see a doctor" in phone.get(links_in(mail.outbox[0].body)["Approve"]).text


def test_no_email_goes_out_unexplained(rider):
    _, change = rider.proposal()
    rider.answer(change, "approve")
    rider.work()
    rider.set(email="")
    rider.check_in(sick=True, fever=True)
    rider.work()
    assert (mail.outbox, rider.gates()) == ([], ["overtaken", "no_address"])
