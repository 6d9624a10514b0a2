import datetime as dt
import re

import numpy as np
import pytest

from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests import fit_writer
from tests.rider import NOW, csv
from tests.web.pages.charts import chart_data, record, words

HOSTILE = "<script>alert(1)</script>"


def page_of(owner, activity):
    return owner.get(f"/activities/{activity.pk}/")


def edit(owner, activity, **changes):
    url = f"/activities/{activity.pk}/edit/"
    shown = {field.name: field.value() or "" for field in owner.get(url).context["form"]}
    response = owner.post(url, shown | changes, follow=True)
    activity.refresh_from_db()
    return response


def test_the_list_filters_searches_and_keeps_both_across_pages(rider, owner):
    rides = [{"date": rider.day(-n), "sport": "ride", "name": "Hill loop"} for n in range(1, 36)]
    others = [{"date": rider.day(-1), "sport": "run", "name": name} for name in ("Hill reps", "")]
    rider.upload(csv([row | {"load": 50} for row in rides + others]))

    def titles(query):
        return [activity.title for activity in owner.get(f"/activities/?{query}").context["page"]]

    assert titles("q=hill&sport=running") == ["Hill reps"]
    assert titles("q=running") == ["Running"]
    assert titles("q=loop+HILL&page=2") == ["Hill loop"] * 5
    assert "?q=loop&amp;page=2" in owner.get("/activities/?q=loop").text
    assert "No activity matches" in owner.get("/activities/?q=%25").text
    assert len(titles("q=%00&page=last")) == 30


def test_every_load_in_the_list_names_its_source(rider, owner):
    record(rider, power=250)
    rider.upload(csv([{"date": rider.day(-3), "load": 40}]))
    text = words(owner.get("/activities/"))
    assert "Load 100 from power" in text
    assert "Load 40 reported" in text


def test_a_ride_is_shown_against_the_thresholds_of_its_day(rider, owner):
    ride = record(rider, 5, power=200, heart_rate=[140] * 1800 + [147] * 1800, cadence=[90, 0])
    set_threshold(rider.athlete, Measure.FTP, 250, rider.day(-30), rider.origin)
    set_threshold(rider.athlete, Measure.FTP, 300, rider.day(), rider.origin)
    text = words(page_of(owner, ride))
    for expected in (
        "Load TSS 64",
        "Intensity IF 0.80",
        "FTP of 250 W",
        "3 Tempo 188–225 100% 1:00:00",
        "Average 90 rpm",
        "Decoupling 4.8%",
    ):
        assert expected in text


def test_a_long_ride_is_thinned_with_its_pause_cut_out(rider, owner):
    ride = record(rider, time=[*range(6000), *range(7800, 16_800)], power=200)
    data = chart_data(page := page_of(owner, ride), "traces")
    assert (len(data["time"]), data["pauses"]) == (1500, [6000])
    assert data["series"] == {"power": [200] * 1500}
    assert "30 min of pauses" in page.text


def test_a_run_shows_pace_and_steps_and_no_power_zones(rider, owner):
    rider.set(units="imperial")
    run = record(rider, sport="running", speed=[4] * 3000 + [0] * 600, cadence=88, power=300)
    page = page_of(owner, run)
    pace = chart_data(page, "traces")["series"]["pace"]
    assert (pace[0], pace[-1]) == (402, None)
    assert "Average 176 spm" in page.text
    assert "5 min 6:42 /mi" in words(page)
    assert "Power zones" not in page.text


def test_records_are_ranked_against_earlier_recent_and_later_rides(rider, owner):
    def rank(ride):
        return {row.rank for row in page_of(owner, ride).context["efforts"]["usual"]}

    first = record(rider, 300, power=200)
    assert rank(first) == {None}
    history = {200: 260, 60: 210, 30: 220, 20: 280, 10: 280}
    rides = [first, *(record(rider, ago, power=watts) for ago, watts in history.items())]
    expected = [None, "at_the_time", None, "recent", "all_time", None]
    assert [rank(ride) for ride in rides] == [{each} for each in expected]


