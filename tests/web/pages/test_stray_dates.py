"""One year typed wrong adds a little work, however far off it lies."""

import datetime as dt
import json

import pytest
from django.core.management import call_command

from agents.readiness.inputs.snapshots import Snapshots
from tests.rider import csv, steady_nights
from tests.web.pages.charts import chart_data
from training import history
from training.metrics import fitness

STRAY = dt.date(1980, 6, 1)


@pytest.fixture
def mistyped(rider):
    rider.rode([60] * 30)
    rider.upload(csv(steady_nights(rider.day())))
    rider.upload(csv([{"date": STRAY, "load": 80}]), csv([{"date": STRAY, "hrv": 55}]))


def test_the_backtest_skips_the_empty_years(rider, owner, mistyped, monkeypatch):
    built, between = [], Snapshots.between

    def noting(self, first, last):
        built.append((last - first).days + 1)
        return between(self, first, last)

    monkeypatch.setattr(Snapshots, "between", noting)
    page = owner.get("/backtest/")
    assert built == [29, 30]
    assert (page.context["years"], page.context["summary"].days) == (["2026", "1980"], 30)
    assert owner.get("/backtest/?year=1980").context["summary"].days == 29
    assert owner.get("/backtest/?year=1999").context["summary"].days == 30


def test_the_command_skips_them_too(rider, mistyped, capsys):
    call_command("backtest", "ada", "--json")
    days = [day["date"] for day in json.loads(capsys.readouterr().out)["days"]]
    assert (len(days), days[0], days[-1]) == (29 + 31, str(STRAY), str(rider.day()))


@pytest.mark.parametrize("ends", [0, -200, -732, -733, -734, -735, -3000])
def test_the_curve_has_the_same_values_on_the_days_that_it_keeps(rider, ends):
    loads = [(STRAY, 80), *((rider.day(ends - n), 60) for n in range(30, 0, -1))]
    whole = {day.date: day for day in fitness.curve(loads, rider.day(), None)}
    kept = fitness.curve(loads, rider.day(), None, every_day=False)
    assert len({day.date for day in kept}) == len(kept) < 1600
    assert all(day[1:4] == pytest.approx(whole[day.date][1:4]) for day in kept)
    assert [day.date for day in kept[-366:]] == list(whole)[-366:]
    assert max(whole[day].fitness for day in whole.keys() - {day.date for day in kept}) < 0.01


def test_the_charts_of_everything_jump_over_them(rider, owner, mistyped):
    page = owner.get("/fitness/?span=all")
    curve, weeks = chart_data(page, "chart"), chart_data(page, "weeks")
    (hrv, *_) = (trend["data"] for trend in page.context["trends"])
    assert len(history.curve(rider.athlete, rider.day())) < 800
    assert (len(curve["load"]), len(hrv["values"])) == (367 + 366 + 30,) * 2
    assert (curve["from"], curve["jumps"]) == (str(STRAY), {"367": str(rider.day(-30 - 366))})
    assert len(weeks["totals"]) < 120 and len(weeks["jumps"]) == 1
    assert "jumps" not in chart_data(owner.get("/fitness/"), "chart")
