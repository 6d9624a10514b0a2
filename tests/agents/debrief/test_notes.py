"""What the template says of activities that are out of the ordinary."""

import datetime as dt

import numpy as np
import pytest

from agents.debrief.notes import Note
from agents.debrief.rules.context import Ahead, Best, Context, Performed, Record
from agents.debrief.rules.review import review
from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.agents.debrief.scenes import FTP, THRESHOLD, debrief_of, note_on, ride, watts_for
from tests.web.pages.plans import from_library
from training.library.effort import Trace
from training.metrics.workouts import Prescription

DAY = dt.date(2026, 3, 3)
HOUR = Prescription("endurance", 60)


def note(minutes, load, planned=None, around=None, sport="cycling", **details):
    performed = Performed(DAY, sport, minutes, load, **details)
    context = Context(performed, planned, ftp=FTP, fitness=50, **(around or {}))
    return Note(context, review(context), "metric")


def trace(watts):
    return Trace("power", tuple(round(100 * each / FTP) for each in watts))


@pytest.mark.parametrize(
    ("told", "says", "never"),
    [
        (note(73, 56, HOUR), "close enough", "just what"),
        (note(90, 120, Prescription("race", 120)), "a load of 120", "just what"),
        (note(47, 50, Prescription("endurance", 90)), "harder while it lasted", "load of 50"),
        (note(60, 88, Prescription("tempo", 60)), "hold back", "the hard days"),
        (note(30, 15, Prescription("mobility", 30), sport="yoga"), "just what", "harder"),
        (note(30, 23, load_source="estimated"), "is a guess", "Endurance"),
        (note(0, 0.01, trace=trace([200])), "too short", "recover"),
        (note(60, 117, best_20_minutes=272, best_hour=270), "60 min was 270 W", "20 min"),
        (note(40, 60, best_20_minutes=280), "20 min was 280 W", "proposed"),
        (note(60, 46, HOUR, decoupling=-17.1), "did not drift", "only"),
        (
            note(400, 300, around={"recovery_hours": 72, "too_soon": Ahead(DAY, HOUR)}),
            "72 h before anything hard or long: Endurance · 60 min on Tue 3 March would come too",
            "Next is",
        ),
        (
            note(
                60,
                75,
                Prescription("threshold", 60, sport="cycling", template=THRESHOLD),
                {"best": Best(DAY - dt.timedelta(7), 240), "records": (Record(600, 248, True),)},
                trace=trace(watts_for(THRESHOLD, 60)),
            ),
            "all-time record",
            "previous best",
        ),
    ],
)
def test_a_note_is_true_of_what_was_done(told, says, never):
    text = " ".join(sentence.text for sentence in told.sentences())
    assert says in text
    assert never not in text
    assert 2 <= len(told.sentences()) <= 4


@pytest.mark.parametrize("told", [note(30, 23, load_source="estimated"), note(0, 0.01)])
def test_a_guess_or_a_false_start_gets_no_mark(told):
    assert (told.review.effectiveness, told.review.stimulus) == (None, None)


def test_a_treadmill_that_gave_no_speed_missed_no_intervals(rider):
    set_threshold(rider.athlete, Measure.PACE, 300, rider.day(-9), rider.origin)
    from_library(rider, "run_threshold_3x10", 60)
    activity = ride(rider, sport="running", speed=np.zeros(3600))
    assert "intervals" not in debrief_of(activity).outcome["parts"]


def test_an_athlete_with_a_fever_is_not_pointed_to_the_next_workout(rider, model):
    model.will("Good ride. On to the next.")
    rider.plan("endurance", 60, 1)
    rider.check_in(sick=True, fever=True)
    text = note_on(ride(rider, [150] * 1800))
    assert "illness or pain" in text
    assert "to recover" not in text
    assert not model.requests
