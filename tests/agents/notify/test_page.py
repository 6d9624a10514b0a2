import datetime as dt

import pytest
from django.db import connection

from tests.agents.notify.news import tell
from tests.fakes.push import Browser
from tests.fakes.server import Response
from tests.fakes.slack import WEBHOOK
from tests.fakes.twilio import NUMBER

PAGE = "/settings/messages/"


def test_choices_are_saved_and_half_of_the_quiet_hours_is_refused(rider, submit):
    assert "Give both times" in submit("messages", quiet_from="21:00")
    assert "another time" in submit("messages", quiet_from="21:00", quiet_until="21:00")
    submit("messages", by_push="on", reminder_time="07:15")
    athlete = rider.athlete
    athlete.refresh_from_db()
    assert (athlete.by_email, athlete.by_push, athlete.quiet_from) == (False, True, None)
    assert athlete.reminder_time == dt.time(7, 15)
    assert "check-in reminder" in rider.log("settings")[-1].summary


def test_a_test_goes_at_once_and_says_why_it_failed(rider, channel, submit):
    rider.go_to("23:00")
    assert "A test was sent" in submit("test_message", channel=channel.name)
    assert "This is a test from Soigneur" in channel.texts[0]
    channel.fail(Response(status=502))
    assert "having trouble (HTTP 502)" in submit("test_message", channel=channel.name)
    channel.revoke()
    assert "The test was turned away" in submit("test_message", channel=channel.name)


def test_a_test_by_email_and_on_a_channel_that_is_not_set_up(submit, mailoutbox):
    assert "saved to the mail folder" in submit("test_message", channel="email")
    assert mailoutbox[0].subject == "This is a test from Soigneur"
    assert "Set up Slack first" in submit("test_message", channel="slack")


def test_disconnecting_deletes_the_address(rider, channel, owner, submit):
    if devices := owner.get(PAGE).context["devices"]:
        submit("remove_device", device=devices[0].id)
    else:
        submit("forget_channel", channel=channel.name)
    tell(rider)
    assert (channel.requests, rider.athlete.connections.count()) == ([], 0)


def test_addresses_are_not_stored_or_logged_in_clear(rider, owner, push, slack, sms):
    tell(rider)
    with connection.cursor() as cursor:
        rows = [
            cursor.execute(f"SELECT * FROM athletes_{t}").fetchall() for t in ("connection", "job")
        ]
    held = repr([each.secrets for each in rider.athlete.connections.all()])
    for secret in ("unguessable", NUMBER, push.phone.token):
        assert secret in held
        assert secret not in repr([rows, rider.log()])
    assert "unguessable" not in owner.get(PAGE).text


def test_only_slacks_own_address_is_taken(rider, submit):
    for address in (
        "https://example.org/services/T/B/x",
        "http://hooks.slack.com/services/T/B/x",
        "https://hooks.slack.com.example.org/services/T/B/x",
        "https://hooks.slack.com@example.org/services/T/B/x",
        "https://hooks.slack.com/services/T/B",
    ):
        page = submit("connect_slack", address=address)
        assert "not a Slack webhook" in page
        assert f'value="{address}"' in page
    assert not rider.athlete.connections.exists()


def test_only_a_known_push_service_and_sound_keys_are_taken(rider, submit):
    good = Browser("fcm.googleapis.com", "").subscription | {"name": "Phone"}
    for host in ("example.org", "fcm.googleapis.com.example.org", "notpush.apple.com"):
        page = submit("add_device", **good | {"endpoint": f"https://{host}/send/1"})
        assert "does not know" in page
    for keys in ({"p256dh": "B" + "A" * 86}, {"auth": "short"}, {"auth": "é"}):
        assert "could not be read" in submit("add_device", **good | keys)
    assert not rider.athlete.connections.exists()
    for _ in range(2):
        submit("add_device", **good)
    assert len(rider.athlete.connections.get().secrets["devices"]) == 1


def test_a_number_gets_no_messages_until_its_code_is_given(rider, twilio, submit):
    assert "country code" in submit("send_sms_code", number="07700 900123")
    assert "not valid" in submit("send_sms_code", number="+44 7700 900999")
    assert f"A code has gone to {NUMBER}" in submit("send_sms_code", number="+44 (0)7700 900-123")
    code = twilio.take_code()
    assert "not the code" in submit("confirm_number", code="wrong")
    tell(rider)
    assert twilio.texts == []
    assert "Your number is confirmed" in submit("confirm_number", code=code)


@pytest.mark.parametrize("spent_by", ["time", "guesses"])
def test_a_code_is_spent_by_time_or_by_wrong_guesses(rider, twilio, submit, spent_by):
    submit("send_sms_code", number=NUMBER)
    if spent_by == "time":
        rider.clock.shift(dt.timedelta(minutes=11))
    else:
        for _ in range(5):
            submit("confirm_number", code="wrong")
    assert "Ask for a new one" in submit("confirm_number", code=twilio.take_code())
    assert not rider.athlete.connections.exists()


def test_only_five_codes_go_out_in_a_day(rider, twilio, submit):
    pages = [submit("send_sms_code", number=NUMBER) for _ in range(7)]
    assert "5 times in 24 hours" in pages[-1]
    assert (len(twilio.texts), rider.gates()) == (5, ["daily_limit"])
    rider.clock.shift(dt.timedelta(days=1))
    submit("send_sms_code", number=NUMBER)
    assert len(twilio.texts) == 6


def test_the_page_says_what_cannot_work_yet(owner, settings, submit):
    assert PAGE in owner.get("/settings/").text
    page = owner.get(PAGE).text
    for words in ("opens only on the computer", "no Twilio account", "Add to Home Screen"):
        assert words in page
    assert "no Twilio keys" in submit("send_sms_code", number=NUMBER)
    settings.SOIGNEUR_URL = "http://coach.example.org"
    page = owner.get(PAGE).text
    assert ("only over HTTPS" in page, "Turn on for this device" in page) == (True, False)


def test_the_demo_sets_up_no_channel(rider, settings, submit):
    settings.DEMO = True
    device = Browser("fcm.googleapis.com", "").subscription
    assert "connects to nothing" in submit("connect_slack", address=WEBHOOK)
    assert "connects to nothing" in submit("add_device", name="Phone", **device)
    assert not rider.athlete.connections.exists()


def test_sms_is_off_while_the_site_has_lost_its_keys(owner, sms, submit, settings):
    assert "On: email, SMS." in owner.get("/connections/").text
    settings.SERVICE_KEYS = dict.fromkeys(settings.SERVICE_KEYS, "")
    assert "On: email." in owner.get("/connections/").text
    card = owner.get(PAGE).text.split('id="sms"')[1]
    assert ">Off<" in card and "no Twilio account" in card
    assert "no Twilio keys" in submit("test_message", channel="sms")
