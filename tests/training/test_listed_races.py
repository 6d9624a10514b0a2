import pytest

from agents.planning import outcomes
from tests.rider import csv
from training import manual
from training.exporting import spreadsheets


def row(rider, **more):
    return csv([{"date": rider.day(-2), "time": "09:00", "sport": "run", "minutes": 45} | more])


def races(rider):
    return list(rider.athlete.activities.order_by("pk").values_list("is_race", flat=True))


def undo(rider, command):
    assert command("undo_import", rider.athlete.username).code == 0


def test_a_mark_comes_and_goes_with_its_import(rider, command):
    rider.upload(row(rider))
    rider.upload(row(rider, race="yes", distance_km=10))
    rider.upload(row(rider, rpe=9))
    assert (races(rider), rider.athlete.activities.get().distance_m) == ([True], 10_000)
    undo(rider, command)
    assert races(rider) == [True]
    undo(rider, command)
    assert (races(rider), rider.athlete.activities.get().distance_m) == ([False], None)


@pytest.mark.parametrize(("listed", "said"), [("yes", "none"), ("no", "race")])
def test_the_same_row_again_does_not_overrule_the_athlete(rider, listed, said):
    rider.upload(row(rider, race=listed))
    outcomes.say_what_it_was(rider.athlete, rider.athlete.activities.get().pk, said, rider.origin)
    rider.upload(row(rider, race=listed, rpe=8))
    assert races(rider) == [said == "race"]


def test_a_mark_follows_its_recording_through_a_merge_and_a_split(rider):
    rider.upload(row(rider, race="no"), row(rider, time="17:00", race="yes"))
    plain, race = rider.athlete.activities.order_by("pk")
    recording = race.recordings.get()
    manual.merge_activities(rider.athlete, plain.pk, race.pk, rider.origin)
    assert races(rider) == [True]
    manual.split_recording(rider.athlete, recording.pk, rider.origin)
    assert races(rider) == [False, True]


def test_the_exported_spreadsheet_has_both_columns(rider):
    rider.upload(row(rider, **{"Distance (mi)": 10, "Race": "TRUE"}))
    sheet = b"".join(next(spreadsheets.files(rider.athlete))[1]).decode()
    header, line = sheet.replace('"', "").splitlines()
    assert header.endswith(",distance_km,race")
    assert line.endswith(",16.09,yes")


def test_a_days_distance_beside_wellness_is_no_activity(rider):
    rider.upload(csv([{"date": rider.day(-1), "hrv": 60, "distance_km": 6.2}]))
    assert (rider.athlete.wellness.count(), races(rider)) == (1, [])
