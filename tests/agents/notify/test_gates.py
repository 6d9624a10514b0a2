"""Channel choice, quiet hours and the reminder."""

import datetime as dt

import pytest
from django.utils import timezone

from agents.jobs import leases, messages
from agents.planning import workouts
from athletes import connections
from tests.agents.notify.news import announce, tell, wait_until
from tests.fakes.google import FakeGoogle
from tests.fakes.oura import FakeOura
from tests.fakes.server import Response


def late_proposal(rider, time=None):
    """For tomorrow, made in the quiet hours."""
    rider.go_to("22:30")
    workout = rider.plan("vo2max", 75, 1, time=time)
    rider.overreached(until=0)
    rider.run("audit")
    rider.work()
    return workout, rider.athlete.changes.get()


def test_only_chosen_channels_are_used_and_none_at_all_is_logged_once(rider, slack, mailoutbox):
    rider.set(by_email=False)
    tell(rider)
    assert (len(slack.texts), mailoutbox, rider.gates()) == (1, [], [])
    rider.set(by_slack=False)
    tell(rider)
    tell(rider)
    assert (len(slack.texts), rider.gates()) == (1, ["no_channel"])


def test_a_channel_turned_off_before_a_retry_stays_silent(rider, slack):
    slack.fail(Response(status=500))
    tell(rider)
    rider.set(by_slack=False)
    wait_until(rider, "08:01")
    assert (slack.texts, rider.gates()) == ([], ["channel_off"])


def test_the_nights_news_waits_and_comes_as_one_message(rider, mailoutbox):
    late_proposal(rider)
    wait_until(rider, "23:00")
    tell(rider)
    wait_until(rider, "05:59", 1)
    assert (mailoutbox, rider.gates()) == ([], ["quiet_hours"] * 2)
    assert rider.log("notification")[0].summary.startswith("A message waits until 06:00")
    wait_until(rider, "06:00")
    (message,) = mailoutbox
    assert message.subject.startswith("Proposed for Wed 4 March")
    assert "Your ride is scored." in message.body


@pytest.mark.parametrize("moved_meanwhile", [False, True])
def test_a_message_about_an_early_workout_comes_before_it(rider, mailoutbox, moved_meanwhile):
    rider.use_mode("auto")
    workout, _ = late_proposal(rider, dt.time(9) if moved_meanwhile else dt.time(5, 30))
    if moved_meanwhile:
        workout.refresh_from_db()
        earlier = workouts.Details(workout.date, workout.current, time=dt.time(5, 30))
        workouts.edit_workout(
            rider.athlete, workout.pk, earlier, rider.origin, revision=workout.revision
        )
    wait_until(rider, "04:44", 1)
    assert mailoutbox == []
    wait_until(rider, "04:45")
    assert len(mailoutbox) == 1


def test_what_is_settled_overnight_is_not_sent(rider, mailoutbox):
    _, change = late_proposal(rider)
    rider.answer(change, "reject")
    wait_until(rider, "06:00", 1)
    assert (mailoutbox, rider.gates()) == ([], ["quiet_hours", "overtaken"])


def test_advice_that_the_call_no_longer_gives_is_not_sent(rider, mailoutbox):
    rider.set(mode="recommend", quiet_until=dt.time(9))
    rider.plan("vo2max", 75)
    for fatigue in (5, 1):
        rider.check_in(fatigue=fatigue)
        rider.work()
    wait_until(rider, "09:00")
    assert (mailoutbox, rider.gates()) == ([], ["quiet_hours", "overtaken"])


def test_a_conflict_that_has_gone_by_morning_is_not_sent(rider, outside, mailoutbox):
    google = outside.add(FakeGoogle())
    google.connect(rider)
    rider.set(quiet_until=dt.time(9))
    rider.plan("vo2max", 75, 1, time=dt.time(18))
    conference = google.add("Conference", rider.day(1))
    rider.wait(minutes=10)
    google.remove(conference)
    rider.wait(minutes=10)
    wait_until(rider, "09:00")
    assert (mailoutbox, rider.gates()[-2:]) == ([], ["quiet_hours", "overtaken"])


