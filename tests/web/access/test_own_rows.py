"""Actions that need more of a scene than test_every_url.py sets."""

import pytest
from django.test import Client
from django.urls import reverse

from agentlog.models import AgentLogEntry
from agents.chat import conversation
from tests.fakes.garmin import FakeGarmin
from tests.fakes.oura import FakeOura
from tests.rider import Rider
from tests.web.pages.plans import start_plan
from training.plan import season_of

MARKER = "Zanzibar"
CONNECTION_PAGES = ["connection", "connect", "connection_callback", "sync_now", "disconnect"]
MESSAGE_ACTIONS = """test_message forget_channel add_device remove_device connect_slack
    connect_ntfy send_sms_code confirm_number""".split()  # noqa: SIM905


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


def test_marking_a_week_marks_only_ones_own(rider, owner, stranger, visitor):
    url, data = reverse("priority_week"), {"day": rider.day(), "priority": "true"}
    assert is_sent_to_log_in(visitor.post(url, data))
    stranger.post(url, data)
    assert not rider.athlete.priority_weeks.exists()
    owner.post(url, data)
    assert rider.athlete.priority_weeks.get().monday == rider.day(-1)


def test_building_and_stopping_touch_only_ones_own_plan(rider, owner, stranger, visitor):
    start_plan(owner, rider)
    before = list(rider.athlete.workouts.values())
    for url in (reverse("build_plan"), reverse("stop_planning")):
        assert is_sent_to_log_in(visitor.post(url))
        assert owner.get(url).status_code == 405
        stranger.post(url)
    assert season_of(rider.athlete)
    assert list(rider.athlete.workouts.values()) == before


def test_a_feed_opens_only_with_its_own_athletes_secret(rider, owner, stranger, visitor):
    form = {"enabled": "true"}
    ours, theirs = (
        client.post(reverse("manage_feed"), form, follow=True).context["address"]
        for client in (owner, stranger)
    )
    assert visitor.get(ours).status_code == 200
    for token in (theirs.split("/")[-2], "é"):
        assert owner.get(reverse("feed", args=[token, rider.athlete.pk])).status_code == 404


@pytest.mark.parametrize(
    ("fake", "name"),
    [(FakeOura, name) for name in CONNECTION_PAGES]
    + [(FakeGarmin, name) for name in CONNECTION_PAGES if name != "connection_callback"],
)
def test_a_connection_is_reached_only_by_its_owner(
    outside, rider, stranger, visitor, settings, name, fake
):
    settings.OFFER_GARMIN = True
    outside.add(fake()).connect(rider)
    rider.athlete.connections.update(problem=MARKER)
    url, forger = reverse(name, args=[fake.service]), Client(enforce_csrf_checks=True)
    forger.force_login(rider.athlete)
    before = (list(rider.athlete.connections.values()), rider.athlete.jobs.count())
    method = "get" if name in ("connection", "connection_callback") else "post"
    assert is_sent_to_log_in(getattr(visitor, method)(url))
    assert MARKER not in getattr(stranger, method)(url).text
    assert forger.post(url).status_code == 403
    assert (forger.get(url).status_code == 405) == (method == "post")
    assert (list(rider.athlete.connections.values()), rider.athlete.jobs.count()) == before


@pytest.mark.parametrize("name", MESSAGE_ACTIONS)
def test_setting_up_messages_touches_only_ones_own(rider, owner, stranger, visitor, name):
    address = "https://hooks.slack.com/services/T1/B1/secret"
    owner.post(reverse("connect_slack"), {"address": address})
    before, data = len(rider.log()), {"channel": "slack", "address": f"{address}2"}
    assert is_sent_to_log_in(visitor.post(reverse(name), data))
    assert owner.get(reverse(name), data).status_code == 405
    assert stranger.post(reverse(name), data, follow=True).status_code == 200
    assert rider.athlete.connections.get().secrets == {"address": address}
    assert len(rider.log()) == before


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


def test_only_its_owner_can_hand_a_day_back_to_the_coach(rider, owner, stranger, visitor):
    start_plan(owner, rider)
    own = rider.plan("sprint", 33, offset=3)
    url = reverse("hand_back", args=[own.pk])
    assert url in owner.get(reverse("workout", args=[own.pk])).text
    assert stranger.post(url).status_code == 404
    assert is_sent_to_log_in(visitor.post(url))
    owner.post(url)
    assert rider.athlete.workouts.get(date=own.date, cancelled=False).by_planner


def test_clearing_a_chat_clears_only_ones_own(owner, rider, clock):
    other = Rider("grace", clock)
    for each in (rider, other):
        conversation.ask(each.athlete, "Chest pain", each.origin)
    Client().post(reverse("clear_chat"))
    owner.post(reverse("clear_chat"))
    assert (rider.athlete.turns.count(), other.athlete.turns.count()) == (0, 1)
