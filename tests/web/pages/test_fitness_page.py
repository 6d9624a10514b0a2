import numpy as np
import pytest

from agents.readiness.rules.baselines import DAYS_BEFORE, compare, normal
from agents.readiness.rules.grids import grid_of
from agents.readiness.rules.policy import Policy
from agents.readiness.rules.signals import SIGNALS
from ops.management import documents
from tests.rider import csv, steady_nights
from tests.web.pages.charts import chart_data, record, words
from training import history
from web.pages.fitness.panels.normal_range import normal_range


def test_an_empty_page_says_how_to_fill_each_part(owner):
    text = owner.get("/fitness/").text
    for hint in ("starts with your first activity", "power meter", "wearable’s export"):
        assert hint in text


@pytest.mark.parametrize("until", [-1, 0])
def test_the_page_today_and_the_command_show_the_same_numbers(rider, owner, until):
    rider.rode([60, 0, 120, 80] * 5, until)
    rider.plan("tempo", 60, offset=2)
    row = documents.fitness(rider.athlete, rider.day())[until - 1]
    for url in ("/", "/fitness/", "/fitness/?span=quarter", "/fitness/?span=nonsense"):
        data = chart_data(page := owner.get(url), "chart")
        assert data["form"][data["latest"]] == round(row["tsb"], 3)
        assert f"Fitness CTL {row['ctl']:.0f} Fatigue ATL {row['atl']:.0f}" in words(page)


def test_the_projection_is_what_the_curve_becomes_if_the_plan_is_followed(rider, owner):
    rider.rode([70] * 40)
    planned = {0: rider.plan("vo2max", 60), 3: rider.plan("long", 180, offset=3)}
    rider.plan("tempo", 60, offset=-2)
    page = owner.get("/fitness/")
    data = chart_data(page, "chart")

    rider.go_to("12:00", offset=3)
    rider.rode([planned[n].current.load if n in planned else 0 for n in range(4)], until=0)
    lived = history.curve(rider.athlete, rider.day())[-4:]
    for name in ("load", "fitness", "fatigue"):
        expected = [getattr(day, name) for day in lived]
        assert data[name][data["latest"] + 1 :] == pytest.approx(expected, abs=0.001)
    assert f"By 6 March it takes fitness to {lived[-1].fitness:.0f}" in words(page)


def test_a_finished_workout_is_not_counted_twice(rider, owner):
    rider.plan("threshold", 60)
    rider.plan("strength", 45)
    record(rider, 0, power=250)
    [today] = owner.get("/fitness/").context["projected"]
    assert today.load == pytest.approx(100 + 75 * 0.62**2)


def test_weeks_add_up_to_the_curve_with_empty_ones_kept(rider, owner):
    rows = [(-15, "ride", 100), (-14, "run", 40), (-1, "ride", 70), (0, "swim", "")]
    rider.upload(csv([{"date": rider.day(n), "sport": s, "load": load} for n, s, load in rows]))
    assert chart_data(owner.get("/fitness/"), "weeks") == {
        "from": "2026-02-16",
        "totals": [140, 0, 140],
        "stacks": [["Cycling", [100, 0, 70]], ["Running", [40, 0, 0]], ["Other", [0, 0, 70]]],
    }


def test_a_history_that_ended_long_ago_opens_in_full(rider, owner):
    rider.rode([70] * 10, until=-800)
    assert owner.get("/fitness/").context["span"] == "all"
    assert owner.get("/fitness/?span=quarter").context["weeks"] is None


def test_the_power_curve_keeps_old_bests_apart(rider, owner):
    record(rider, 90, time=range(60), power=900)
    record(rider, 2, sport="running", power=999, speed=3)
    record(rider, 89, time=range(1200), power=[270 + 14_400 / 120] * 120 + [270] * 1080)
    page = owner.get("/fitness/")
    data = chart_data(page, "power")
    assert (data["ever"][0], data["lately"][0]) == (900, 390)


def test_wellness_is_kept_apart_by_measure_and_source_and_needs_consent(rider, owner):
    rider.upload(csv([*steady_nights(rider.day()), {"date": rider.day(), "hrv": 36}]))
    rider.upload(csv([{"date": rider.day(), "hrv_sdnn": 91}]))
    rider.athlete.wellness.create(date=rider.day(-1), source="oura", values={"hrv": 120})
    text = words(owner.get("/fitness/"))
    assert "spreadsheet 3 Mar 2026: 36 ms , below your range of 49–73 (usually 60)" in text
    assert "(rMSSD) Oura export 2 Mar 2026: 120 ms , with too few" in text
    assert "(SDNN) spreadsheet 3 Mar 2026: 91 ms , with too few" in text

    rider.consent("biometrics", False)
    text = words(owner.get("/fitness/"))
    assert ("need your consent" in text, "36 ms" in text) == (True, False)


@pytest.mark.parametrize(
    ("key", "mean", "spread", "edge", "distance"),
    [
        ("hrv", 40, 18, "low", Policy.overnight_mild),
        ("resting_hr", 50, 1, "high", Policy.overnight_mild),
        ("sleep_hours", 7, 1, "low", Policy.sleep_mild),
        ("readiness", 70, 9, "low", Policy.score_mild),
    ],
)
def test_the_band_is_the_baseline_of_the_rules(key, mean, spread, edge, distance):
    chance = np.random.default_rng(3)
    values = np.where(chance.random(150) < 0.3, np.nan, np.abs(chance.normal(mean, spread, 150)))
    band = normal_range(key, values, Policy())
    for day in range(150):
        earlier = [None if np.isnan(v) else v for v in values[max(day - 60, 0) : day]]
        scale, nights = SIGNALS[key].scale, grid_of([(*earlier, getattr(band, edge)[day])], 61)
        seen = compare(scale, nights, normal(scale, nights[:, DAYS_BEFORE], Policy()), Policy())
        if np.isnan(band.usual[day]):
            assert np.isnan(seen.baseline)
        else:
            assert (*seen.baseline, *seen.distance) == pytest.approx((band.usual[day], distance))


def test_load_and_ramp_by_sport_add_up_and_show_only_with_more_than_one(rider, owner):
    rider.set(starting_fitness=50)
    rider.upload(
        csv([{"date": rider.day(-n), "sport": "cycling", "load": 50} for n in range(8, 60)])
    )
    assert "By sport</h2>" not in owner.get("/fitness/").text
    rider.upload(
        csv([{"date": rider.day(-n), "sport": "running", "load": 50} for n in range(1, 8)])
    )
    page = owner.get("/fitness/")
    riding, running, total = page.context["sports"]
    assert (running.load, running.load_before, riding.load, riding.load_before) == (350, 0, 0, 350)
    assert riding.fitness + running.fitness == pytest.approx(total.fitness)
    assert "Running 350 0 8 +7.7 All sports 350 350 50 0" in words(page)
