import datetime as dt
import json
import random
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from agents.feedback import backtests
from agents.feedback.rules.backtest import backtest
from agents.readiness.inputs.policies import policy_of
from agents.readiness.inputs.records import Records
from agents.readiness.inputs.snapshots import gather
from agents.readiness.rules.decide import decide
from tests.rider import Rider, csv, steady_nights
from tests.sweeps import sweep
from training import dates
from training.models import Activity, WellnessDay

DAYS = 200


def live_a_life(athlete, today, seed):
    """With silences, changes of source, illness, holidays and activities of unknown load."""
    rng, activities, nights = random.Random(seed), [], []
    riding, source = True, "oura"
    for days_ago in range(DAYS, -1, -1):
        day = today - dt.timedelta(days_ago)
        riding = riding != (rng.random() < 0.02)
        source = rng.choice(["oura", "whoop", None]) if rng.random() < 0.03 else source
        for _ in range(rng.choice([0, 1, 1, 2]) * riding):
            load, drift = rng.choice([None, 30, 80, 200]), rng.choice([None, None, 3.0, 8.0])
            activities.append(Activity(athlete=athlete, date=day, load=load, decoupling=drift))
        values = {"hrv": rng.uniform(30, 80), "resting_hr": rng.uniform(45, 62)}
        if source and rng.random() < 0.85:
            values |= {"new_device": rng.random() < 0.01, "period_start": days_ago % 28 == 0}
            nights.append(WellnessDay(athlete=athlete, date=day, source=source, values=values))
        if rng.random() < 0.02:
            felt = {"sick": rng.random() < 0.5, "injured": False, "niggle": False, "fatigue": 4}
            felt |= {"fever": False, "red_flags": [], "ill_since": str(day)}
            nights.append(WellnessDay(athlete=athlete, date=day, source="check_in", values=felt))
        if rng.random() < 0.02:
            athlete.time_off.create(first=day, last=day + dt.timedelta(20))
    Activity.objects.bulk_create(activities)
    WellnessDay.objects.bulk_create(nights)
    athlete.cycle_allowance, athlete.weekly_hours = rng.random() < 0.5, rng.choice([None, 8])


@pytest.mark.parametrize("seed", sweep(range(12), 3))
def test_each_day_is_the_live_call_on_what_was_known_then(rider, seed):
    athlete, today = rider.athlete, rider.day()
    live_a_life(athlete, today, seed)
    (history,) = backtests.history_of(athlete, [(today - dt.timedelta(DAYS), today)])
    tested = backtest([history], policy_of(athlete))
    # Newest first, so that each day is called with everything after it gone.
    for place in sorted(random.Random(seed).sample(range(DAYS + 1), 25), reverse=True):
        day = tested[place].date
        with_the_future = gather(athlete, day)
        athlete.activities.filter(date__gt=day).delete()
        athlete.wellness.filter(date__gt=day).delete()
        live = gather(athlete, day)
        nights = {key: s for key, each in history.wellness.items() if (s := each.series(place))}
        assert live.snapshot == replace(history.snapshots[place], wellness=nights)
        assert live.snapshot == with_the_future.snapshot
        called = decide(live.snapshot, live.policy)
        assert called.verdict == tested[place].verdict
        assert tuple(seen.key for seen in called.tipped) == tested[place].tipped


@pytest.mark.parametrize("seed", sweep(range(12), 3))
def test_no_day_that_a_recovery_holds_back_is_passed_over(rider, seed):
    live_a_life(rider.athlete, rider.day(), seed)
    rng, days = random.Random(seed), dates.span(rider.day(-DAYS), rider.day())
    for days_ago in rng.sample(range(DAYS), 20):
        rider.plan(rng.choice(["endurance", "race"]), 60, -days_ago)
    runs = rider.athlete.activities.filter(date__in=rng.sample(days, 20))
    runs.update(sport="running", moving_s=9000)
    quick, slow = (Records(rider.athlete, days[0], days[-1]).recoveries for _ in range(2))
    slow._may_be_held = set(days)
    held = [slow.holding(day) for day in days]
    assert any(held) and [quick.holding(day) for day in days] == held


def test_a_history_of_years_has_each_day_once(rider):
    rider.rode([50] * 800)
    first, last = span = rider.day(-800), rider.day()
    tested = backtest(backtests.history_of(rider.athlete, [span]), policy_of(rider.athlete))
    assert [day.date for day in tested] == dates.span(first, last)


@pytest.fixture
def history(rider):
    nights = steady_nights(rider.day(1), 100)
    nights[-31] |= {"hrv": 36, "resting_hr": 60}
    nights[-29] |= {"sick": "yes"}
    nights[-5] |= {"hrv": 49, "resting_hr": 54}
    rider.upload(csv(nights))
    rider.rode([50] * 90)


def run(capsys, *arguments):
    call_command("backtest", "ada", "--json", *arguments)
    return json.loads(capsys.readouterr().out)


