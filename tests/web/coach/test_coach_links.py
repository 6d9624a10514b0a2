import datetime as dt
import re

import pytest
from django.urls import reverse

from athletes import coaches
from athletes.models import CoachInvitation
from athletes.transactions import Refused
from tests.rider import Rider
from tests.web.coach.coach import Coach, text


def link_in(page):
    return re.search(r"/coaching/join/[\w-]+/", page)[0]


def invite(owner, sees="calls"):
    return link_in(text(owner.post(reverse("coaches"), {"sees": sees})))


def test_an_athlete_invites_a_coach_who_is_not_an_athlete(rider, owner):
    kim, link = Coach("kim"), invite(owner, "biometrics")
    assert reverse("coach:index") in text(kim.browser.get("/", follow=True))
    assert "ada asks you to be their coach" in text(kim.browser.get(link))
    assert not coaches.links_to(rider.athlete)

    assert "You now coach ada" in text(kim.browser.post(link, follow=True))
    assert kim.link_to(rider).sees_biometrics
    assert kim.browser.get("/").url == reverse("coach:index")
    assert "By kim" in text(owner.get(reverse("log")))
    assert Coach("sam").browser.post(link).status_code == 410


def test_a_coach_invites_and_the_athlete_chooses_what_to_share(rider, owner):
    kim = Coach("kim")
    link = link_in(kim.post("invite"))
    assert "This field is required" in text(owner.post(link))
    assert "kim is now your coach" in text(owner.post(link, {"sees": "calls"}, follow=True))
    assert "Calls only" in kim.get("index")
    assert "About kim" in text(owner.get(reverse("log")))
    rider.clock.shift(dt.timedelta(minutes=5))
    again = link_in(kim.post("invite"))
    assert "kim already coaches ada" in text(owner.post(again, {"sees": "biometrics"}))


def test_a_link_is_not_stored_and_dies_when_withdrawn_or_old(rider, owner, clock):
    kim, withdrawn, old = Coach("kim"), invite(owner), invite(owner, "biometrics")
    assert old.split("/")[-2] not in str(list(CoachInvitation.objects.values()))
    assert b"your own invitation" in owner.post(old).content

    url = reverse("withdraw_coach_invitation", args=[CoachInvitation.objects.earliest("pk").pk])
    assert kim.browser.post(url).status_code == 404
    owner.post(url)
    assert b"withdrawn" in kim.browser.post(withdrawn).content
    clock.shift(dt.timedelta(7))
    assert b"expired" in kim.browser.post(old).content
    assert not coaches.links_to(rider.athlete)


def test_what_is_shared_changes_at_once_and_each_period_is_kept(rider, owner):
    kim = Coach("kim", rider, biometrics=True)
    rider.check_in(sick=True, fever=True)
    assert "fever" in kim.get("log", rider.athlete.pk)

    owner.post(reverse("share_with_coach", args=[kim.link_to(rider).pk]), {"sees": "calls"})
    assert "fever" not in kim.get("log", rider.athlete.pk)
    assert "With biometrics, from 3 Mar 2026" in text(owner.get(reverse("coaches")))


def test_only_a_present_coach_reaches_an_athletes_pages(rider, owner, client):
    kim, workout = Coach("kim", rider), rider.plan("tempo", 60)
    ada, link = rider.athlete.pk, kim.link_to(rider)
    urls = [reverse(f"coach:{name}", args=[ada]) for name in ("plan", "log", "copy_week")]
    urls += [reverse(f"coach:{n}", args=[ada, workout.pk]) for n in ("override", "copy_workout")]
    buttons = [reverse("coach:leave", args=[ada]), reverse("coach:cancel", args=[ada, workout.pk])]
    assert {kim.browser.get(url).status_code for url in urls} == {200}
    assert kim.browser.post(reverse("revoke_coach", args=[link.pk])).status_code == 302
    assert coaches.links_to(rider.athlete)

    owner.post(reverse("revoke_coach", args=[link.pk]))
    for browser in (kim.browser, Coach("sam").browser, owner):
        assert {browser.get(url).status_code for url in urls} == {404}
        assert {browser.post(url).status_code for url in buttons} == {404}
    assert ">ada<" not in kim.get("index")
    with (
        pytest.raises(Refused, match="no longer coach"),
        coaches.atomic_for_coach(link, rider.origin.now),
    ):
        pass
    client.logout()
    assert client.get(urls[0]).url.startswith(reverse("account_login"))


def test_one_athletes_address_does_not_reach_anothers_workout(rider, clock):
    kim, workout = Coach("kim", rider), Rider("bea", clock).plan("tempo", 60)
    url = reverse("coach:override", args=[rider.athlete.pk, workout.pk])
    assert kim.browser.get(url).status_code == 404


def test_a_name_goes_with_its_account(rider, owner):
    kim = Coach("kim", rider)
    kim.post("leave", rider.athlete.pk)
    assert "By kim" in text(owner.get(reverse("log")))
    kim.account.delete()
    page = text(owner.get(reverse("log")))
    assert "By a former coach" in page
    assert "kim" not in page
