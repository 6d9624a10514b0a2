"""Times are read as the athlete means them, or asked about."""

import pytest

from tests.web.pages.plans import start_plan
from web.pages.goals.forms import GoalForm, TimeOffForm
from web.pages.joining.forms import WelcomeForm
from web.pages.settings.forms import ThresholdForm
from web.pages.workouts.forms import TrainNowForm

GOAL = {"kind": "race", "priority": "A", "name": "Lakes", "date": "2026-06-07"}


def read(form, field):
    form.is_valid()
    return form.errors[field][0] if field in form.errors else form.cleaned_data[field]


@pytest.mark.parametrize(
    ("minutes", "spellings"),
    [
        (225, "3:45|3h45|3.45|3,45|3 h 45 min|3hrs 45mins|3:45:00|3.45.00|3:45h|3.75|225|3H45"),
        (210, "3.5|3,5 h|3.5 hours|3:30"),
        (180, "3|3h|180 min"),
        (42.5, "42:30|42.30|42.5|42m30s|42'30\"|0:42:30|42:30.4|42:30 min"),
        (20, "20|20 min"),
    ],
)
def test_a_finishing_time_is_read_as_meant(minutes, spellings):
    found = {
        text: read(GoalForm(GOAL | {"minutes": text}), "minutes") for text in spellings.split("|")
    }
    assert found == dict.fromkeys(found, minutes)


@pytest.mark.parametrize(
    ("text", "context", "stored", "expected"),
    [
        ("19:30", {"name": "Town 5k"}, None, 19.5),
        ("19:30", {"name": "Lakes 100 miles"}, None, 1170),
        ("3:45", {"name": "County 1500 m"}, None, 3.75),
        ("11", {"name": "Ironman Wales"}, None, 660),
        ("19:30", {"kind": "time", "best_minutes": "0:20:10"}, None, 19.5),
        ("9:30", {}, 600.0, 570),
        ("3:45", {}, 3.45, 225),
        ("19:30", {}, None, "Is that 19 h 30 min or 19 min 30 s? Write it in that way."),
        ("3.3", {}, None, "Is that 3 h 18 min or 3 h 30 min? Write it in that way."),
        ("nan", {}, None, "Write minutes, such as 95, or a time, such as 1:35:00."),
    ],
)
def test_context_decides_or_the_form_asks(text, context, stored, expected):
    form = GoalForm(GOAL | context | {"minutes": text}, initial={"minutes": stored})
    assert read(form, "minutes") == expected


def test_the_page_says_how_it_read_the_time(rider, owner):
    assert "finishing time is 3 h 45 min" in start_plan(owner, rider, minutes="3.45").text
    assert rider.athlete.goals.get().minutes == 225


def test_a_sessions_length_and_a_days_hours(rider, owner):
    for text in ("90", "1:30", "1.30", "1,5", "1h30", "90 min"):
        assert read(TrainNowForm({"minutes": text}), "minutes") == 90
        assert read(TimeOffForm({"minutes": text}), "minutes") == 90
    assert read(TimeOffForm({"minutes": "1.25"}), "minutes") == 75
    assert read(TimeOffForm({"minutes": "25:00"}), "minutes").endswith("24.")
    workout = rider.plan("long", 400)
    owner.post(f"/workouts/{workout.pk}/done/", {"minutes": "7:10"})
    assert rider.athlete.activities.get().moving_s == 430 * 60


@pytest.mark.parametrize("units", ["metric", "imperial"])
def test_a_pace(units):
    def seconds_per_km(text):
        form = ThresholdForm({"measure": "pace", "value": text})
        form.use_units(units)
        return read(form, "value")

    for text in ("4.45", "4,45", "4'45", "4m45s", "4:45 min"):
        assert seconds_per_km(text) == seconds_per_km("4:45")
    assert seconds_per_km("4:45 min/km") == pytest.approx(285)
    assert seconds_per_km("8:00 per mile") == pytest.approx(298.3, abs=0.1)
    assert seconds_per_km("5.3").startswith("Is that 5 min 18 s or 5 min 30 s?")
    welcome = {"main_sport": "running", "units": units, "pace": "8:00/mi", "ftp": "", "lthr": ""}
    (form := WelcomeForm(welcome)).is_valid()
    assert form.thresholds()["pace"] == pytest.approx(298.3, abs=0.1)
