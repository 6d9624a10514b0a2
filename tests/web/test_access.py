"""Every URL, as its owner, a stranger and a visitor. A URL without a rule here fails."""

import pytest
from django.db import connection
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from agentlog.models import AgentLogEntry
from agents.notify import links
from athletes import accounts
from athletes.login import set_password_link
from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.rider import Rider, csv
from training import manual
from training.readers.records import ActivityRecord

MARKER = "Zanzibar"
# Each athlete sees their own version.
OWN_PAGES = """today check_in plan goal add_workout activities add_activity fitness upload log
    settings thresholds account_change_password account_logout""".split()  # noqa: SIM905
OWN_ROWS = ["edit_workout", "activity", "edit_activity", "import_report", "entry"]
OWN_ROW_ACTIONS = [
    "take_advice",
    "undo_import",
    "answer",
    "cancel_workout",
    "delete_activity",
    "choose_recording",
    "split_recording",
    "merge_activities",
    "remove_threshold",
]
FOR_ANYONE = """account_login account_inactive account_reset_password account_reset_password_done
    account_reset_password_from_key_done""".split()  # noqa: SIM905
BY_TOKEN = ["answer_link", "join", "account_reset_password_from_key"]
ON_THEIR_OWN_BELOW = ["priority_week", "invitations", "welcome"]


def names(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from names(pattern.url_patterns)
        else:
            yield pattern.name


def everything_stored():
    tables = [
        t for t in connection.introspection.table_names() if t.startswith(("agent", "training"))
    ]
    with connection.cursor() as cursor:
        return [cursor.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


@pytest.fixture
def urls(rider):
    athlete = rider.athlete
    workout = rider.plan("vo2max", 75, name=MARKER)
    rider.upload(csv([{"date": rider.day(-1), "name": MARKER, "load": 50}]))
    set_threshold(athlete, Measure.FTP, 260, rider.day(), rider.origin)
    rider.slept_badly()
    rider.run()
    change, activity = athlete.changes.get(), athlete.activities.get()
    twin, other = (
        manual.add_activity(athlete, ActivityRecord(sport, date=activity.date), rider.origin)
        for sport in ("running", "swimming")
    )
    manual.merge_activities(athlete, activity.pk, twin.pk, rider.origin)
    arguments = {
        "edit_workout": workout.pk,
        "cancel_workout": workout.pk,
        "take_advice": workout.pk,
        "activity": activity.pk,
        "edit_activity": activity.pk,
        "delete_activity": activity.pk,
        "choose_recording": activity.recordings.last().pk,
        "split_recording": activity.recordings.last().pk,
        "undo_import": athlete.imports.first().pk,
        "import_report": athlete.imports.first().pk,
        "entry": change.entry_id,
        "answer": change.pk,
        "remove_threshold": athlete.thresholds.first().pk,
        "join": accounts.invite(timezone.now()),
    }
    return {name: reverse(name, args=[argument]) for name, argument in arguments.items()} | {
        "merge_activities": reverse("merge_activities", args=[activity.pk, other.pk]),
        "answer_link": links.path(change, "approve", timezone.now()),
        "account_reset_password_from_key": set_password_link(athlete),
    }


@pytest.fixture
def stranger(rider, clock):
    client = Client()
    client.force_login(Rider("mallory", clock).athlete)
    return client


@pytest.fixture
def visitor():
    return Client()


def is_sent_to_log_in(response):
    return response.status_code == 302 and response.url.startswith(reverse("account_login"))


def test_every_url_has_a_rule():
    ruled = OWN_PAGES + OWN_ROWS + OWN_ROW_ACTIONS + FOR_ANYONE + BY_TOKEN + ON_THEIR_OWN_BELOW
    assert sorted(names(get_resolver().url_patterns)) == sorted(ruled)


@pytest.mark.parametrize("name", OWN_PAGES)
def test_a_page_shows_each_athlete_only_their_own(urls, owner, stranger, visitor, name):
    assert owner.get(reverse(name)).status_code == 200
    theirs = stranger.get(reverse(name))
    assert theirs.status_code == 200
    assert MARKER not in theirs.text
    assert "36 ms" not in theirs.text
    assert is_sent_to_log_in(visitor.get(reverse(name)))


def test_the_marker_does_show_to_its_owner(urls, owner):
    for name in ("today", "plan", "activities", "log"):
        assert MARKER in owner.get(reverse(name)).text


@pytest.mark.parametrize("name", OWN_ROWS)
def test_a_row_is_missing_for_everyone_but_its_owner(urls, owner, stranger, visitor, name):
    assert owner.get(urls[name]).status_code == 200
    assert stranger.get(urls[name]).status_code == 404
    assert stranger.get(urls[name], headers={"HX-Request": "true"}).status_code == 404
    assert stranger.post(urls[name]).status_code in (404, 405)
    assert owner.get(reverse(name, args=[10**30])).status_code == 404
    assert is_sent_to_log_in(visitor.get(urls[name]))


@pytest.mark.parametrize("name", OWN_ROW_ACTIONS)
def test_only_its_owner_can_act_on_a_row_and_only_by_a_form(
    urls, rider, owner, stranger, visitor, name
):
    before, data = everything_stored(), {"action": "approve", "workout": "Recovery · 45 min"}
    forger = Client(enforce_csrf_checks=True)
    forger.force_login(rider.athlete)
    assert stranger.post(urls[name], data).status_code == 404
    assert is_sent_to_log_in(visitor.post(urls[name], data))
    assert forger.post(urls[name], data).status_code == 403
    assert owner.get(urls[name], data).status_code == 405
    assert everything_stored() == before

    assert owner.post(urls[name], data).status_code == 302
    assert everything_stored() != before


@pytest.mark.parametrize("name", FOR_ANYONE)
def test_a_public_page_opens_for_anyone(owner, stranger, visitor, name):
    for client in (owner, stranger, visitor):
        assert client.get(reverse(name), follow=True).status_code == 200


@pytest.mark.parametrize("name", BY_TOKEN)
def test_a_link_opens_for_whoever_holds_it_and_an_altered_one_for_nobody(
    owner, urls, stranger, visitor, name
):
    altered = f"{urls[name][:-1]}x/"
    for client in (owner, stranger, visitor):
        refused = client.get(altered, follow=True).text
        assert "does not work" in refused or "no longer works" in refused
        opened = client.get(urls[name], follow=True)
        assert opened.status_code == 200
        assert 'class="primary"' in opened.text


def test_marking_a_week_marks_only_ones_own(rider, owner, stranger, visitor):
    url, data = reverse("priority_week"), {"day": rider.day(), "priority": "true"}
    assert is_sent_to_log_in(visitor.post(url, data))
    stranger.post(url, data)
    assert not rider.athlete.priority_weeks.exists()
    owner.post(url, data)
    assert rider.athlete.priority_weeks.get().monday == rider.day(-1)


def test_only_an_operator_can_invite(rider, owner, stranger, visitor):
    rider.athlete.is_staff = True
    rider.athlete.save()
    assert owner.get(reverse("invitations")).status_code == 200
    assert stranger.post(reverse("invitations")).status_code == 404
    assert is_sent_to_log_in(visitor.post(reverse("invitations")))


def test_onboarding_is_for_those_who_have_not_been_through_it(owner, stranger, visitor):
    entries = AgentLogEntry.objects.count()
    for client in (owner, stranger):
        assert client.post(reverse("welcome")).url == "/"
    assert is_sent_to_log_in(visitor.get(reverse("welcome")))
    assert AgentLogEntry.objects.count() == entries
