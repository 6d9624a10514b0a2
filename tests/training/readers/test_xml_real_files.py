"""Real TCX and GPX files against their manifest. They hold personal data, so live elsewhere."""

import datetime as dt
import gzip
import json

import numpy as np
import pytest

from tests.paths import SHARED
from training.readers.fit import read_fit
from training.readers.records import UnrecognisedFile
from training.readers.xml import read_xml

FOLDER = SHARED / "activities"
if not FOLDER.is_dir():
    pytest.skip("There is no folder of real activity files.", allow_module_level=True)

MANIFEST = json.loads((FOLDER / "manifest.json").read_text(encoding="utf-8"))
FILES = {e["name"]: e["expected"] for e in MANIFEST["files"] if e["format"] in ("tcx", "gpx")}
ACTIVITIES = [name for name, expected in FILES.items() if expected["is_activity"]]


def read(name):
    with (gzip.open if name.endswith(".gz") else open)(FOLDER / name, "rb") as stream:
        return read_xml(stream)


@pytest.mark.parametrize("name", sorted(FILES.keys() - ACTIVITIES))
def test_other_files_are_refused(name):
    with pytest.raises(UnrecognisedFile, match="not a recorded activity"):
        read(name)


@pytest.mark.parametrize("name", ACTIVITIES)
def test_activities_match_the_manifest(name):
    contents, expected = read(name), FILES[name]

    (activity,), (session,) = contents.activities, expected["sessions"]
    assert contents.warnings == []
    assert activity.start == dt.datetime.fromisoformat(session["start"])
    assert activity.elapsed_s == pytest.approx(session["elapsed_s"], abs=1)
    found = {
        "sport": activity.sport,
        "timer_s": activity.moving_s,
        "distance_m": activity.distance_m,
    }
    stated = {key: session[key] for key in found if session[key] is not None}
    assert {key: found[key] for key in stated} == stated
    # A point that ends one lap and starts the next is kept once.
    assert len(activity.streams.time) == pytest.approx(expected["records"], abs=4)
    mean_power = expected["power_sum"] / expected["records_with_power"]
    assert np.nanmean(activity.streams.power) == pytest.approx(mean_power, rel=0.01)


def test_a_gpx_agrees_with_the_fit_file_of_the_same_ride():
    (ride,) = read("ride-power-strava.gpx.gz").activities
    (same,) = read_fit((FOLDER / "ride-power-edge1000-stale-ftp.fit").read_bytes()).activities

    assert (ride.sport, ride.start) == (same.sport, same.start)
    assert ride.distance_m == pytest.approx(same.distance_m, rel=0.005)
    np.testing.assert_equal(ride.streams.power, same.streams.power)
