"""The two answers that bear on baselines: a new wearable, and the start of a period."""

from agents.readiness.inputs.snapshots import gather
from tests.rider import csv, steady_nights


def snapshot(rider):
    return gather(rider.athlete, rider.day()).snapshot


def test_a_new_wearable_starts_the_baseline_again_in_the_call_and_the_chart(rider, owner):
    rider.slept_badly()
    assert "below your range" in owner.get("/fitness/").text
    owner.post("/check-in/", {"pain": "none", "new_device": "on"})
    rider.run("morning")
    assert rider.decision().verdict == "GO"
    assert "first night with a new wearable" in owner.get("/").text
    assert "below your range" not in owner.get("/fitness/").text
    assert owner.get("/check-in/").context["form"].initial["new_device"]


def test_a_period_is_asked_about_and_stored_only_with_the_allowance(rider, owner):
    answers = {"pain": "none", "period_start": "on"}
    assert "My period" not in owner.get("/check-in/").text
    owner.post("/check-in/", answers)
    assert "period_start" not in rider.athlete.wellness.get().values

    rider.set(cycle_allowance=True)
    assert "My period" in owner.get("/check-in/").text
    owner.post("/check-in/", answers)
    assert snapshot(rider).cycle_starts == (rider.day(),)


def test_both_can_come_from_a_csv(rider):
    rider.set(cycle_allowance=True)
    rider.upload(csv(steady_nights(rider.day())))
    rider.upload(csv([{"date": rider.day(-3), "New device": "yes", "period_start": "x"}]))
    assert snapshot(rider).cycle_starts == (rider.day(-3),)
    assert len(snapshot(rider).wellness["hrv"].values) == 4
