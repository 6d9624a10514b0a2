import datetime as dt

import pytest

from athletes.clients import breaker
from tests.agents.notify.news import tell, wait_until
from tests.fakes.push import CHROME, EDGE, FIREFOX, NEWER_CHROME, SAFARI
from tests.fakes.server import BLOCKED, HANG, MALFORMED, Response
from tests.fakes.twilio import error

FAULTS = {"5xx": Response("rollup_error", 500), "hang": HANG, "malformed": MALFORMED}
FAULTS["blocked"] = BLOCKED["page"]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_retried_on_that_channel_alone(
    rider, channel, fault, impatient, mailoutbox
):
    channel.fail(FAULTS[fault])
    tell(rider)
    assert (len(channel.texts), len(mailoutbox)) == (0, 1)
    wait_until(rider, "08:01")
    assert (len(channel.texts), len(mailoutbox)) == (1, 1)


def test_a_channel_that_refuses_a_message_says_so_until_one_gets_through(rider, channel, owner):
    channel.fail(Response(status=400))
    tell(rider)
    assert "Not getting through" in owner.get("/settings/messages/").text
    assert "refused a request" in owner.get("/connections/").text
    tell(rider)
    assert "Not getting through" not in owner.get("/settings/messages/").text


def test_slacks_own_403_ends_the_connection(rider, slack):
    slack.fail(Response("action_prohibited", 403))
    tell(rider)
    assert rider.athlete.connections.get().state == "rejected"


def test_an_empty_reply_counts_as_sent_unless_the_service_owes_a_status(rider, channel):
    owes_one = channel.name in ("ntfy", "sms")
    channel.fail(Response(), after_acting=not owes_one)
    tell(rider)
    wait_until(rider, "08:01")
    assert (len(channel.texts), len(channel.requests)) == (1, 1 + owes_one)


def test_429_is_left_alone_for_as_long_as_it_asks(rider, channel):
    channel.fail(Response(status=429, headers={"Retry-After": 600}))
    tell(rider)
    wait_until(rider, "08:09")
    assert len(channel.requests) == 1
    wait_until(rider, "08:11")
    assert len(channel.texts) == 1


def test_a_revoked_address_is_dropped_and_the_athlete_hears_by_email(
    rider, channel, owner, mailoutbox
):
    channel.revoke()
    tell(rider)
    tell(rider)
    assert len(channel.requests) == 1
    (told,) = [message for message in mailoutbox if "Reconnect: " in message.body]
    words = {"push": "no longer accepts push", "slack": "archived", "sms": "replied STOP"}
    words["ntfy"] = "does not accept your token"
    assert words[channel.name] in told.subject
    assert not owner.get("/settings/messages/").context["reaches"][channel.name]


def test_an_outage_holds_up_no_later_channel_and_giving_up_is_logged(rider, push, slack, sms):
    push.fail(Response(status=503), times=99)
    tell(rider)
    assert (len(slack.texts), len(sms.texts)) == (1, 1)
    for _ in range(5):
        rider.clock.shift(dt.timedelta(minutes=31))
        rider.work()
    assert (len(push.requests), len(slack.texts), len(sms.texts)) == (6, 1, 1)
    rider.clock.shift(dt.timedelta(hours=48))
    rider.work()
    assert [entry.summary for entry in rider.log("job")] == [
        "Gave up on sending you a message by push after 6 attempts."
    ]


def test_chromes_newer_host_is_known_and_no_other_of_googles(rider, add_device, submit):
    browser = add_device(host=NEWER_CHROME)
    tell(rider)
    assert len(browser.inbox) == 1
    elsewhere = browser.subscription | {"endpoint": "https://script.google.com/send/1"}
    assert "does not know" in submit("add_device", name="Odd", **elsewhere)


def test_every_vendors_device_gets_it_once_though_one_fails_and_one_is_gone(
    rider, push_service, add_device
):
    browsers = [add_device(host, host) for host in (CHROME, FIREFOX, SAFARI, EDGE)]
    push_service.fail(Response(status=500), on=browsers[0].token)
    tell(rider)
    assert [len(browser.inbox) for browser in browsers] == [0, 1, 1, 1]
    wait_until(rider, "08:01")
    assert [len(browser.inbox) for browser in browsers] == [1, 1, 1, 1]

    push_service.fail(Response(status=404), on=browsers[1].token)
    tell(rider)
    assert len(rider.athlete.connections.get().secrets["devices"]) == 3
    assert browsers[0].inbox[-1]["title"] == f"{FIREFOX} no longer accepts push, and was removed."


def test_one_vendors_breaker_leaves_the_others_open(rider, push_service, add_device):
    down, up = add_device("Firefox", FIREFOX), add_device("Chrome", CHROME)
    push_service.fail(Response(status=503), on=down.token, times=99)
    for _ in range(breaker.FAILURES_TO_OPEN + 2):
        tell(rider)
    assert len(push_service.seen(down.token)) == breaker.FAILURES_TO_OPEN
    assert len(up.inbox) == breaker.FAILURES_TO_OPEN + 2


def test_a_new_secret_key_asks_for_the_device_to_be_added_again(rider, push, settings):
    settings.SECRET_KEY = "another"
    tell(rider)
    assert "Turn it on again on that device" in rider.log("job")[0].text()


@pytest.mark.parametrize(
    ("answer", "cause"), [(error(401, 20003), "site’s keys"), (error(400, 21408), "error 21408")]
)
def test_a_fault_of_the_sites_twilio_account_keeps_the_number(rider, sms, answer, cause):
    sms.fail(answer)
    tell(rider)
    assert cause in rider.log("job")[0].text()
    assert rider.athlete.connections.get().state == "connected"


def test_a_retry_says_nothing_of_a_proposal_answered_meanwhile(rider, slack):
    slack.fail(Response(status=500))
    _, change = rider.proposal()
    rider.work()
    rider.answer(change, "approve")
    wait_until(rider, "08:01")
    assert (slack.texts, rider.gates()) == ([], ["overtaken"])
