import datetime as dt
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from agents.llm import rewording
from agents.operations import agent_actions
from agents.operations.settings import SetThreshold
from agents.planning import seasons
from agents.readiness.inputs.lately import Lately
from athletes import connections
from athletes.models import SwitchChange
from athletes.transactions import atomic_for
from tests.agents.planning.scenes import with_season
from tests.agents.services.google import days as calendar
from tests.agents.services.intervals import days
from tests.fakes.model import call
from tests.fakes.tavily import Tavily
from tests.rider import now_is
from tests.web.operator.trouble import chat, switch
from tests.web.pages.plans import from_library
from training import plan
from training.models import Season

MARKS = {"off": "suppressed", "shadow": "shadow"}
held_back = pytest.mark.parametrize("state", MARKS)


def gated(rider, name):
    return [entry for entry in rider.log() if entry.outcome.get("gate") == f"{name}_switch"]


def check_the_one_entry(rider, name, state):
    (entry,) = gated(rider, name)
    assert entry.content.mark == MARKS[state]
    assert ("Would have" in entry.text()) == (state == "shadow")


@pytest.mark.parametrize("mode", ["auto", "preview", "supervised"])
def test_advice_only_binds_every_mode_until_it_is_lifted(rider, owner, mode):
    rider.athlete.mode = mode
    rider.athlete.save()
    rider.consent("automatic_changes", True)
    workout = rider.plan("vo2max", 75)
    rider.check_in(sick=True, fever=True)
    switch("recommend_only", "on")
    rider.run()
    rider.run()
    (entry,) = gated(rider, "recommend_only")
    assert entry.content.mark == "shadow"
    assert "You asked" not in entry.text()
    assert (now_is(workout), rider.athlete.changes.count()) == (("vo2max", 75), 0)
    today = owner.get("/").text
    assert "advice only for now" in today
    assert "take-advice" in today

    switch("recommend_only", "off")
    rider.run()
    assert rider.athlete.changes.count() == 1
    assert "advice only for now" not in owner.get("/").text


def test_advice_only_stops_the_coachs_own_proposals(rider):
    switch("recommend_only", "on")
    with atomic_for(rider.athlete, rider.origin) as tx:
        agent_actions.propose(
            tx, SetThreshold(source="estimated", value=270, since=tx.today), [], until=tx.today
        )
    assert (len(gated(rider, "recommend_only")), rider.athlete.agent_actions.count()) == (1, 0)


def test_advice_only_makes_chat_ask_first(rider, model):
    switch("recommend_only", "on")
    model.will([call("change_settings", morning_time="07:15")], "It is waiting for you.")
    chat(rider)
    assert rider.athlete.agent_actions.get().state == "pending"
    assert "only advises" in model.everything_sent


def test_advice_only_does_not_extend_a_plan(rider):
    with_season(rider)
    Season.objects.update(last_day=rider.day(2))
    switch("recommend_only", "on")
    seasons.keep_up(Lately(rider.athlete, rider.day()), rider.origin)
    assert plan.season_of(rider.athlete).last_day == rider.day(2)
    assert "not extended" in gated(rider, "recommend_only")[0].summary


@held_back
def test_rescheduling_tells_of_the_conflict_and_moves_nothing(rider, google, state):
    rider.use_mode("auto")
    workout = calendar.planned(rider)
    switch("rescheduling", state)
    google.add("Meeting", calendar.at(rider, "17:30"), 60)
    calendar.poll(rider)
    assert calendar.slot_of(workout) == "03 18:00"
    check_the_one_entry(rider, "rescheduling", state)

    switch("rescheduling", "on")
    calendar.poll(rider)
    assert calendar.slot_of(workout) == "03 18:45"


@held_back
def test_the_calendar_is_left_alone_and_catches_up_afterwards(rider, google, state):
    switch("calendar_writes", state)
    workout = calendar.planned(rider)
    calendar.poll(rider)
    assert google.seen("GET") and not google.seen("(POST|PATCH|DELETE) .*events")
    check_the_one_entry(rider, "calendar_writes", state)
    assert "calendar_writes_consent" not in rider.gates()

    switch("calendar_writes", "on")
    calendar.poll(rider)
    assert google.shows(calendar.event_of(workout))[1] == "2026-03-03 18:00"

    switch("calendar_writes", state)
    connections.disconnect(rider.athlete, "google", rider.origin, delete_data=False)
    rider.work()
    assert not google.seen("DELETE")
    assert "has paused writing to calendars" in rider.log("connection")[-1].text()


@held_back
def test_no_workout_is_sent(rider, icu, state):
    switch("sending_workouts", state)
    days.planned(rider)
    days.exchange(rider)
    assert not days.writes(icu)
    check_the_one_entry(rider, "sending_workouts", state)


@held_back
def test_no_routine_is_searched_for(rider, outside, state):
    tavily = outside.add(Tavily()).allowed_by(rider)
    switch("routine_search", state)
    from_library(rider, "mobility_hips", 30, 1)
    days.exchange(rider)
    assert not tavily.requests
    check_the_one_entry(rider, "routine_search", state)


@held_back
def test_chat_is_closed(rider, model, owner, state):
    switch("language_model", state)
    chat(rider)
    assert (model.requests, len(gated(rider, "language_model"))) == ([], 1)
    assert "has paused the language model" in owner.get("/chat/").text


@pytest.mark.parametrize("state", ["off", "shadow", "on"])
def test_wording_is_asked_for_in_shadow_but_shown_only_when_on(rider, model, owner, state):
    words = "Today calls for something easier."
    model.will(words)
    switch("language_model", state)
    rider.plan("vo2max", 75)
    rider.check_in(fatigue=5)
    rider.run()
    entry = rider.athlete.changes.get().entry
    rewording.reword(rider.athlete, entry.seq, rider.origin)
    assert len(model.requests) == (state != "off")
    assert (words in owner.get(f"/log/{entry.pk}/").text) == (state == "on")
    assert len(gated(rider, "language_model")) == (state != "on")


def command(*arguments):
    call_command("switch", *arguments, "--json", stdout=(out := StringIO()))
    return json.loads(out.getvalue())


def test_the_page_and_the_command_record_who_and_when(operator, clock):
    for _ in range(2):
        operator.post("/operator/switches/", {"name": "rescheduling", "state": "shadow"})
    clock.shift(dt.timedelta(hours=1))
    assert command("recommend_only", "on", "--by", "olive") == [
        {
            "name": "recommend_only",
            "state": "on",
            "changed_at": "2026-03-03T08:00:00+00:00",
            "changed_by": "olive",
        }
    ]
    assert [row["state"] for row in command()] == ["on", "shadow", "on", "on", "on", "on"]
    assert SwitchChange.objects.count() == 2
    page = operator.get("/operator/switches/").text
    assert "olive, at 07:00 on 3 March 2026" in page
    assert "olive, from the command line, at 08:00" in page


def test_a_bad_switch_or_state_is_refused(operator):
    page = operator.post("/operator/switches/", {"name": "<b>", "state": "on"}, follow=True)
    assert "no switch called &#x27;&lt;b&gt;" in page.text
    with pytest.raises(CommandError, match="can be off or on"):
        command("recommend_only", "shadow")
    with pytest.raises(CommandError, match="no operator called 'ada'"):
        command("recommend_only", "on", "--by", "ada")
    assert not SwitchChange.objects.exists()
