"""FIT files that are not activities, as an account archive holds by the thousand."""

import datetime as dt

import pytest

from tests.fit_writer import ENUM, Field, FitWriter, ride
from training.readers.fit import framing, read_fit
from training.readers.records import UnrecognisedFile

START = dt.datetime(2025, 3, 1, 9, tzinfo=dt.UTC)


def of_type(number):
    return FitWriter(None).message(0, [Field(0, ENUM, number)])


def test_a_monitoring_file_is_refused_without_being_decoded(monkeypatch):
    monkeypatch.delattr(framing, "split")

    with pytest.raises(UnrecognisedFile, match="all-day monitoring"):
        read_fit(of_type(32).records(START, range(60), heart_rate=60).finish())


def test_a_file_of_an_unknown_type_with_no_activity_is_not_called_faulty():
    with pytest.raises(UnrecognisedFile, match="a device's own data"):
        read_fit(of_type(79).finish())


def test_an_activity_chained_to_a_settings_file_is_read():
    data = FitWriter("settings").finish() + ride(START, seconds=60)

    assert [activity.moving_s for activity in read_fit(data).activities] == [60]
