"""Asking what one can do."""

import pytest

from agents.ability import ratings
from agents.llm.checking.check import AllowedFacts, fault_in
from agents.operations import agent_actions
from tests.agents.debrief.scenes import ride, say
from tests.fakes.model import call
from tests.rider import csv
from tests.web.pages.plans import from_library
from training.models import Recording


@pytest.fixture
def tested(rider, model):
    rider.consent("language_model", False)
    for n, seconds in enumerate((180, 420, 720)):
        ride(rider, [150] * 900 + [280 + 20_000 / seconds] * seconds + [150] * 900, 2 * n - 20)
    race = {"sport": "run", "distance_km": 10, "minutes": 45, "race": "yes"}
    rider.upload(csv([{"date": rider.day(-10), **race}]))
    workout = from_library(rider, "ride_threshold_3x10", 60)
    ratings.rate(rider.athlete, workout.pk, "hard", None, rider.origin)
    rider.work()
    rider.consent("language_model", True)
    return rider


def test_true_answers_are_shown_and_false_ones_are_not(tested, model):
    answer = "Your estimated FTP is 280 W. You could run 10k in 45:00."
    model.will([call("read_ability")], answer)
    assert say(tested, "What is my FTP really, and my 10k?").answer == answer

    lines = tuple(model.results[0].splitlines()[1:])
    allowed = AllowedFacts("chat", lines, tested.day(), tested.day())
    quotable = [x for x in lines if any(w in x for w in ("FTP", "time is", "pace is", "level in"))]
    assert len(quotable) >= 8
    assert [line for line in quotable if fault_in(line, allowed)] == []
    for false in (
        "Your estimated FTP is 299 W.",
        "You could run 10k in 0:44:00.",
        "You could run 5k in 45:00.",
        "Your half marathon time is 0:45:00.",
        "You ran 10k yesterday.",
        "Your threshold pace is 3:10 /km.",
        "Your level in Threshold is 7.9.",
    ):
        assert fault_in(false, allowed) == "figure", false


@pytest.mark.parametrize(("source", "is_sent"), [("intervals_api", True), ("newwatch_api", False)])
def test_one_recording_from_a_barred_service_withholds_it_all(tested, model, source, is_sent):
    for action in tested.athlete.agent_actions.filter(state="pending"):
        agent_actions.answer(tested.athlete, action.pk, "approve", tested.origin)
    Recording.objects.filter(pk=Recording.objects.earliest("pk").pk).update(source=source)
    days = [call("read_log", day=tested.day(n)) for n in (0, 1)]
    searches = [call("read_log", search=word) for word in ("FTP", "pace", "level")]
    model.will([call("read_ability"), *days, *searches], "Nothing much.")
    say(tested, "What can I do?")
    for words in ("280 W", "391 W", "0:45:00", "/km", "level in"):
        assert (words in model.everything_sent) == is_sent, words


def test_without_evidence_it_says_so(rider, model):
    model.will([call("read_ability")], "I cannot tell yet.")
    assert say(rider, "What can I run?").state == "answered"
    assert "nothing to predict from" in model.results[0] and "estimated FTP" not in model.results[0]