def test_beats_give_rmssd_and_an_alpha1_that_decides_nothing(rider, owner):
    page = page_of(owner, record(rider, heart_rate=120, rr=[490, 510] * 3600))
    assert "rMSSD 20.0 ms" in words(page)
    assert "weak evidence and decides nothing" in page.text
    assert set(chart_data(page, "heartbeats")["series"]) == {"rr", "rmssd", "alpha1"}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("sport", ["cycling", "running"])
@pytest.mark.parametrize("reading", [0, 0.5, np.nan, 9999])
@pytest.mark.parametrize("seconds", [1, 300])
def test_dead_and_wild_sensors_do_not_break_the_page(rider, owner, sport, reading, seconds):
    sensors = dict.fromkeys(("power", "heart_rate", "cadence", "speed", "altitude"), reading)
    page = page_of(owner, record(rider, 1, sport, range(seconds), rr=[0, 800], **sensors))
    assert page.status_code == 200
    assert not re.search(r"\b(nan|inf)\b", page.text, re.IGNORECASE)


def test_an_activity_without_samples_has_no_empty_charts(rider, owner):
    rider.upload(csv([{"date": rider.day(-1), "sport": "gym", "minutes": 45, "rpe": 6}]))
    page = page_of(owner, rider.athlete.activities.get())
    assert "Estimated from an effort of 6 out of 10" in page.text
    assert 'class="plot"' not in page.text


def test_an_edit_changes_only_what_was_touched(rider, owner):
    ride = record(rider, sport="e_biking", time=range(3629), heart_rate=130)
    page = edit(owner, ride, name=HOSTILE, rpe=7, notes=f"Windy\r\n{HOSTILE}")
    assert (ride.moving_s, ride.sport, set(ride.edits)) == (3629, "e_biking", {"name", "rpe"})
    assert ride.notes == f"Windy\n{HOSTILE}"
    assert HOSTILE not in page.text + owner.get(f"/activities/{ride.pk}/edit/").text

    edit(owner, ride, minutes=50, sport="running", date=rider.day(-4))
    assert (ride.moving_s, ride.sport, ride.date) == (3000, "running", rider.day(-4))


def test_an_entered_load_stands_until_it_is_cleared(rider, owner):
    ride = record(rider, power=250)
    assert "As you entered it" in edit(owner, ride, load=80).text
    assert ride.load == 80
    edit(owner, ride, load="")
    assert (round(ride.load), ride.load_source) == (100, "power")


@pytest.mark.parametrize(
    "wrong", [{"date": "2031-01-01"}, {"minutes": 10**12}, {"load": "nan"}, {"rpe": 11}]
)
def test_a_wrong_edit_is_refused_on_the_form(rider, owner, wrong):
    ride = record(rider, power=250)
    assert 'role="alert"' in edit(owner, ride, **wrong).text
    assert ride.edits == {}


def test_the_athlete_can_choose_split_and_merge_recordings(rider, owner):
    start = NOW - dt.timedelta(1)
    rider.upload(fit_writer.ride(start, power=250), fit_writer.ride(start, heart_rate=None))
    ride = rider.athlete.activities.get()
    spare = ride.recordings.last()
    held = [sensors for _, sensors in page_of(owner, ride).context["recordings"]]
    assert held == ["power, heart rate, speed", "power, speed"]

    def press(url):
        assert f'action="{url}"' in page_of(owner, ride).text
        owner.post(url)
        return [round(activity.load) for activity in rider.athlete.activities.order_by("pk")]

    assert press(f"/recordings/{spare.pk}/use/") == [64]
    assert press(f"/recordings/{spare.pk}/split/") == [100, 64]
    assert "only one recording" in owner.post(f"/recordings/{spare.pk}/split/", follow=True).text
    spare.refresh_from_db()
    assert press(f"/activities/{ride.pk}/merge/{spare.activity_id}/") == [100]


def test_activities_of_different_days_are_not_merged(rider, owner):
    one, other = record(rider, 1, power=200), record(rider, 2, power=200)
    assert owner.post(f"/activities/{one.pk}/merge/{other.pk}/").status_code == 404