def leave(rider, fake, delete_data=False):
    connections.disconnect(rider.athlete, fake.service, rider.origin, delete_data=delete_data)
    rider.work()


@pytest.mark.parametrize("mode", ["preview", "recommend"])
def test_an_entry_erased_meanwhile_is_told_only_if_its_proposal_stands(
    rider, outside, mailoutbox, mode
):
    oura = outside.add(FakeOura())
    rider.set(mode=mode, quiet_until=dt.time(9))
    rider.plan("vo2max", 75)
    rider.check_in(fatigue=5)
    oura.rest_mode(rider.day())
    oura.connect(rider)
    rider.work()
    leave(rider, oura, delete_data=True)
    assert rider.log("proposed_adaptation" if mode == "preview" else "workout_adaptation")
    wait_until(rider, "09:00")
    assert not any("erased" in message.body for message in mailoutbox)
    if mode == "preview":
        assert mailoutbox[0].subject.startswith("Proposed for Tue 3 March: VO2max · 75 min → ")


@pytest.mark.parametrize("trouble", ["revoked", "refusing"])
def test_trouble_with_a_service_that_was_then_left_is_not_sent(rider, outside, mailoutbox, trouble):
    google = outside.add(FakeGoogle())
    rider.consent("calendar_writes", True)
    google.connect(rider)
    rider.set(quiet_until=dt.time(9))
    rider.plan("vo2max", 75, 1)
    if trouble == "revoked":
        google.revoke()
    else:
        google.fail(Response(status=400), on="POST .*/events")
    rider.work()
    leave(rider, google)
    wait_until(rider, "09:00")
    assert (mailoutbox, rider.gates()) == ([], ["quiet_hours", "overtaken"])


@pytest.mark.parametrize(
    ("start", "end", "held"), [(7, 9, True), (13, 15, False), (22, 8, False), (None, None, False)]
)
def test_quiet_hours_need_not_span_midnight_or_exist(rider, mailoutbox, start, end, held):
    rider.set(quiet_from=start and dt.time(start), quiet_until=end and dt.time(end))
    tell(rider)
    assert len(mailoutbox) == (not held)


def test_a_retry_does_not_break_into_the_quiet_hours(rider, slack):
    rider.go_to("21:59")
    slack.fail(Response(status=500))
    tell(rider)
    wait_until(rider, "22:01")
    assert slack.texts == []
    wait_until(rider, "06:00", 1)
    assert len(slack.texts) == 1


def test_a_message_waits_for_the_run_that_is_still_writing(rider, mailoutbox, monkeypatch):
    def the_run_goes_on(seconds):
        announce(rider, "The second entry.")
        leases.release(rider.athlete.pk, "deciding", "elsewhere 1 a")

    leases.hold(rider.athlete.pk, "deciding", "elsewhere 1 a", timezone.now())
    monkeypatch.setattr(messages.time, "sleep", the_run_goes_on)
    tell(rider, "The first entry.")
    assert [message.subject for message in mailoutbox] == ["The first entry. (and 1 more)"]


def test_the_reminder_comes_once_at_its_time_even_in_the_quiet_hours(rider, mailoutbox):
    rider.set(reminder_time=dt.time(8, 30), quiet_until=dt.time(9))
    rider.wait(minutes=29)
    assert mailoutbox == []
    for _ in range(2):
        rider.wait(minutes=1)
    (message,) = mailoutbox
    assert "Check in: http://127.0.0.1:8000/check-in/" in message.body


@pytest.mark.parametrize("gate", ["checked_in", "biometrics_consent", "too_late", "already_asked"])
def test_a_needless_reminder_is_logged_and_not_sent(rider, mailoutbox, gate):
    if gate == "checked_in":
        rider.check_in()
    elif gate == "biometrics_consent":
        rider.consent("biometrics", False)
    elif gate == "already_asked":
        rider.check_in(sick=True)
        rider.wait(days=1)
        mailoutbox.clear()
    rider.set(reminder_time=dt.time(8, 30))
    rider.wait(hours=5 if gate == "too_late" else 1)
    assert (mailoutbox, rider.log("notification")[-1].outcome["gate"]) == ([], gate)
