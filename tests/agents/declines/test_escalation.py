import pytest
from django.core import mail

from agentlog.reading import Audience, read
from agents.account import retention, service_data
from agents.chat import conversation
from agents.declines import escalations
from agents.declines.escalations import WITHOUT_VALUES
from agents.services.catalogue import INTEGRATIONS
from tests.rider import Rider, csv, steady_nights
from tests.web.api.app import App
from tests.web.coach.coach import Coach


def begun(rider):
    return [entry for entry in rider.log("escalation") if "refers_to" not in entry.outcome]


def mornings(rider, days, **night):
    for _ in range(days):
        rider.go_to("08:00", 1)
        rider.upload(csv([{"date": rider.day(), "hrv": 60, "resting_hr": 50, **night}]))
        rider.run()


@pytest.mark.parametrize("sees_biometrics", [True, False])
def test_a_red_flag_reaches_the_coach_once(rider, clock, sees_biometrics):
    coach = Rider("grace", clock).athlete
    rider.athlete.coach_links.create(
        coach=coach, sees_biometrics=sees_biometrics, granted_at=rider.origin.now
    )
    for flags in (("chest_pain",), ("chest_pain", "fainting"), (), ("chest_pain",)):
        rider.check_in(sick=True, red_flags=flags)
        rider.work()

    (entry,) = begun(rider)
    assert entry.summary == "You reported chest pain. Do not train, and see a doctor today."
    (to_coach,) = [message for message in mail.outbox if message.to == [coach.email]]
    assert ("chest pain" in to_coach.body) == sees_biometrics
    assert any("see a doctor" in m.body for m in mail.outbox if m.to == [rider.athlete.email])

    rider.go_to("08:00", 1)
    for sick in (False, True):
        rider.check_in(sick=sick, red_flags=("fainting",) * sick)
        rider.work()
    assert len(begun(rider)) == 2


def test_an_illness_escalates_after_a_week(rider):
    rider.check_in(sick=True)
    mornings(rider, 6)
    assert begun(rider) == []
    mornings(rider, 3)
    assert [entry.about for entry in begun(rider)] == [rider.day(-2)]


def test_a_lasting_shift_escalates_once_and_shows_until_it_passes(owner, rider):
    rider.upload(csv(steady_nights(rider.day(1), 50)))
    mornings(rider, 4, resting_hr=62)
    assert begun(rider) == []
    mornings(rider, 5, resting_hr=62)
    (entry,) = begun(rider)
    assert entry.summary.startswith("Your resting heart rate has been far from normal")
    assert "heart" not in read(rider.athlete.escalations.get().entry, Audience()).summary
    owner.force_login(rider.athlete)
    assert "consider seeing a doctor" in owner.get("/").text
    assert App(rider).get("today").json()["advice"] == [entry.summary]
    assert App(rider, "training:read").get("today").json()["advice"] == [WITHOUT_VALUES]

    mornings(rider, 4)
    assert (len(begun(rider)), rider.athlete.escalations.get().ended_on) == (1, rider.day())
    assert "consider seeing a doctor" not in owner.get("/").text


def test_a_declared_new_device_is_no_shift(rider):
    rider.upload(csv(steady_nights(rider.day(1), 50)))
    mornings(rider, 1, resting_hr=62, new_device="yes")
    mornings(rider, 6, resting_hr=62)
    assert begun(rider) == []


def advised(rider):
    return [m for m in mail.outbox if m.to == [rider.athlete.email] and "see a doctor" in m.body]


def test_a_red_flag_does_not_wait_for_the_end_of_quiet_hours(rider):
    rider.go_to("23:00")
    rider.check_in(sick=True, red_flags=("chest_pain",))
    rider.work()
    assert len(advised(rider)) == 1 and "quiet_hours" not in rider.gates()


def test_a_red_flag_does_not_wait_for_the_planner(rider, monkeypatch):
    kim = Coach("kim", rider)
    monkeypatch.setattr("agents.planning.seasons.keep_up", None)
    rider.check_in(sick=True, red_flags=("fainting",))
    rider.work()
    assert len(begun(rider)) == len(kim.mail) == 1


def test_chat_says_that_a_red_flag_has_not_reached_the_coach(rider):
    def answer():
        return conversation.ask(rider.athlete, "I fainted on the climb", rider.origin).answer

    assert "has not been told" not in answer()
    Coach("kim", rider)
    assert "Your coach has not been told" in answer()


@pytest.fixture
def shifted(rider):
    """An open episode, whose readings came from Oura."""
    nights = steady_nights(rider.day(1), 50)
    for night in nights:
        is_raised = night["date"] > rider.day(-6)
        values = {"resting_hr": 62 if is_raised else night["resting_hr"]}
        rider.athlete.wellness.create(date=night["date"], source="oura_api", values=values)
    rider.run()
    assert rider.athlete.escalations.get().ended_on is None


def test_an_episode_is_not_shown_without_consent(rider, owner, shifted):
    kim = Coach("kim", rider)
    assert "Needs attention" in kim.get("index")
    rider.consent("biometrics", False)
    rider.work()
    assert "Needs attention" not in kim.get("index")
    assert escalations.advice(rider.athlete) == []


def test_an_episode_goes_with_the_readings_of_a_service(rider, shifted):
    service_data.erase(rider.athlete, INTEGRATIONS["oura"], rider.origin)
    assert not rider.athlete.escalations.exists()


def test_an_open_episode_goes_when_it_is_too_old_to_keep(rider, shifted):
    rider.set(retention_days=90)
    rider.go_to("08:00", 100)
    retention.delete_what_is_old(rider.athlete, rider.origin)
    assert not rider.athlete.escalations.exists()
