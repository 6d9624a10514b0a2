import datetime as dt
import re

import pytest
from django.test import Client

from agentlog.content import Sentence
from tests.agents.notify.news import announce, tell
from tests.rider import links_in, now_is

PROPOSAL = "Proposed for Tue 3 March: VO2max · 75 min → Recovery · 45 min"
REASON = "HRV is 36 ms, against your usual 60 ms."


def buttons(channel):
    if channel.name == "push":
        return {each["label"]: each["url"] for each in channel.phone.inbox[0]["buttons"]}
    if channel.name == "ntfy":
        return {each["label"]: each["url"] for each in channel.inbox[0]["actions"]}
    if channel.name == "slack":
        return {label: url for url, label in re.findall(r"<(\S+)\|(\w+)>", channel.texts[0])}
    return links_in(channel.texts[0])


def test_a_proposal_has_three_buttons_and_the_log_names_the_channel_of_the_answer(rider, channel):
    workout, _ = rider.proposal()
    rider.work()
    links, phone = buttons(channel), Client(enforce_csrf_checks=True)
    assert list(links) == ["Approve", "Reschedule", "Reject"]
    assert "Choose a time" in phone.get(links["Reschedule"]).text
    phone.post(links["Approve"])
    assert now_is(workout) == ("recovery", 45)
    assert rider.log("adaptation_decision")[0].surface == channel.name


def test_only_email_and_push_carry_biometrics(rider, push, slack, sms, mailoutbox):
    rider.proposal()
    rider.work()
    assert mailoutbox[0].body.startswith(f"{PROPOSAL}. {REASON}\n")
    assert push.texts == [f"{PROPOSAL} {REASON}"]
    assert slack.texts[0].splitlines()[0] == f"{PROPOSAL.replace('>', '&gt;')}."
    assert sms.texts[0].splitlines()[0] == (
        "Proposed for Tue 3 March: VO2max 75 min -> Recovery 45 min."
    )
    assert sms.texts[0].isascii()


@pytest.mark.parametrize(
    ("symptoms", "advice"),
    [
        ({"sick": True, "red_flags": ("chest_pain",)}, "Do not train, and see a doctor."),
        ({"sick": True, "fever": True}, "Do not train for now."),
        ({"sick": True}, "Keep to rest or very easy movement."),
        ({"pain": "acute"}, "Do not train for now."),
    ],
)
def test_safety_advice_leads_and_names_no_symptom_to_slack(rider, slack, symptoms, advice):
    rider.plan("vo2max", 75)
    rider.check_in(**symptoms)
    rider.work()
    (text,) = slack.texts
    assert text.startswith(advice)
    assert not re.search(r"\b(ill|fever|pain|chest)\b", text)


def test_the_question_about_illness_does_not_give_it_away(rider, sms, mailoutbox):
    rider.check_in(sick=True)
    rider.go_to("06:30", 1)
    rider.tick()
    assert "until you say that you are well" in mailoutbox[0].body
    assert "How are you feeling today?" in sms.texts[0]
    assert not re.search(r"\b(ill|well)\b", sms.texts[0])


def test_a_long_message_is_cut_to_fit_but_never_its_advice(rider, push, sms):
    rider.check_in(sick=True, red_flags=("chest_pain",))
    for _ in range(8):
        announce(rider, "🚲é" * 400, "é" * 900)
    rider.work()
    assert "call the emergency services." in push.texts[0]
    assert sms.texts[0].startswith("Do not train, and see a doctor.")
    assert sms.texts[0].endswith("/log/")


def test_advice_still_goes_when_its_proposal_is_settled_first(rider, mailoutbox):
    rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    rider.run()
    rider.answer(rider.athlete.changes.get(), "reject")
    rider.work()
    (message,) = mailoutbox
    assert message.body.startswith("Do not train with a fever")
    assert (message.subject, links_in(message.body)) == ("Before you train", {})


def test_an_applied_change_has_only_undo_and_its_way_back_has_the_warning(rider, push):
    rider.use_mode("auto")
    rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    rider.work()
    assert [each["label"] for each in push.phone.inbox[0]["buttons"]] == ["Undo"]
    rider.consent("biometrics", False)
    rider.work()
    assert "Go ahead only if you are well." in push.texts[1]


def test_one_runs_entries_make_one_message_and_an_unchanged_call_none(rider, slack, mailoutbox):
    rider.plan("vo2max", 75)
    rider.plan("strength", 60, time=dt.time(18), protected=True)
    rider.slept_badly()
    for _ in range(2):
        rider.run()
        rider.work()
    assert rider.athlete.changes.count() == 1
    assert [message.subject.endswith("(and 1 more)") for message in mailoutbox] == [True]
    assert [text.count("|Approve>") for text in slack.texts] == [1]


def test_any_kind_of_entry_can_be_told_without_words_of_its_own(rider, push, slack):
    tell(rider, "Your ride is scored.", Sentence("Your pulse was 150.", True), "It was steady.")
    assert push.texts == ["Your ride is scored. Your pulse was 150."]
    assert slack.texts[0].startswith("Your ride is scored. It was steady.\n")
    assert push.phone.inbox[0]["page"].endswith(f"/log/{rider.log('activity')[0].id}/")


def test_text_stays_text_in_slack_and_no_link_is_unfurled(rider, slack):
    tell(rider, "<!channel> R&D <https://example.org|Approve>.")
    assert slack.texts[0].startswith(
        "&lt;!channel&gt; R&amp;D &lt;https://example.org|Approve&gt;."
    )
    assert slack.requests[0].json["unfurl_links"] is False
