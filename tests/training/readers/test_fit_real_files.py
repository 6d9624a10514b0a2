"""Real devices' files against their own summaries. They hold personal data, so live elsewhere."""

import datetime as dt
import json
import statistics
from functools import cache

import numpy as np
import pytest

from tests.paths import SHARED
from training.metrics.cleaning.clean import clean
from training.metrics.packing import pack, unpack
from training.metrics.thresholds import Thresholds
from training.readers.fit import read_fit
from training.readers.records import UnrecognisedFile
from training.summaries import as_recorded, score_of

FOLDER = SHARED / "activities"
if not FOLDER.is_dir():
    pytest.skip("There is no folder of real activity files.", allow_module_level=True)

MANIFEST = json.loads((FOLDER / "manifest.json").read_text(encoding="utf-8"))
FILES = {entry["name"]: entry for entry in MANIFEST["files"] if entry["format"] == "fit"}
ACTIVITIES = [name for name, entry in FILES.items() if entry["expected"]["is_activity"]]
REPRODUCIBLE = [name for name in FILES if FILES[name].get("load_check", {}).get("np_reproducible")]


@cache
def read(name):
    return read_fit((FOLDER / name).read_bytes())


def sessions(name):
    return [s for s in FILES[name]["expected"]["sessions"] if s["sport"] != "transition"]


def scored_ride(name):
    session = FILES[name]["expected"]["sessions"][FILES[name]["load_check"]["session_index"]]
    activity = read(name).activities[sessions(name).index(session)]
    counts = clean(as_recorded(activity, unpack(pack(activity.streams))))
    return session, score_of(activity, counts, Thresholds(ftp=session["threshold_power"]))


def count(samples):
    return 0 if samples is None else np.count_nonzero(~np.isnan(samples))


def has_load_to_compare(name):
    entry = FILES[name]
    session = entry["expected"]["sessions"][entry["load_check"]["session_index"]]
    return session["tss"] and session["threshold_power"] and session["timer_s"] >= 20 * 60


@pytest.mark.parametrize("name", sorted(FILES.keys() - ACTIVITIES))
def test_other_files_are_refused(name):
    with pytest.raises(UnrecognisedFile, match="not a recorded activity"):
        read(name)


@pytest.mark.parametrize("name", ACTIVITIES)
def test_only_damaged_and_undated_files_bring_warnings(name):
    expected = FILES[name]["expected"]

    assert bool(read(name).warnings) == (expected["damaged"] or not expected["first_record"])


@pytest.mark.parametrize("name", [name for name in ACTIVITIES if sessions(name)])
def test_activities_match_the_sessions(name):
    for activity, session in zip(read(name).activities, sessions(name), strict=True):
        sport = session["sub_sport"] if session["sport"] == "training" else session["sport"]
        assert activity.sport == sport
        assert activity.start == (session["start"] and dt.datetime.fromisoformat(session["start"]))
        assert activity.moving_s == round(session["timer_s"])
        assert activity.elapsed_s == pytest.approx(session["elapsed_s"], abs=1)
        assert activity.distance_m == session["distance_m"]
        assert activity.reported_load == (session["tss"] or None)


@pytest.mark.parametrize("name", [name for name in ACTIVITIES if len(sessions(name)) <= 1])
def test_samples_match_the_records(name):
    expected, streams = FILES[name]["expected"], read(name).activities[0].streams
    # Records that share a second become one sample.
    merged = {
        "ride-hr-edge500-smart-recording.fit": 3,
        "ride-power-sigma-cut-short.fit": 8,
        "run-strava-android-undefined-message.fit": 238,
    }.get(name, 0)

    assert len(streams.time) == expected["records"] - merged
    assert count(streams.power) == max(expected["records_with_power"] - merged, 0)
    assert count(streams.heart_rate) == max(expected["records_with_hr"] - merged, 0)
    assert (np.nansum(streams.power) if count(streams.power) else 0) == expected["power_sum"]
    assert (streams.rr is not None) == bool(expected["rr_messages"])


def test_a_swim_gets_the_heart_rate_that_the_strap_stored():
    swim = read("multisport-fr920xt-chained.fit").activities[0]

    assert count(swim.streams.heart_rate) == len(swim.streams.time)
    assert swim.streams.heart_rate.mean() == pytest.approx(
        sessions("multisport-fr920xt-chained.fit")[0]["avg_hr"], abs=3
    )


@pytest.mark.parametrize("name", ACTIVITIES)
def test_nothing_is_left_out_but_the_odd_spike(name):
    for activity in read(name).activities:
        assert clean(as_recorded(activity, activity.streams)).is_nearly_whole


def test_normalized_power_matches_the_devices():
    errors = []
    for name in REPRODUCIBLE:
        session, result = scored_ride(name)
        errors.append(abs(result.normalized_power / session["normalized_power"] - 1))

    assert max(errors) <= 0.025
    assert statistics.median(errors) <= 0.005


@pytest.mark.parametrize("name", [name for name in REPRODUCIBLE if has_load_to_compare(name)])
def test_load_matches_the_device(name):
    session, result = scored_ride(name)

    assert result.source == "power"
    assert result.load == pytest.approx(session["tss"], rel=0.05, abs=1)


# Hours ahead of UTC. The other files have no local time, or one that cannot be believed.
OFFSETS = {
    -7: "ride-power-trainingpeaks-virtual",
    -5: "multisport-triathlon-fenix3 ride-power-edge530-rr-pauses "
    "ride-power-wahoo-elemnt-half-power-missing",
    -4: "run-fenix6-duplicate",
    -3: "ride-power-edge830",
    0: "ride-power-edge530-balance strength-garmin",
    1: "ride-hr-suunto-own-tss ride-power-edge520-rr ride-power-edge530-rr-short "
    "ride-power-fr935-three-minutes",
    2: "multisport-fr920xt-chained ride-power-edge1000-hills ride-power-edge1000-stale-ftp "
    "ride-power-edge530-pauses ride-power-fenix6-trainer ride-power-garmin-recent "
    "ride-power-garmin-time-in-zone ride-power-wahoo-bolt-two-minutes",
    8: "ride-power-wahoo-elemnt-long-pauses run-power-garmin-native",
}


@pytest.mark.parametrize("name", ACTIVITIES)
def test_the_offset_is_the_devices_or_unknown(name):
    known = {f"{each}.fit": 60 * hours for hours in OFFSETS for each in OFFSETS[hours].split()}
    assert {each.utc_offset_minutes for each in read(name).activities} == {known.get(name)}
