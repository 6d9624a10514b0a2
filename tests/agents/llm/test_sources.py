"""Only what comes from a listed source reaches a model."""

import pytest

from agents import memory
from agents.llm import gates, rewording
from tests.agents.debrief.scenes import debrief_of, intervals, say
from tests.fakes.model import call
from tests.rider import steady_nights
from training.models import Recording
from training.readers.vendors.catalogue import LAYOUTS

EXPORTS = ("csv", "oura", "whoop", "garmin", "polar", "fitbit", "hrv4training", "elite_hrv")
RELAYED = ("intervals_api", "intervals", "trainingpeaks", "apple_health", "google_fit", "api")


def test_each_tag_in_a_released_log_keeps_its_answer(rider):
    allows = gates.audience_for(rider.athlete).allows_source
    own = ("check_in", "manual", "activities", "memory:habit:faded", "memory:best:retired")
    assert all(map(allows, (*own, *EXPORTS)))
    assert not any(
        map(
            allows,
            (*RELAYED, "oura_api", "whoop_api", "garmin_api", "google_api", "tavily", "coach"),
        )
    )


def test_every_importer_has_been_considered():
    """Or its files would silently hide an athlete's activities from chat."""
    assert {each.source for each in LAYOUTS} <= {*gates.ALLOWED_RECORDINGS, *EXPORTS, *RELAYED}


@pytest.mark.parametrize(("source", "is_sent"), [("garmin", True), ("newring_api", False)])
def test_wellness_is_sent_only_from_a_listed_source(rider, model, source, is_sent):
    for night in [*steady_nights(rider.day()), {"date": rider.day(), "hrv": 37, "resting_hr": 63}]:
        rider.athlete.wellness.create(date=night.pop("date"), source=source, values=night)
    rider.plan("vo2max", 75)
    model.will("Easy does it.")
    rider.run()
    rider.work()
    model.will([call("read_log", day=rider.day())], "Nothing much.")
    say(rider, "Why?")
    assert model.results and ("37 ms" in model.everything_sent) == is_sent


@pytest.mark.parametrize(("source", "is_sent"), [("intervals_api", True), ("newwatch_api", False)])
def test_so_are_activities_their_debriefs_and_what_was_learnt_from_them(
    rider, model, source, is_sent
):
    rider.consent("language_model", False)
    entry = debrief_of(intervals(rider, name="Zanzibar"))
    assert "248 W" in memory.remembered(rider.athlete).get().text
    Recording.objects.update(source=source)
    rider.consent("language_model", True)

    model.will("Fine. Fine.")
    rewording.reword(rider.athlete, entry.seq, rider.origin)
    assert bool(model.requests) == is_sent
    today = rider.day()
    asked = [call("read_activities", first=today, last=today), call("read_log", day=today)]
    model.will([*asked, call("read_fitness")], "Nothing much.")
    say(rider, "How did it go?")
    for words in ("you did", "248 W", "effectiveness", "remembered on"):
        assert (words in model.everything_sent) == is_sent, words
