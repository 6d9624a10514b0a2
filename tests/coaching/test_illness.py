from django.core import mail

from agents.calls.current import safety_advice
from tests.rider import csv


def test_a_fever_beats_perfect_hrv_and_the_advice_does_not_wait(rider):
    rider.slept(hrv=90, resting_hr=42, readiness=99)
    rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    assert "Do not train" in safety_advice(rider.athlete, rider.day())[0]
    assert rider.decision().verdict == "REST"
    assert rider.athlete.changes.get().description == "VO2max · 75 min → Rest"


def test_the_athlete_stays_ill_and_is_asked_daily_until_they_say_otherwise(rider):
    rider.check_in(sick=True, fever=True)
    for _ in range(2):
        rider.go_to("06:30", 1)
        rider.tick()
        assert rider.log("readiness")[-1].outcome["verdict"] == "REST"
    assert [message.subject for message in mail.outbox] == ["How are you feeling today?"] * 2

    rider.go_to("07:00", 100)
    assert rider.decision().verdict == "REST"
    assert "over a week" in safety_advice(rider.athlete, rider.day())[-1]
    rider.check_in(sick=False)
    assert rider.decision().verdict == "GO"


def test_an_illness_keeps_its_first_day_through_later_check_ins(rider):
    for _ in range(8):
        rider.check_in(sick=True)
        rider.go_to("08:00", 1)
    assert "see a doctor" in safety_advice(rider.athlete, rider.day())[-1]


def test_a_spreadsheets_yes_ends_with_a_no_or_lapses(rider):
    rider.upload(csv([{"date": rider.day(-4), "sick": "yes", "injured": "yes"}]))
    assert rider.decision().verdict == "GO"
    rider.upload(csv([{"date": rider.day(-1), "sick": "yes"}]))
    assert rider.decision().verdict == "REST"
    rider.upload(csv([{"date": rider.day(), "sick": "no"}]))
    assert rider.decision().verdict == "GO"


def test_a_check_in_alone_gives_a_useful_call_at_once_even_before_dawn(rider):
    rider.go_to("05:00", 1)
    rider.plan("strength", 60)
    rider.work()
    assert rider.log("readiness") == []
    rider.check_in(sleep_hours=5, soreness=4, fatigue=3)
    rider.work()
    assert rider.athlete.changes.get().description == "Strength · 60 min → Mobility · 30 min"

    rider.go_to("06:30")
    rider.tick()
    assert len(rider.log("readiness")) == 1
    assert rider.log("recheck") == []
