"""intervals.icu failing in each of its ways."""

import pytest

from agents.jobs import worker
from agents.readiness.current import current_call
from agents.services import recent
from agents.services.intervals.client import identify
from athletes.clients.errors import Rejected
from athletes.models import Lane
from tests import fit_writer
from tests.agents.services.intervals.days import (
    at,
    choose,
    connection_of,
    exchange,
    planned,
    poll,
    told,
)
from tests.fakes.server import BLOCKED, HANG, MALFORMED, Response
from training import plan

PASSING = {
    "429": Response({"status": 429}, 429),
    "503": Response(status=503),
    "hang": HANG,
    "html": MALFORMED,
    "no body": Response(b""),
    "wrong shape": Response({"status": 200}),
}
CALLS = ("/wellness", "/sport-settings", "/activities", "/file", "GET .*/events", "POST")
CASES = [(fault, "/activities") for fault in PASSING] + [("503", call) for call in CALLS]
CASES += [("hang", "POST"), ("no body", "POST"), ("html", "/wellness")]


def test_a_key_is_checked_by_asking_whose_it_is(icu):
    assert identify(icu.key) == "i4711"
    for key in ("wrong", "", "new\nline", "clé"):
        with pytest.raises(Rejected):
            identify(key)


@pytest.mark.parametrize("status", [401, 403])
def test_a_rejected_key_stops_the_polls_until_the_athlete_reconnects(rider, icu, status):
    icu.fail(Response({"status": status}, status))
    exchange(rider)
    planned(rider)
    poll(rider)
    assert (connection_of(rider).state, len(icu.requests)) == ("rejected", 1)
    assert len(told(rider, "did not accept the API key")) == 1

    icu.connect(rider)
    exchange(rider)
    assert len(icu.events) == 1


@pytest.mark.parametrize(("fault", "call"), dict.fromkeys(CASES))
def test_a_passing_fault_is_tried_again_and_loses_nothing(rider, icu, impatient, fault, call):
    choose(rider, read_thresholds=True)
    icu.add_activity(at(rider), fit_writer.ride(at(rider), seconds=120))
    icu.wellness = [{"id": str(rider.day()), "hrv": 60}]
    icu.fail(PASSING[fault], on=call)
    planned(rider)
    icu.connect(rider)
    exchange(rider)
    assert rider.athlete.jobs.filter(error="Unavailable").count() == 1

    exchange(rider, after_minutes=1)
    assert rider.athlete.activities.get().recordings.get().streams
    assert (rider.athlete.wellness.count(), len(icu.events)) == (1, 1)
    assert connection_of(rider).problem == ""


def test_one_odd_row_costs_only_itself_and_is_logged_once(rider, icu):
    odd_event = icu.add_event(rider.day(2), "Tempo")
    choose(rider, read_plan=True, read_thresholds=True)
    odd_event["name"] = ["Tempo"]
    icu.add_event(rider.day(3), "Hills", workout_doc={"steps": [{"reps": "many"}]})
    icu.wellness = [
        {"id": f"{rider.day(-1)}?"},
        {"id": str(rider.day()), "hrv": 60, "fatigue": "NaN"},
    ]
    icu.sport_settings = [{"types": 3}, {"types": ["Ride"], "ftp": 270}]
    icu.add_activity(at(rider, 0, "05:00"), start_date="soon")
    icu.add_activity(at(rider))
    poll(rider)
    poll(rider)
    assert connection_of(rider).problem == ""
    assert rider.athlete.wellness.get().values == {"hrv": 60}
    assert rider.athlete.activities.count() == len(told(rider, "FTP read from")) == 1
    assert [each.name for each in plan.workouts(rider.athlete)] == ["Tempo", "Hills"]
    assert rider.gates() == ["unreadable"] * 4


def test_the_recheck_after_an_outage_does_not_say_that_it_goes_on(rider, icu):
    icu.fail(Response(status=503))
    rider.work()
    rider.clock.shift(60)
    icu.wellness = [{"id": str(rider.day()), "hrv": 60}]
    with pytest.MonkeyPatch.context() as patch:
        # The other lane takes up the re-check while the poll is still going on.
        patch.setattr(recent, "fetch", lambda *_: worker.work(rider.athlete.pk, Lane.DECIDING))
        worker.work(rider.athlete.pk, Lane.SLOW)
    snapshot = current_call(rider.athlete, rider.day()).receipt.snapshot
    assert (snapshot.wellness["hrv"].today, snapshot.outages) == (60, ())


def test_another_account_gets_the_workouts_and_cancels_none(rider, icu):
    planned(rider, 1)
    icu.add_event(rider.day(2), "Tempo")
    choose(rider, read_plan=True)
    icu.athlete_id, icu.events = "i4712", {}
    icu.connect(rider)
    poll(rider)
    assert len(plan.workouts(rider.athlete)) == len(icu.events) == 2


def test_retry_after_holds_back_every_job(rider, icu):
    icu.fail(Response(status=429, headers={"Retry-After": 1200}))
    rider.work()
    planned(rider)
    rider.wait(minutes=19)
    assert len(icu.requests) == 1
    rider.wait(minutes=3)
    assert len(icu.events) == 1


def test_an_empty_account_is_synced_without_fuss(rider, new_icu):
    choose(rider, read_plan=True, read_thresholds=True)
    logged = len(told(rider))
    poll(rider)
    assert connection_of(rider).synced_at == rider.origin.now
    assert len(told(rider)) == logged


def test_an_outage_does_not_stop_the_morning_call(rider, icu):
    rider.work()
    icu.fail(Response(status=500), times=99)
    rider.go_to("06:30", 1)
    rider.tick()
    rider.wait(minutes=1)
    assert "HTTP 500" in connection_of(rider).problem
    assert current_call(rider.athlete, rider.day())


@pytest.mark.parametrize("way_out", ["changed", "cancelled", "switched off"])
def test_a_refused_workout_shows_under_connections_while_it_is_missing(rider, icu, owner, way_out):
    icu.fail(Response({"status": 422}, 422), on="POST")
    workout = planned(rider)
    exchange(rider)
    poll(rider)
    shown = owner.get("/connections/").text
    assert ">Out of sync<" in shown and "HTTP 422" in shown and not icu.events

    if way_out == "switched off":
        choose(rider, send_workouts=False)
    else:
        change = {"minutes": 70} if way_out == "changed" else {"cancelled": True}
        rider.athlete.workouts.filter(pk=workout.pk).update(**change)
    poll(rider)
    assert ">Connected<" in owner.get("/connections/").text


def test_a_file_that_a_proxy_blocks_is_fetched_later(rider, icu):
    icu.add_activity(at(rider), fit_writer.ride(at(rider), seconds=120))
    icu.fail(BLOCKED["page"], on="/file")
    exchange(rider)
    exchange(rider, after_minutes=1)
    assert (len(icu.seen("/file")), rider.athlete.activities.count()) == (2, 1)
