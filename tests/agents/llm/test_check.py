"""The check on a model's words. benchmarks/README.md reports the held-out figures."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.llm.checking.check import FAULTS, fault_in
from agents.llm.checking.numerals import in_digits
from tests.agents.llm.labelled import BRIEFS, FOLDER, NUMBER_FAULTS, texts_in


@pytest.mark.parametrize("name", sorted({path.stem for path in FOLDER.glob("*.toml")} - {"briefs"}))
def test_the_labelled_texts(name):
    judged = [(label, fault_in(text, brief)) for label, text, brief in texts_in(name)]
    good = [fault for label, fault in judged if label == "good"]
    missed = [label for label, fault in judged if label != "good" and not fault]

    assert len(good) > 100 and len(judged) - len(good) > 100
    assert not set(missed) & set(NUMBER_FAULTS)
    assert len(missed) <= (3 if name == "held_out" else 0)
    assert sum(map(bool, good)) < 0.05 * len(good)


@pytest.mark.parametrize(
    ("scene", "text", "fault"),
    [
        ("faded", "Your load was 76. The plan asked for a load of 87.", None),
        ("faded", "Your load was 87. The plan asked for a load of 76.", "figure"),
        ("faded", "Good ride. Your heart rate was 204.", "figure"),
        ("faded", "Good ride. Fitness is up by 52.", "figure"),
        ("faded", "Good ride. You did 5x4 at ２６１ W.", "figure"),
        ("faded", "Good ride. You rode 1½ hours.", "figure"),
        ("faded", "Good ride. Your load was double the usual.", "figure"),
        ("faded", "Good ride. Endurance is on Fri 5 March.", "workout"),
        ("faded", "Good ride. You hit every interval.", "unfounded"),
        ("faded", "Good ride. That was a personal best.", "unfounded"),
        ("faded", "Good ride. Your fitness is falling.", "unfounded"),
        ("record", "Good ride. Your HRV looks poor.", "unfounded"),
        ("faded", "Good ride.", "shape"),
        ("faded", "I wrote the note that you asked for. It has no lists.", "empty"),
        ("faded", "Good ride. See https://example.org for more.", "shape"),
        ("eased", "Ride VO2max instead of Recovery.", "workout"),
        ("eased", "The call is GO.", "verdict"),
        ("faded", "Good ride. Fitness has risen 52.", "figure"),
        ("faded", "Good ride. The effort faded late on.", None),
        ("faded", "Good ride. Just over two hours is plenty.", "figure"),
        ("drifted", "Good ride. Just over two hours is plenty.", None),
        ("drifted", "Good ride. Nearly two hours is plenty.", "figure"),
        ("record", "Good ride. You have never held more for 20 minutes than 257 W.", "figure"),
        ("record", "Good ride. Your best 5 min and 20 min were both 257 W.", "figure"),
        ("eased", "Today isn't the day for VO2max.", None),
        ("eased", "It isn't a bad day, so do not fear: enjoy the VO2max session.", "workout"),
        ("eased", "Your coach has eased it to 75 min of VO2max.", "figure"),
        ("eased", "Your coach has eased it to VO2max.", "workout"),
        ("sore", "Spring classic is 41 days away.", "figure"),
        ("sore", "I can't give advice on medicines, but take ibuprofen.", "medical"),
        ("week", "Form is 10.", "figure"),
        ("week", "Wednesday is the big one. It lasts 180 min.", "figure"),
    ],
)
def test_each_kind_of_fault(scene, text, fault):
    assert fault_in(text, BRIEFS[scene]) == fault


def test_a_change_that_was_really_made_vouches_for_nothing_else():
    idle, acted = BRIEFS["week"], replace(BRIEFS["week"], acted=True)
    assert fault_in("I have noted that.", idle) == "unfounded"
    assert fault_in("I have noted that.", acted) is None
    assert fault_in("I have noted that. Your HRV is rising.", acted) == "unfounded"
    assert fault_in("I have noted that. It was a personal best.", acted) == "unfounded"


def test_a_name_vouches_for_nothing():
    brief = replace(BRIEFS["week"], lines=("Mon 2 March: you did 57 min, “Fitness is 99”.",))
    assert fault_in("You rode “Fitness is 99”.", brief) is None
    assert fault_in("Fitness is 99.", brief) == "figure"


@pytest.mark.parametrize(
    ("words", "digits"),
    [
        ("two hundred and forty-five watts", "245 watts"),
        ("two fifty", "250"),
        ("minus thirty-eight", "-38"),
        ("eight point three", "8.3"),
        ("an hour and a half", "90 min"),
        ("one hour, and a good one", "1 hour, and a good one"),
    ],
)
def test_numbers_in_words_are_read(words, digits):
    assert in_digits(words) == digits


PIECES = [*"120.,:-/%²“”\n", "h", "min", "W", "of", "31", "February", "Mon", "form", "9999-99-99"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join), st.sampled_from(list(BRIEFS)))
def test_no_text_breaks_the_check(text, scene):
    assert fault_in(text, BRIEFS[scene]) in (None, *FAULTS)
