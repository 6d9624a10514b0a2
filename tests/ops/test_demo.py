import datetime as dt
import socket

import pytest

from agentlog.kinds import Kind
from agentlog.verify import first_fault
from agents.ability import choosing, predictions, predictions_log
from agents.ability.estimates_document import ability_of
from agents.llm import gates, rewording
from agents.services.tavily.service import Tavily
from athletes.models import Connection, Job
from ops.demo import simulation, story
from tests.rider import NOW, Rider

# From 00:05 to 23:50, with 06:25, when the night is in but the call is not yet due.
OTHER_WEEKDAYS = [
    pytest.param(dt.timedelta(days, minutes=minutes), marks=pytest.mark.full)
    for days, minutes in enumerate((-415, -35, 120, 480, 810, 1010), start=1)
]


@pytest.mark.parametrize("later", [dt.timedelta(hours=-4), *OTHER_WEEKDAYS], ids=str)
def test_the_demo(db, clock, client, settings, later, monkeypatch):
    """One test, because each build takes many seconds."""
    settings.DEMO, dialled, progress = True, [], []
    monkeypatch.setattr(story, "zone_name", lambda: "UTC")
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: dialled.append(address))
    clock.move_to(NOW + later)
    demo = Rider.__new__(Rider)
    demo.athlete = story.live_through(NOW + later, progress.append)
    client.force_login(demo.athlete)

    assert not dialled
    assert progress == sorted(progress) and progress[-1] > 0.9
    has_an_overreach_an_illness_and_a_pending_proposal(demo)
    shows_all_of_ability(demo)
    shows_every_kind_of_entry(demo, client)
    says_what_was_simulated(demo, client)
    leaves_nothing_to_reach_a_service()
    assert max(entry.at for entry in demo.log()) <= NOW + later
    demo.athlete.chain.refresh_from_db()
    assert first_fault(demo.athlete.chain) is None


def has_an_overreach_an_illness_and_a_pending_proposal(demo):
    summaries = " ".join(entry.summary for entry in demo.log())
    assert "day below −20. Tomorrow needs to be easy." in summaries
    assert "REST. You are ill" in summaries
    # Today too, but not the day of the outage.
    assert len(demo.log("readiness")) == story.DAYS
    assert demo.athlete.changes.get(state="pending").day == demo.day()
    assert "The week ahead" in demo.log("weekly_review")[-1].text()
    assert demo.athlete.turns.get().state == "answered"


def shows_all_of_ability(demo):
    athlete, today = demo.athlete, demo.day()
    ability = ability_of(athlete, today)
    assert len(ability["power_curve"]) > 10 and len(ability["pace_curve"]) > 10
    for name, true in (
        ("ftp", simulation.FTP),
        ("critical_power", simulation.CRITICAL_POWER),
    ):
        assert ability[name]["low"] < true < ability[name]["high"], name
    assert all(
        ability[name]["low"] < ability[name]["high"] for name in ("w_prime", "threshold_pace")
    )
    ftps, paces = (athlete.thresholds.filter(measure=m).order_by("since") for m in ("ftp", "pace"))
    assert ftps.last().source == paces.last().source == "estimated"
    assert ftps.last().value > ftps.first().value and paces.last().value < paces.first().value

    assert athlete.session_ratings.exists() and ability["levels"]["cycling"]
    assert athlete.changes.filter(entry__key__startswith=choosing.KEY, state="approved").exists()
    assert any("outlook" in entry.outcome for entry in demo.log("prediction"))
    assert predictions.race_times(athlete, today).basis.evidence.source == "race"
    (race,) = predictions_log.race_scores(athlete, demo.day(-story.DAYS), today).races
    assert race.seconds == simulation.RUNS[simulation.RACE_DAY][1]


def shows_every_kind_of_entry(demo, client):
    recent = [entry for entry in demo.log() if entry.at.date() > demo.day(-21) and entry.actor]
    assert set(Kind.values) - {entry.kind for entry in recent} == set()
    assert any(not entry.content.mark for entry in demo.log("workout_adaptation"))
    assert {"suppressed", "shadow"} <= {entry.content.mark for entry in recent}
    for kind, entry in {entry.kind: entry for entry in recent}.items():
        assert f"/log/{entry.id}/" in client.get("/log/", {"kind": kind}).text, kind
        assert client.get(f"/log/{entry.id}/").status_code == 200


def says_what_was_simulated(demo, client):
    proposal = demo.athlete.changes.get(state="pending").entry
    assert not rewording.of(demo.athlete, proposal.seq).content.mark
    assert "a script stood in for the model" in client.get(f"/log/{proposal.pk}/").text
    assert "a script stood in for the model" in client.get("/chat/").text
    assert "Connected a simulated" in demo.log("connection")[0].summary
    assert "(simulated)" in demo.log("routine")[0].summary


def leaves_nothing_to_reach_a_service():
    assert not (Connection.objects.exists() or gates.MODEL.is_set_up or Tavily().is_set_up)
    # Both are email. At night, the proposal's waits for the quiet hours to end.
    assert not Job.objects.exclude(state="done").exclude(cause="held").exclude(kind="digest")
