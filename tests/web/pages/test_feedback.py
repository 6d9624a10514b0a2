import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from agents.notify import links
from tests.rider import Rider
from tests.web.pages.samples import HOSTILE, SETTINGS


@pytest.fixture
def change(rider):
    return rider.proposal()[1]


def reason_of(change):
    change.refresh_from_db()
    return change.veto_reason


def test_a_thumb_can_be_changed_and_taken_back(rider, owner, change):
    url, page = reverse("rate", args=[change.entry_id]), reverse("entry", args=[change.entry_id])
    assert url in owner.get(page).text
    for thumb in ("up", "up", "down"):
        form = owner.post(url, {"thumb": thumb}, headers={"HX-Request": "true"}).text
        assert f'value="none" aria-pressed="true" aria-label="Thumbs {thumb}"' in form
    assert "0 of 1 were up" in owner.get("/scorecard/").text
    assert owner.post(url, {"thumb": "none"}).url == page
    assert not rider.athlete.ratings.exists()
    assert [entry.outcome["thumb_is_up"] for entry in rider.log("feedback")] == [True, False, None]
    assert owner.post(url, {"thumb": "sideways"}).status_code == 400


def test_only_a_decision_takes_a_thumb(rider, owner):
    entry = rider.log("settings")[0]
    page = owner.post(reverse("rate", args=[entry.id]), {"thumb": "up"}, follow=True).text
    assert "Only Soigneur’s decisions" in page
    assert "Thumbs up" not in page


def test_rejecting_is_one_tap_and_the_reason_is_asked_after(rider, owner, change):
    url = reverse("veto_reason", args=[change.pk])
    assert owner.get(url).status_code == 404
    today = owner.post(reverse("answer", args=[change.pk]), {"action": "reject"}, follow=True)
    assert f'<a href="{url}">' in today.text
    assert url in owner.get("/log/").text
    owner.post(url, {"reason": "matters", "note": HOSTILE})
    assert reason_of(change) == "matters"
    entry = owner.get(reverse("entry", args=[rider.log("feedback")[0].id])).text
    assert "alert(1)" in entry
    assert HOSTILE not in entry


@pytest.mark.parametrize(
    ("reason", "note", "problem"),
    [("bored", "Kept", "Choose one of the reasons"), ("other", "Kept" * 200, "It has 800")],
    ids=["unknown reason", "long note"],
)
def test_a_bad_reason_is_refused_and_the_note_kept(rider, owner, change, reason, note, problem):
    rider.answer(change, "reject")
    page = owner.post(reverse("veto_reason", args=[change.pk]), {"reason": reason, "note": note})
    assert problem in page.text
    assert note in page.text
    assert not reason_of(change)


def test_only_its_owner_can_explain_a_veto(rider, clock, change):
    rider.answer(change, "reject")
    url, data = reverse("veto_reason", args=[change.pk]), {"reason": "other"}
    stranger, forger = Client(), Client(enforce_csrf_checks=True)
    stranger.force_login(Rider("mallory", clock).athlete)
    forger.force_login(rider.athlete)
    codes = [each.post(url, data).status_code for each in (stranger, forger, Client())]
    assert codes == [404, 403, 302]
    Client().post(links.path(change, "approve", timezone.now()), data)
    assert not reason_of(change)


def test_the_signed_page_asks_why_after_the_veto(rider, change):
    phone, link = Client(enforce_csrf_checks=True), links.path(change, "reject", timezone.now())
    assert "I feel fine" not in phone.get(link).text
    assert "I feel fine" in phone.post(link).text
    assert "Your reason is saved" in phone.post(link, {"reason": "feel_fine"}).text
    assert (reason_of(change), rider.log("feedback")[0].surface) == ("feel_fine", "email")


def test_the_hold_and_the_times_to_ask_are_in_settings(rider, owner):
    rider.set(ask_first_on=["saturday"])
    page = owner.get("/settings/")
    assert page.context["form"]["ask_first_on"].value() == ["saturday"]
    form = SETTINGS | {"veto_hours": 169}
    assert "168" in owner.post("/settings/", form).context["form"].errors["veto_hours"][0]
    owner.post("/settings/", form | {"veto_hours": 0})
    rider.athlete.refresh_from_db()
    assert (rider.athlete.veto_hours, rider.athlete.ask_first_on) == (0, [])


def test_the_scorecard_says_when_there_are_too_few(rider, owner, change):
    rider.answer(change, "approve")
    rider.go_to("08:00", 30)
    owner.force_login(rider.athlete)
    page = owner.get("/scorecard/?days=nonsense").text
    assert "1 of 1 that you answered were approved" in page
    assert "too few to mean much" in page
    assert "100%" not in page
    assert "1 of 1" not in owner.get("/scorecard/?days=28").text
