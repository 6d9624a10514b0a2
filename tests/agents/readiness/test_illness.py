import pytest
from django.core import mail

from agents.readiness.current import safety_advice
from tests.rider import csv, now_is


def test_a_fever_beats_perfect_hrv_and_the_advice_does_not_wait(rider):
    rider.slept(hrv=90, resting_hr=42, readiness=99)
    rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    assert "Do not train" in safety_advice(rider.athlete, rider.day())[0]
    assert rider.decision().verdict == "REST"
    assert rider.athlete.changes.get().description == "VO2max · 75 min → Rest"


def test_the_athlete_stays_ill_and_is_asked_now_and_then_until_they_say_otherwise(rider):
    rider.check_in(sick=True, fever=True)
    for _ in range(2):
        rider.go_to("06:30", 1)
        rider.tick()
        assert rider.log("readiness")[-1].outcome["verdict"] == "REST"
    assert [message.subject for message in mail.outbox] == ["How are you feeling today?"]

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
    assert [seen.key for seen in rider.decision().tipped] == ["comeback"]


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


def test_a_spreadsheets_no_does_not_end_what_a_check_in_began(rider):
    rider.check_in(sick=True, red_flags=("chest_pain",))
    rider.go_to("08:00", 1)
    rider.upload(csv([{"date": rider.day(), "hrv": 70, "sick": "no"}]))
    assert rider.decision().verdict == "REST"


@pytest.mark.parametrize("column", ["sick", "injured"])
def test_within_a_day_a_yes_outlasts_a_check_in(rider, column):
    rider.check_in(soreness=1)
    rider.upload(csv([{"date": rider.day(), column: "yes"}]))
    assert rider.decision().verdict == "REST"
    rider.check_in(soreness=1)
    assert rider.decision().verdict == "REST"


def test_a_red_flag_asks_again_after_rest_was_rejected_and_renews_the_reasons(rider):
    rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    rider.work()
    rider.answer(rider.athlete.changes.get(), "reject")
    for answers in ({"sick": True, "fever": True, "red_flags": ("chest_pain",)}, {"pain": "acute"}):
        rider.check_in(**answers)
        rider.work()
    assert [c.state for c in rider.athlete.changes.order_by("pk")] == [
        "rejected",
        "superseded",
        "pending",
    ]
    assert "sharp pain" in rider.log("proposed_adaptation")[-1].text()


def test_advice_on_a_race_is_mailed_again_when_it_changes(rider):
    rider.plan("race", 120)
    for answers in ({"fatigue": 5}, {"sick": True, "fever": True}):
        rider.check_in(**answers)
        rider.work()
    assert [message.subject.split(": ")[1] for message in mail.outbox] == [
        "Recovery · 45 min instead of Race · 120 min",
        "Rest instead of Race · 120 min",
    ]


def test_withdrawing_consent_never_brings_hard_work_back_by_itself(rider):
    rider.use_mode("auto")
    workout = rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    rider.run()
    rider.consent("biometrics", False)
    rider.work()
    assert now_is(workout) == ("rest", 0)
    assert "only if you are well" in rider.log("proposed_adaptation")[-1].text()


def test_an_illness_survives_a_move_west_into_yesterday(rider):
    rider.check_in(sick=True, fever=True)
    rider.set(timezone="America/Los_Angeles")
    rider.work()
    assert rider.day().day == 2
    assert "Do not train" in safety_advice(rider.athlete, rider.day())[0]
