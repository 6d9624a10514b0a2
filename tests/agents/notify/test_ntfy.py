"""What only ntfy does. test_faults.py and test_wording.py also try it, as they do every channel."""

import json
import os
import re
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import requests
from django.db import connection as database
from django.test import Client

from agents.notify import ntfy as channel
from agents.notify.message import Button, Message, Note, address_of
from athletes import connections
from athletes.clients.errors import Rejected
from tests.agents.notify.news import announce, tell, wait_until
from tests.fakes.ntfy import TOKEN, TOPIC, FakeNtfy
from tests.fakes.server import MALFORMED, Response
from tests.programs import find_program, free_port, serving
from tests.rider import now_is


def button(notification, label):
    return next(each for each in notification["actions"] if each["label"] == label)


def tap(notification, label):
    """As the app does: with no cookie, and reading only the status."""
    action = button(notification, label)
    assert (action["action"], action["method"]) == ("http", "POST")
    return Client(enforce_csrf_checks=True).post(action["url"]).status_code


@pytest.fixture
def proposed(rider, ntfy):
    workout, change = rider.proposal()
    rider.work()
    return SimpleNamespace(workout=workout, change=change, notification=ntfy.inbox.pop())


@pytest.mark.parametrize(
    ("label", "result"), [("Approve", ("recovery", 45)), ("Reject", ("vo2max", 75))]
)
def test_one_tap_answers_and_a_second_adds_nothing(rider, ntfy, proposed, label, result):
    assert [tap(proposed.notification, label) for _ in range(2)] == [200, 200]
    rider.work()
    assert (now_is(proposed.workout), ntfy.inbox) == (result, [])
    assert [entry.surface for entry in rider.log("adaptation_decision")] == ["ntfy"]


def test_a_change_made_in_auto_is_undone_with_one_tap(rider, ntfy):
    rider.use_mode("auto")
    workout, _ = rider.proposal()
    rider.work()
    assert [tap(ntfy.inbox[0], "Undo") for _ in range(2)] == [200, 200]
    assert now_is(workout) == ("vo2max", 75)


def test_opening_a_buttons_address_answers_nothing(proposed):
    assert Client().get(button(proposed.notification, "Approve")["url"]).status_code == 200
    assert now_is(proposed.workout) == ("vo2max", 75)


@pytest.mark.parametrize("why", ["already been rejected", "superseded", "expired", "too old"])
def test_a_stale_tap_changes_nothing_and_is_told_why_once(rider, ntfy, proposed, why, mailoutbox):
    if why == "already been rejected":
        rider.answer(proposed.change, "reject")
    elif why == "superseded":
        rider.go_to("10:30")
        rider.slept(hrv=60, resting_hr=50)
        rider.work()
    # In the quiet hours, which hold back no reply.
    rider.go_to("23:00", {"expired": 1, "too old": 2}.get(why, 0))
    rider.work()
    ntfy.inbox.clear(), mailoutbox.clear()
    for _ in range(2):
        assert tap(proposed.notification, "Approve") == 409
        rider.work()
    (text,) = ntfy.texts
    assert text.startswith("Your tap on Approve changed nothing.") and why in text
    assert (now_is(proposed.workout), mailoutbox) == (("vo2max", 75), [])


def test_no_reading_or_symptom_is_sent_or_on_a_page_that_it_opens(rider, ntfy, mailoutbox):
    rider.check_in(sick=True, fever=True)
    rider.proposal()
    rider.work()
    private = re.compile("HRV|36 ms|fever", re.IGNORECASE)
    assert private.search(mailoutbox[-1].body)
    pages = [Client().get(a["url"]).text for each in ntfy.inbox for a in each["actions"]]
    assert pages and not private.search(str([pages, [each.body for each in ntfy.requests]]))


def test_a_proposal_goes_alone_and_a_retry_repeats_nothing(rider, ntfy):
    announce(rider)
    announce(rider, "Your run is scored.")
    ntfy.fail(lambda request: None)
    ntfy.fail(Response(status=503))
    rider.proposal()
    rider.work()
    wait_until(rider, "08:01")
    assert [len(each["actions"]) for each in ntfy.inbox] == [0, 3]
    assert ntfy.texts[0] == "Your ride is scored.\nYour run is scored."


def test_a_repeat_after_a_lost_reply_replaces_the_first(rider, ntfy):
    ntfy.fail(MALFORMED, after_acting=True)
    tell(rider)
    wait_until(rider, "08:01")
    tell(rider)
    first, again, other = (each["sequence_id"] for each in ntfy.inbox)
    assert first == again != other


@pytest.mark.parametrize(
    ("topic", "token", "cause"),
    [
        ("https://ntfy.sh/", "", "not a topic"),
        ("https://ntfy.sh/two/words", "", "not a topic"),
        ("https://ntfy.sh/docs", "", "Choose another topic"),
        (TOPIC, "", "needs a token"),
        (TOPIC, "tk_wrong", "does not accept your token"),
        (TOPIC, "tk_é\r\nTitle: x", "not an access token"),
        (TOPIC.replace("https", "http"), TOKEN, "Give an https"),
        ("https://localhost:1/topic", "", "private network"),
    ],
)
def test_a_bad_topic_or_token_is_refused_with_its_cause(
    rider, outside, submit, topic, token, cause
):
    server = outside.add(FakeNtfy())
    page = submit("connect_ntfy", topic=topic, token=token)
    assert cause in page and TOKEN not in page
    assert not (rider.athlete.connections.exists() or server.inbox)