def test_the_command_calls_every_day_and_writes_nothing(rider, history, capsys):
    before, result = len(rider.log()), run(capsys)
    days = {day["date"]: day for day in result["days"]}
    assert (len(days), len(rider.log())) == (100, before)
    assert days[str(rider.day(-30))] == {
        "date": str(rider.day(-30)),
        "verdict": "MODIFY",
        "tipped": ["hrv", "resting_hr"],
    }
    assert result["summary"]["illnesses"] == [
        {"date": str(rider.day(-28)), "before": ["GO", "MODIFY", "GO"]}
    ]
    assert days[str(rider.day())]["verdict"] == rider.decision().verdict


def test_other_settings_can_be_tried(history, capsys):
    def eased(*pairs):
        return 100 - run(capsys, *(f"--set={pair}" for pair in pairs))["summary"]["verdicts"]["GO"]

    assert eased("style=cautious") > eased("style=bold")
    assert eased("overnight_mild=1") > eased("overnight_mild=2.5")
    assert eased("form_threshold=5") > 50


@pytest.mark.parametrize(
    ("pair", "problem"),
    [
        ("colour=red", "no setting 'colour'"),
        ("form_threshold", "needs a number"),
        ("form_threshold=nan", "needs a number"),
        ("baseline_readings=0", "at least 1"),
        ("style=wild", "one of cautious"),
    ],
)
def test_a_bad_setting_is_named(rider, pair, problem):
    with pytest.raises(CommandError, match=problem):
        call_command("backtest", "ada", "--set", pair)


def test_a_new_device_starts_its_own_baseline(rider):
    rider.slept(hrv=36, resting_hr=60)
    rider.athlete.wellness.create(date=rider.day(), source="whoop", values={"new_device": True})
    assert rider.decision().verdict == "GO"


def test_the_page_is_offered_after_an_import_and_shows_the_history(owner, rider, history):
    assert "/backtest/" in owner.get(f"/import/{rider.athlete.imports.first().pk}/").text
    page = owner.get("/backtest/").text
    assert "Sun 1 February 2026: MODIFY (HRV and resting heart rate)" in page
    assert "in the 3 days before: 1 of 1." in page
    assert "too few illnesses" in page
    assert page.count("<title>") == 101
    assert owner.get("/backtest/?year=2025").text.count("<title>") == 39


def test_with_no_history_the_pages_say_what_to_do(owner, capsys):
    assert "Import your past activities" in owner.get("/backtest/").text
    assert "no history to try this on" in owner.get("/settings/tuning/").text
    assert run(capsys)["days"] == []


def form(owner, **changes):
    shown = owner.get("/settings/tuning/").context["form"]
    return {field.name: field.value() for field in shown if field.value() is not None} | changes


def test_the_effect_shows_before_anything_is_saved(owner, rider, history):
    before = len(rider.log())
    page = owner.post("/settings/tuning/", form(owner, overnight_mild=2.5))
    tried, live = page.context["tried"].eased, page.context["eased_now"]
    assert tried < live
    assert f"<strong>{tried} days</strong> instead of {live}" in page.text
    moving = owner.post("/settings/tuning/", form(owner, overnight_mild=2.5, eased_now=live))
    assert f"<strong>{tried} days</strong> instead of {live}" in moving.text
    assert len(rider.log()) == before

    owner.post("/settings/tuning/", form(owner, overnight_mild=2.5, do="save"))
    rider.athlete.refresh_from_db()
    assert policy_of(rider.athlete).overnight_mild == 2.5
    assert rider.log()[-1].summary == "Settings changed: sensitivity."

    owner.post("/settings/tuning/", form(owner, style="cautious", do="save"))
    rider.athlete.refresh_from_db()
    assert (rider.athlete.style, rider.athlete.tuning) == ("cautious", {})


def test_a_threshold_out_of_bounds_is_refused(owner, rider):
    page = owner.post("/settings/tuning/", form(owner, overnight_mild=99, do="save"))
    assert "less than or equal to 2.5" in page.text


def test_a_trial_is_logged_beside_the_call_and_changes_nothing(owner, rider, clock):
    owner.post("/settings/tuning/", form(owner, form_threshold=-10, do="trial"))
    rider.athlete.refresh_from_db()
    rider.rode([50] * 40 + [130, 130, 70])
    rider.plan("vo2max", 75)
    assert rider.decision().verdict == "GO"
    rider.run("morning")

    (entry,) = rider.log("shadow_call")
    assert entry.summary == (
        "Your trial settings would have said MODIFY instead of GO: Recovery · 45 min."
    )
    assert (entry.content.mark, rider.athlete.changes.exists()) == ("shadow", False)
    assert "differed on 1 of the last 1 trial day." in owner.get("/settings/tuning/").text

    other = Rider("grace", clock, shadow=rider.athlete.shadow)
    owner.post("/settings/tuning/end-trial/")
    for each in (rider, other):
        each.athlete.refresh_from_db()
    assert (rider.athlete.shadow, bool(other.athlete.shadow)) == (None, True)
