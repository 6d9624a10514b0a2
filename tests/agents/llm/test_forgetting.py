"""What has been deleted or withdrawn reaches no prompt, and leaves no copy."""

import datetime as dt

import numpy as np
import pytest

from agentlog.verify import first_fault
from agents import memory
from agents.account import retention, service_data
from agents.debrief import recording
from agents.llm import client
from agents.services.catalogue import INTEGRATIONS
from tests.agents.debrief.scenes import debrief_of, fade, intervals, note_on, say
from tests.fakes.model import call
from tests.rider import steady_nights
from training.activities import prepare, store
from training.metrics.streams import Streams
from training.readers.records import ActivityRecord
from training.scoring import Scorer


def test_a_deleted_memory_does_not_come_back_through_the_chats_history(rider, model):
    known = memory.add(rider.athlete, "note", "You fear descents.", rider.origin)
    model.will("You fear descents.", "Hello.")
    say(rider, "What do you remember?")
    memory.forget(rider.athlete, known.pk, rider.origin)
    say(rider, "And now?")
    assert "descents" not in str(model.requests[-1].json)


def test_nor_through_a_debrief_that_quoted_it(rider, model):
    model.will("Fine. Fine.")
    assert "tend to fade" in note_on(fade(rider, 4))
    memory.forget(rider.athlete, rider.athlete.memories.get().pk, rider.origin)
    model.will([call("read_log", day=rider.day())], "Nothing much.")
    say(rider, "How did it go?")
    assert "began to fade" in model.results[0]
    assert "tend to fade" not in model.results[0]


def test_withdrawing_consent_to_wellness_cuts_the_chats_history(rider, model):
    model.will("Hello.")
    say(rider, "My HRV was 41 today")
    rider.consent("biometrics", False)
    say(rider, "And now?")
    assert "HRV was 41" not in str(model.requests[-1].json)


def test_deleting_a_services_rides_takes_what_was_made_of_them(rider, model):
    model.will("Fine. Fine.")
    own = intervals(rider, offset=-1)
    watts = np.array([140] * 600 + [283] * 1200 + [140] * 600, np.float32)
    record = ActivityRecord(
        "cycling",
        start=rider.athlete.instant(rider.day(), dt.time(1)),
        moving_s=len(watts),
        streams=Streams(np.arange(len(watts), dtype=np.int32), power=watts),
    )
    scorer = Scorer(rider.athlete)
    store(prepare(rider.athlete, record, "intervals_api", "1", scorer), scorer)
    model.will("Your best 20 min was 283 W. Good ride.")
    rider.check_in()
    rider.work()
    model.will([call("read_log", search="ride")], "Your best 20 min was 283 W.")
    turn = say(rider, "How did it go?")
    assert "283 W" in turn.answer

    service_data.erase(rider.athlete, INTEGRATIONS["intervals"], rider.origin)
    turn.refresh_from_db()
    left = [entry.text() for entry in rider.log()] + [turn.answer, *turn.looked_up]
    left += [each.text for each in memory.remembered(rider.athlete)]
    assert not [text for text in left if "283 W" in text or "269 W" in text]
    assert not rider.athlete.agent_actions.exists()
    assert "248 W" in note_on(own)
    assert memory.remembered(rider.athlete).get().category == "best"
    rider.athlete.refresh_from_db()
    assert first_fault(rider.athlete.chain) is None


def erase_oura(rider):
    service_data.erase(rider.athlete, INTEGRATIONS["oura"], rider.origin)


def erase_wellness(rider):
    retention.delete_wellness(rider.athlete, rider.origin)


def wear_a_ring(rider):
    for night in [*steady_nights(rider.day()), {"date": rider.day(), "hrv": 37}]:
        rider.athlete.wellness.create(date=night.pop("date"), source="oura_api", values=night)


def quotes_the_ring(rider):
    return any("37 ms" in entry.text() for entry in rider.log("post_workout"))


@pytest.mark.parametrize("erase", [erase_oura, erase_wellness])
def test_a_debrief_leaves_out_what_was_erased_after_it_was_read(rider, monkeypatch, erase):
    def erase_then_record(athlete, activity_id, note, origin):
        assert note.context.hrv.value == 37
        erase(rider)
        real(athlete, activity_id, note, origin)

    wear_a_ring(rider)
    real = recording.record
    monkeypatch.setattr(recording, "record", erase_then_record)
    assert debrief_of(intervals(rider)).is_intact
    assert not quotes_the_ring(rider)


@pytest.mark.parametrize(
    "eraser, looking, erase",
    [(service_data, "_to_erase", erase_oura), (retention, "_quoting_wellness", erase_wellness)],
)
def test_an_erasure_takes_a_debrief_written_while_it_looked(
    rider, monkeypatch, eraser, looking, erase
):
    def look_then_record(*arguments):
        found = real(*arguments)
        if held:
            record(*held.pop())
            assert quotes_the_ring(rider)
        return found

    wear_a_ring(rider)
    held, record, real = [], recording.record, getattr(eraser, looking)
    with monkeypatch.context() as patch:
        patch.setattr(recording, "record", lambda *arguments: held.append(arguments))
        intervals(rider)
    assert held
    monkeypatch.setattr(eraser, looking, look_then_record)
    erase(rider)
    assert not quotes_the_ring(rider)


def test_an_entry_erased_while_the_model_wrote_gets_no_wording(rider, model, monkeypatch):
    def erase_then_answer(athlete, prompt):
        erase_wellness(rider)
        return client.Said(content="Take it easy.")

    monkeypatch.setattr(client, "ask", erase_then_answer)
    rider.proposal()
    rider.work()
    assert rider.log("erasure") and not rider.log("wording")