def test_a_site_that_is_not_ntfy_is_refused_and_the_scheme_may_be_left_out(outside, submit):
    outside.add(FakeNtfy()).fail(MALFORMED)
    assert "did not answer as a topic" in submit("connect_ntfy", topic="ntfy.sh/open")
    assert "ntfy is set up" in submit("connect_ntfy", topic="ntfy.sh/open")


def test_the_topic_and_token_stay_secret_and_disconnecting_forgets_them(
    rider, ntfy, submit, command, tmp_path
):
    page = submit("test_message", channel="ntfy")
    command("export_account", "ada", tmp_path / "ada.zip")
    with zipfile.ZipFile(tmp_path / "ada.zip") as archive, database.cursor() as cursor:
        exported = [archive.read(name) for name in archive.namelist()]
        stored = cursor.execute("SELECT * FROM athletes_connection").fetchall()
    assert "Connected ntfy" in str(exported) and stored
    assert not re.search("unguessable|s3cret", str([page, exported, stored]))

    submit("forget_channel", channel="ntfy")
    tell(rider)
    assert (len(ntfy.inbox), rider.athlete.connections.count()) == (1, 0)


def test_the_doctor_tries_it_and_sends_nothing(ntfy, command):
    assert "ok    ntfy:ada" in command("doctor").out
    ntfy.revoke()
    assert "FAIL  ntfy:ada: The ntfy server does not accept" in command("doctor").out
    assert (len(ntfy.requests), ntfy.inbox) == (2, [])


@pytest.fixture
def real_ntfy(pytestconfig, tmp_path, settings):
    """Closed to all but ada, whose token may use the topic "training"."""
    program, port = find_program(pytestconfig, "ntfy"), free_port()
    (config := tmp_path / "server.yml").write_text(
        f"listen-http: 127.0.0.1:{port}\nauth-file: {tmp_path}/users.db\n"
        "auth-default-access: deny-all\n"
    )

    def run(command, *arguments):
        line, env = [program, command, "-c", config, *arguments], {"NTFY_PASSWORD": "hunter2"}
        ran = subprocess.run(line, env=os.environ | env, capture_output=True, text=True, check=True)
        return ran.stdout + ran.stderr

    def inbox():
        bearer = {"Authorization": f"Bearer {token}"}
        reply = requests.get(f"{topic}/json?poll=1", headers=bearer, timeout=20)
        return [json.loads(line) for line in reply.iter_lines()]

    settings.NTFY_HOSTS, topic = [f"127.0.0.1:{port}"], f"http://127.0.0.1:{port}/training"
    with serving([program, "serve", "-c", config], port):
        run("user", "add", "ada")
        run("access", "ada", "training", "read-write")
        token = re.search(r"tk_\w+", run("token", "add", "ada"))[0]
        yield SimpleNamespace(topic=topic, token=token, inbox=inbox, run=run)


def test_a_real_server_is_checked_in_silence_and_takes_the_longest_message(
    rider, submit, real_ntfy
):
    topic, token = real_ntfy.topic, real_ntfy.token
    assert "needs a token" in submit("connect_ntfy", topic=topic)
    assert "needs a token" in submit("connect_ntfy", topic=f"{topic}2", token=token)
    assert "ntfy is set up" in submit("connect_ntfy", topic=topic, token=token)
    connection = connections.find(rider.athlete, "ntfy")
    assert "takes messages" in channel.check(connection) and real_ntfy.inbox() == []

    answers = tuple(Button(f"Answer {n}", address_of("question_link", "t" * 90)) for n in range(5))
    note = Note('“Côte” "é" ' * 900, address_of("log"), buttons=answers, signed=True)
    channel.send(rider.athlete, Message("long", (note,), ("Do not train.",)), rider.origin)
    (received,) = real_ntfy.inbox()
    assert received["message"].startswith('Do not train.\n“Côte” "é"')
    assert all(f"{label}: {url}" in received["message"] for label, url in answers)

    real_ntfy.run("token", "remove", "ada", token)
    with pytest.raises(Rejected, match="does not accept your token"):
        channel.check(connection)


def test_a_button_from_a_real_server_approves_once_when_tapped_twice_at_once(
    committed, rider, submit, real_ntfy, live_server, settings
):
    settings.SOIGNEUR_URL = live_server.url
    submit("connect_ntfy", topic=real_ntfy.topic, token=real_ntfy.token)
    workout, _ = rider.proposal()
    rider.work()
    (notification,) = real_ntfy.inbox()
    assert [each["label"] for each in notification["actions"]] == [
        "Approve",
        "Reschedule",
        "Reject",
    ]

    def press(label):
        action = button(notification, label)
        return requests.request(action["method"], action["url"], timeout=60)

    with ThreadPoolExecutor() as taps:
        replies = list(taps.map(press, ["Approve", "Approve"]))
    assert [each.status_code for each in replies] == [200, 200]
    assert replies[0].headers["Access-Control-Allow-Origin"] == "*"
    assert (now_is(workout), len(rider.log("adaptation_decision"))) == (("recovery", 45), 1)

    assert press("Reject").status_code == 409
    rider.work()
    assert "already been approved" in real_ntfy.inbox()[-1]["message"]
