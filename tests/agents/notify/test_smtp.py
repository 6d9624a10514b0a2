"""Mail, through a real server on loopback."""

import socket

import pytest

from tests.agents.notify.news import tell, wait_until
from tests.rider import links_in


@pytest.fixture
def server(smtp, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", int(smtp.url.rpartition(":")[2])
    return smtp


def test_a_proposal_arrives_as_text_and_html(rider, server):
    rider.proposal()
    rider.work()
    (message,) = server.inbox
    assert message["To"] == "ada@example.org"
    assert message["Subject"].endswith("Tue 3 March: VO2max · 75 min → Recovery · 45 min")
    links = links_in(message.get_body("plain").get_content())
    assert list(links) == ["Approve", "Reschedule", "Reject"]
    assert all(f'href="{url}"' in message.get_body("html").get_content() for url in links.values())


def test_text_cannot_add_a_header(rider, server):
    tell(rider, "Ride\r\nBcc: other@example.org")
    assert [(m["Subject"], m["Bcc"]) for m in server.inbox] == [
        ("Ride Bcc: other@example.org", None)
    ]


@pytest.mark.parametrize(
    ("step", "answer"),
    [("RCPT", "450 Slow down"), ("DATA", "451 Local error"), ("DATA", "<html>Just a moment")],
)
def test_a_passing_refusal_is_retried_and_repeats_nothing_elsewhere(
    rider, server, slack, step, answer
):
    server.answers[step] = answer
    tell(rider)
    assert (len(server.inbox), len(slack.texts)) == (0, 1)
    wait_until(rider, "08:01")
    assert (len(server.inbox), len(slack.texts)) == (1, 1)


def test_a_closed_mailbox_is_tried_once_and_logged(rider, server):
    server.answers["RCPT"] = "550 No such user"
    tell(rider)
    wait_until(rider, "09:00")
    assert server.inbox == []
    assert "refused your address (SMTP 550)" in rider.log("job")[0].text()


def test_a_server_that_hangs_is_given_up_on_for_now(rider, server, settings):
    port, settings.EMAIL_TIMEOUT = settings.EMAIL_PORT, 0.2
    with socket.create_server(("127.0.0.1", 0)) as mute:
        settings.EMAIL_PORT = mute.getsockname()[1]
        tell(rider)
    assert rider.athlete.jobs.get(kind="deliver").error == "Unavailable"
    settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = port, 20
    wait_until(rider, "08:01")
    assert len(server.inbox) == 1
