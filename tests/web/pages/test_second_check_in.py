"""What was reported counts, whatever is sent after it, until it is taken back."""

import pytest

from agents.readiness.current import safety_advice
from tests.rider import csv, now_is
from tests.web.api.app import App
from tests.web.pages.plans import unchanged
from training import wellness

WELL = {"pain": "none", "sleep_hours": 8}


def symptoms(rider):
    return wellness.current_symptoms(rider.athlete, rider.day()).listed()


def opened(owner):
    return unchanged(owner.get("/check-in/").context["form"])


def take_back(owner, day, symptom):
    return owner.post("/check-in/mistake/", {"day": day, "symptom": symptom}, follow=True).text


def test_a_morning_fever_outlasts_an_evening_check_in_and_gets_a_careful_return(rider, owner):
    rider.use_mode("auto")
    today, tomorrow = rider.plan("vo2max", 75), rider.plan("threshold", 60, 1)
    owner.post("/check-in/", {"pain": "none", "fever": "on"})
    rider.work()
    rider.go_to("17:00")
    assert "still counts: illness and fever" in owner.post("/check-in/", WELL, follow=True).text
    rider.work()
    assert now_is(today) == ("rest", 0)
    assert "still counted: illness, fever" in rider.log("check_in")[-1].text()
    rider.go_to("08:00", 1)
    owner.post("/check-in/", WELL)
    assert [seen.key for seen in rider.decision().tipped] == ["comeback"]
    assert now_is(tomorrow)[0] != "threshold"


def test_a_mistake_is_taken_back_logged_once_and_leaves_no_return(rider, owner):
    rider.check_in(sick=True, fever=True, red_flags=("chest_pain",), pain="acute")
    assert "Take back chest pain" in owner.get("/check-in/").text
    for _ in range(2):
        take_back(owner, rider.day(), "chest_pain")
    assert symptoms(rider) == ["pain:acute", "ill", "fever"]
    (_, entry) = rider.log("check_in")
    assert entry.summary == "You said that your report of chest pain on 3 March was a mistake."
    rider.go_to("08:00", 1)
    take_back(owner, rider.day(-1), "ill")
    assert "Take back" not in take_back(owner, rider.day(-1), "pain:acute")
    assert rider.decision().verdict == "GO"


def test_taking_back_its_first_day_makes_an_illness_begin_later(rider, owner):
    rider.check_in(sick=True)
    rider.go_to("08:00", 9)
    rider.check_in(sick=True)
    take_back(owner, rider.day(-9), "ill")
    assert wellness.current_symptoms(rider.athlete, rider.day()).illness.since == rider.day()


def test_a_form_left_open_overnight_asks_before_it_ends_a_symptom(rider, owner):
    stale = opened(owner) | WELL
    rider.check_in(sick=True, red_flags=("chest_pain",))
    owner.post("/check-in/", stale)
    rider.go_to("08:00", 1)
    page = owner.post("/check-in/", stale)
    assert "you reported illness and chest pain" in page.text
    assert "see a doctor" in safety_advice(rider.athlete, rider.day())[0]
    again = unchanged(page.context["form"])
    assert (again["sleep_hours"], again["red_flags"]) == (8, ["chest_pain"])
    owner.post("/check-in/", WELL | {"came_ticked": again["came_ticked"]})
    assert symptoms(rider) == []


def test_a_blank_loses_nothing_but_a_box_can_be_unticked(rider, owner):
    rider.set(cycle_allowance=True)
    stale = opened(owner)
    rider.check_in(sleep_hours=5, soreness=4, period_start=True)
    owner.post("/check-in/", stale | {"soreness": 2})
    values = rider.athlete.wellness.get().values
    assert (values["sleep_hours"], values["soreness"], values["period_start"]) == (5, 2, True)
    owner.post("/check-in/", opened(owner) | {"period_start": ""})
    assert "period_start" not in rider.athlete.wellness.get().values


def test_the_api_ends_a_symptom_only_when_it_says_so(rider):
    app = App(rider)
    app.post("check-in", sick=True, pain="none", red_flags=["chest_pain"], fever=True)
    app.post("check-in", sick=False, pain="none")
    rider.go_to("08:00", 1)
    app.post("check-in", sick=True, pain="none")
    assert symptoms(rider) == ["ill", "fever", "chest_pain"]
    app.post("check-in", sick=True, pain="none", mistakes=["fever"])
    assert symptoms(rider) == ["ill", "chest_pain"]


@pytest.mark.parametrize("way", ["api", "file"])
def test_a_later_no_for_the_same_day_leaves_a_yes(rider, owner, way):
    app = App(rider)
    for sick in (True, False):
        if way == "api":
            app.post("wellness", date=rider.day().isoformat(), sick=sick)
        else:
            rider.upload(csv([{"date": rider.day(), "sick": "yes" if sick else "no"}]))
    assert symptoms(rider) == ["ill"]
    take_back(owner, rider.day(), "ill")
    assert symptoms(rider) == []


def test_a_move_west_keeps_both_days_symptoms(rider):
    rider.go_to("20:00")
    rider.check_in(sick=True, fever=True)
    rider.go_to("07:00", 1)
    rider.check_in(sleep_hours=8)
    rider.set(timezone="America/Los_Angeles")
    rider.work()
    assert symptoms(rider) == ["ill", "fever"]
