import pytest

from agents.ability.levels import levels_of
from agents.planning import goals
from athletes.consent import set_consent
from athletes.models import Measure, Purpose
from athletes.thresholds import set_threshold
from tests.agents.debrief.scenes import ride
from tests.rider import csv
from tests.web.coach.coach import Coach
from tests.web.pages.charts import chart_data, record, words
from tests.web.pages.plans import from_library


def all_out(rider, seconds, offset):
    return ride(rider, [150] * 900 + [280 + 20_000 / seconds] * seconds + [150] * 900, offset)


def best(page, seconds):
    data = chart_data(page, "curve")
    return [curve[data["spans"].index(seconds)] for curve in data["curves"]]


@pytest.fixture
def efforts(rider, owner):
    """Three all-out efforts, a threshold heart rate, and a workout that was tapped twice."""
    rider.athlete.thresholds.all().delete()
    set_threshold(rider.athlete, Measure.FTP, 250, rider.day(-90), rider.origin)
    set_threshold(rider.athlete, Measure.LTHR, 171, rider.day(-50), rider.origin)
    workout = from_library(rider, "ride_threshold_3x10", 75)
    for _ in range(2):
        owner.post(f"/workouts/{workout.pk}/felt/", {"felt": "easy"})
    return [all_out(rider, seconds, -20 + 2 * n) for n, seconds in enumerate((180, 420, 720))]


@pytest.fixture
def runner(rider):
    race = {"date": rider.day(-10), "sport": "run", "distance_km": 10, "minutes": 45, "race": "yes"}
    rider.upload(csv([race]))
    for name, minutes in (("<b>Town</b> 10k", 46), ("Dream 10k", 38)):
        values = {"name": name, "sport": "running", "distance_km": 10, "minutes": minutes}
        goals.save_goal(rider.athlete, values | {"date": rider.day(minutes)}, rider.origin)
    return rider


def test_a_newcomer_is_told_how_each_part_starts(rider, owner):
    rider.athlete.thresholds.all().delete()
    text = words(owner.get("/ability/?sport=nonsense"))
    assert "No estimate yet" in text and "tap how it felt" in text and "power meter" in text
    assert "Running" not in text and "Race times" not in text

    rider.upload(csv([{"date": rider.day(-1), "sport": "run", "distance_km": 5, "minutes": 35}]))
    assert "nothing to predict from yet" in words(owner.get("/ability/?sport=running"))


def test_estimates_and_levels_come_with_their_evidence(rider, owner, efforts):
    set_threshold(rider.athlete, Measure.FTP, 262, rider.day(-30), rider.origin)
    page = owner.get("/ability/")
    text = words(page)
    assert "262 W in use Training suggests 280 W" in text and "Critical power 280 W" in text
    assert "20.0 kJ" in text and "171 bpm" in text and "Typed in" in text
    assert f'/activities/{efforts[0].pk}/#efforts">391 W for 3 min' in page.text
    assert chart_data(page, "threshold")["values"] == [250, 262, 262]
    assert f"Threshold {levels_of(rider.athlete)['cycling']['threshold']:.1f}" in text
    assert text.count("felt easy") == 1


def test_any_period_is_compared_with_any_other(rider, owner):
    for days_ago, watts in ((1, 200), (89, 210), (90, 220), (370, 230), (900, 240)):
        record(rider, days_ago, time=range(400), power=[watts, watts + 2, watts - 2])
    dates = f"period=dates&first={rider.day(-1)}&last={rider.day(-1)}"
    for query, expected in {
        "": [210, 240],
        "against=before&first=left+over": [210, 220],
        "period=6w&against=year": [200, 230],
        f"{dates}&against=before": [200, None],
        f"period=all&against=dates&against_first={rider.day(-99)}&against_last=2100-01-01": [
            240,
            220,
        ],
    }.items():
        assert best(owner.get(f"/ability/?{query}"), 300) == expected, query


def test_bad_periods_are_explained_and_the_rest_of_the_page_stays(owner, efforts):
    for query, error in {
        "period=dates&first=2026-02-02&last=2026-02-01": "cannot be before the first",
        "period=dates&first=2026-02-30&last=2026-03-01": "Enter a valid date",
        "period=dates&first=0001-01-01&last=2026-03-01&against=before": "1980",
        "against=dates": "Enter a date",
        "period=all&against=year": "Nothing comes before all time",
        "period=soon": "soon is not one of the available choices",
    }.items():
        text = words(owner.get(f"/ability/?{query}"))
        assert error in text and "Critical power" in text, query


def test_a_struck_out_effort_leaves_the_curve_but_stays_within_reach(rider, owner):
    false = all_out(rider, 180, -2)
    assert best(owner.get("/ability/"), 180) == [391, 391]
    owner.post(f"/activities/{false.pk}/strike/", {"seconds": 180})
    page = owner.get("/ability/")
    assert best(page, 180)[0] < 200
    assert f'put back: <a href="/activities/{false.pk}/#efforts"' in page.text


def test_a_runner_sees_times_goals_and_pace_in_their_own_units(runner, owner):
    runner.set(units="imperial")
    record(runner, 3, "running", range(600), speed=[2.98, 3, 3.02])
    page = owner.get("/ability/?sport=running")
    text = words(page)
    assert "10k 0:45:00 7:15 /mi" in text and "From your race of" in text
    assert "0:46:00 On track" in text and "0:38:00 Not on track yet" in text
    assert "<b>Town" not in page.text
    assert best(page, 300) == [536, 536] and "8:56 /mi" in text


def test_a_coach_sees_only_what_is_shared(runner, efforts):
    pk = runner.athlete.pk
    trusted, other = Coach("tess", runner, biometrics=True), Coach("otto", runner)
    private = ("171 bpm", "391 W", "felt easy", "curve-data", "0:45:00", "280 W")

    def seen_by(coach):
        page = coach.get("ability", pk) + coach.get("ability", pk, sport="running")
        assert "/activities/" not in page
        return tuple(each for each in private if each in page)

    assert (seen_by(trusted), seen_by(other)) == (private, ())
    assert "shares only calls" in other.get("ability", pk)
    set_consent(runner.athlete, Purpose.BIOMETRICS, False, runner.origin)
    assert seen_by(trusted) == ()
