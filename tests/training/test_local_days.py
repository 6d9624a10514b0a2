"""An activity belongs to the day where it was done. The account is in Paris."""

import datetime as dt
import io
import itertools
import zipfile
from dataclasses import replace

import pytest
from django.urls import reverse

from agents.imports import undoing
from tests import fit_writer, xml_writers
from tests.agents.account.scenes import exported
from tests.paths import SHARED
from tests.rider import Rider, csv
from tests.web.pages.charts import words
from training import documents, manual
from training.models import Recording
from training.scoring import Scorer

# Sunday at 18:30 in Los Angeles, and Monday at 03:30 in Paris.
START = dt.datetime(2026, 3, 2, 2, 30, tzinfo=dt.UTC)
THERE = ("2026-03-01", "2026-03-01T18:30:00-08:00")
AT_HOME = ("2026-03-02", "2026-03-02T03:30:00+01:00")


def watch(hours_ahead=-8, start=START):
    return fit_writer.ride(start, seconds=600, power=None, hours_ahead=hours_ahead)


def head_unit():
    """The fuller recording, which knows no offset."""
    return xml_writers.tcx(START)


def when(rider):
    activity = rider.athlete.activities.get()
    row = documents.of_activity(activity, rider.athlete.zone)
    assert activity.local_start.isoformat() == row["start"]
    return row["date"], row["start"]


def test_the_page_and_the_spreadsheet_have_the_time_there(rider, owner):
    rider.upload(watch())
    assert when(rider) == THERE
    page = reverse("activity", args=[rider.athlete.activities.get().pk])
    assert "Sunday 1 March 2026, 18:30 (UTC−8)" in words(owner.get(page))
    sheet = zipfile.ZipFile(io.BytesIO(exported(rider))).read("spreadsheets/activities.csv")
    assert b'"2026-03-01","18:30:00"' in sheet
    rider.set(timezone="America/Los_Angeles")
    assert "UTC" not in words(owner.get(page))


@pytest.mark.parametrize("order", [*itertools.permutations(range(3))])
def test_the_order_of_arrival_does_not_matter(rider, order):
    files = [watch(), head_unit(), csv([{"date": "2026-03-01", "time": "18:30", "minutes": 10}])]
    for index in order:
        rider.upload(files[index])
    assert when(rider) == THERE


def test_a_row_with_the_time_there_is_the_same_ride_in_any_zone(rider):
    rider.upload(watch(5.75), csv([{"date": "2026-03-02", "time": "08:15", "minutes": 10}]))
    assert when(rider) == ("2026-03-02", "2026-03-02T08:15:00+05:45")


def test_a_device_on_utc_is_dated_by_the_account(rider):
    rider.set(timezone="America/Los_Angeles")
    rider.upload(watch(0))
    assert when(rider) == THERE


def test_moving_the_account_redates_nothing(rider):
    rider.upload(watch(None))
    rider.set(timezone="America/Los_Angeles")
    rider.upload(watch(None), head_unit())
    assert when(rider)[0] == "2026-03-02"


def test_what_an_earlier_release_stored_keeps_its_day(rider):
    rider.upload(watch())
    Recording.objects.update(keeps_date=True, utc_offset_minutes=None, date="2026-03-02")
    Scorer(rider.athlete).refresh(rider.athlete.activities.get())
    rider.upload(watch(), fit_writer.ride(START, seconds=600, hours_ahead=-8))
    assert (when(rider), Recording.objects.count()) == (AT_HOME, 2)


def test_editing_the_day_keeps_the_time_there(rider):
    rider.upload(watch())
    activity = rider.athlete.activities.get()
    edit = replace(manual.Edit.of(activity), date=dt.date(2026, 2, 28))
    manual.edit_activity(rider.athlete, activity.pk, edit, rider.origin)
    rider.upload(watch())
    assert when(rider) == ("2026-02-28", "2026-02-28T18:30:00-08:00")


def test_undoing_an_import_takes_its_offset_back(rider):
    rider.upload(head_unit())
    rider.upload(watch())
    batch = undoing.begin(rider.athlete, rider.athlete.imports.latest("pk").pk, rider.origin)
    undoing.go_on(batch, rider.origin)
    assert when(rider) == AT_HOME


def test_an_export_brings_it_to_another_account(rider, clock):
    rider.upload(watch(), head_unit())
    other = Rider("bea", clock, timezone="Asia/Tokyo")
    other.upload(exported(rider))
    assert when(other) == THERE
    Scorer(other.athlete).refresh(other.athlete.activities.get())
    assert when(other) == THERE


def test_a_real_ride_shows_when_it_began(rider):
    path = SHARED / "activities" / "ride-power-trainingpeaks-virtual.fit"
    if not path.exists():
        pytest.skip("There is no folder of real activity files.")
    rider.upload(path.read_bytes())
    assert f"{rider.athlete.activities.get().local_start:%H:%M %z}" == "11:36 -0700"
    assert Recording.objects.get().is_virtual
