"""Each withdrawal here comes after the work was queued, and before it runs."""

import datetime as dt
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import Q
from django.utils import timezone

from agents.chat import conversation
from agents.jobs import worker
from athletes import accounts, data_access, profile
from athletes.models import Athlete, CoachLink, Lane, Purpose
from tests.fakes.google import FakeGoogle
from tests.fakes.tavily import Tavily
from tests.rider import Rider, now_is
from tests.web.api.app import App, error_of
from tests.web.pages.plans import from_library


def answer(browser, purpose, answer):
    form = {"purpose": purpose, "answer": answer}
    return browser.post("/privacy/consent/", form, follow=True).text


@pytest.mark.parametrize("purpose", Purpose)
def test_each_purpose_has_its_dated_history(rider, owner, purpose):
    for said in ("give", "withdraw", "give"):
        page = answer(owner, purpose, said)
        rider.clock.shift(dt.timedelta(days=1))
    part = page.split(f'id="{purpose}"')[1].split("</ul>")[0]
    assert "Given 3 Mar 2026, 08:00, withdrawn 4 Mar 2026, 08:00" in part
    assert "Given 5 Mar 2026, 08:00" in part and "Withdraw" in part
    assert "valid choice" in answer(owner, f"{purpose}s", "give")


def test_wellness_is_not_fetched(rider, owner, oura):
    answer(owner, "biometrics", "withdraw")
    rider.work()
    assert not oura.seen() and "biometrics_consent" in rider.gates()


def test_stored_wellness_reaches_no_app_and_no_form(rider, owner):
    app = App(rider)
    rider.slept_badly()
    rider.check_in(soreness=4)
    rider.run()

    def shown():
        texts = (app.get(path).text for path in ("wellness", "today", "log"))
        soreness = owner.get("/check-in/").context["form"].initial["soreness"]
        return [*("36 ms" in text or '"hrv": 36' in text for text in texts), soreness == 4]

    answer(owner, "biometrics", "withdraw")
    assert not any(shown()) and error_of(app.get("wellness")) == (409, "refused")
    answer(owner, "biometrics", "give")
    assert all(shown())


def test_a_workout_is_not_changed_unasked(rider, owner):
    rider.use_mode("auto")
    workout = rider.plan("vo2max", 75)
    rider.slept_badly()
    job = rider.queue("morning")
    answer(owner, "automatic_changes", "withdraw")
    worker.work(rider.athlete.pk, Lane.DECIDING, only=Q(pk=job.pk))
    assert now_is(workout) == ("vo2max", 75) and "automatic_changes_consent" in rider.gates()


def test_the_calendar_is_not_written_to(rider, owner, outside):
    google = outside.add(FakeGoogle())
    rider.consent("calendar_writes", True)
    google.connect(rider)
    rider.plan("tempo", 60, 1, time=dt.time(18))
    answer(owner, "calendar_writes", "withdraw")
    rider.work()
    assert not google.seen("POST .*/events") and "calendar_writes_consent" in rider.gates()


def test_the_model_is_not_asked(rider, owner, model):
    conversation.ask(rider.athlete, "How am I doing?", rider.origin)
    answer(owner, "language_model", "withdraw")
    rider.work()
    assert not model.requests and "language_model_consent" in rider.gates()


def test_no_routine_is_searched_for_until_the_athlete_says_yes(rider, owner, outside):
    tavily = outside.add(Tavily())
    from_library(rider, "mobility_hips", 30, 1)
    rider.work()
    assert ">Off<" in owner.get("/connections/").text
    assert not tavily.requests and rider.gates().count("routine_searches") == 1
    owner.post("/privacy/", {"routine_searches": "on"})
    rider.work()
    assert tavily.requests


def test_an_upgrade_leaves_searches_on_only_for_those_who_switched_them_on(rider, clock):
    chose, declined = Rider("bea", clock), Rider("cy", clock)
    Athlete.objects.update(routine_searches=True)
    profile.change_settings(rider.athlete, {"retention_days": 400}, rider.origin)
    for who, answer in [(chose, False), (chose, True), (declined, False)]:
        profile.change_settings(who.athlete, {"routine_searches": answer}, who.origin)
    import_module("athletes.migrations.0003_searches_need_a_yes").switch_off_unless_chosen(
        apps, None
    )
    assert [each.username for each in Athlete.objects.filter(routine_searches=True)] == ["bea"]


def test_coaches_and_their_looks_show_only_to_the_athlete(rider, owner):
    coach, now = accounts.create_account("kim"), timezone.now()
    CoachLink.objects.create(athlete=rider.athlete, coach=coach, granted_at=now, revoked_at=now)
    for n in range(51):
        data_access.record(coach, [rider.athlete], "coach", "your log", now - dt.timedelta(n))
    page = owner.get("/privacy/").text
    assert "Calls only. Given 3 Mar 2026, 08:00, withdrawn" in page and "See all 51" in page
    assert owner.get("/privacy/looks/?page=2").text.count("saw your log") == 1

    owner.force_login(coach)
    assert "saw your log" not in owner.get("/privacy/").text + owner.get("/privacy/looks/").text
    assert "cannot diagnose" in owner.get("/welcome/").text


@pytest.mark.parametrize("path", ["", "consent/", "looks/", "download/", "delete-wellness/"])
def test_a_visitor_is_sent_to_log_in(client, db, path):
    assert client.post(f"/privacy/{path}").url.startswith("/accounts/login/")
