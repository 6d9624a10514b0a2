import pytest

from agents.readiness.inputs.snapshots import gather
from agents.services import nights
from tests.agents.services.wearables import (
    USUAL,
    call_of,
    connected,
    connection_of,
    fact,
    stored,
    sync,
    wear,
)
from tests.fakes.oura import FakeOura
from tests.fakes.server import Response


@pytest.fixture
def oura(outside, rider):
    return connected(rider, outside, FakeOura())


def test_measurements_come_from_the_longest_long_sleep_and_nothing_else_is_kept(rider, oura):
    oura.night(rider.day(), temperature=-0.2)
    oura.sleep(rider.day(), 3.5, hrv=30, resting_hr=70)
    for kind in ("sleep", "late_nap", "rest", "deleted", None):
        oura.sleep(rider.day(), 9, hrv=20, resting_hr=80, kind=kind)
    sync(rider, oura)
    assert stored(rider) == {**USUAL, "temperature": -0.2, "nap_minutes": 540}


def test_what_was_not_measured_is_absent(rider, oura):
    oura.night(rider.day(), hrv=None, resting_hr=0, temperature=None)
    sync(rider, oura)
    assert stored(rider) == {"readiness": 80, "sleep_hours": 7.5}


@pytest.mark.parametrize("left_out", [(), ("start_date",), ("end_date",)], ids=str)
def test_either_bound_may_be_left_out(rider, oura, left_out):
    oura.exclusive = left_out
    for offset in (-91, -90, 1, 2):
        oura.night(rider.day(offset))
    sync(rider, oura)
    assert {day.date for day in rider.athlete.wellness.all()} == {rider.day(-90), rider.day(1)}


def test_a_deleted_night_is_taken_back(rider, oura):
    wear(rider, oura)
    sync(rider, oura)
    oura.records["sleep"][-1]["type"] = "deleted"
    oura.night(rider.day(-2), readiness=None, sleep_hours=None)
    sync(rider, oura)
    assert (set(stored(rider, -1)), stored(rider, -2)) == ({"readiness", "temperature"}, None)
    assert rider.athlete.wellness.count() == 13


def test_each_value_keeps_the_time_at_which_it_arrived(rider, oura):
    oura.night(rider.day(), sleep_hours=None)
    sync(rider, oura)
    rider.go_to("08:40")
    oura.night(rider.day())
    sync(rider, oura)
    rider.run()
    assert fact(rider, "Wearable score").note.endswith("08:00 on 3 March, request id oura-1.")
    assert fact(rider, "HRV").note.endswith("08:40 on 3 March, request id oura-6.")


def test_the_ring_outranks_a_relay_and_shares_no_baseline_with_it(rider, oura):
    def hrv():
        series = gather(rider.athlete, rider.day()).snapshot.wellness["hrv"]
        return series.source, series.today, sum(map(bool, series.values[:-1]))

    wear(rider, oura)
    sync(rider, oura)
    relay = rider.athlete.connections.create(service="intervals", connected_at=rider.origin.now)
    nights.store(relay, [nights.Night(rider.day(), {"hrv": 41})], rider.origin)
    assert hrv() == ("intervals_api", 41, 0)
    oura.night(rider.day())
    sync(rider, oura)
    assert hrv() == ("oura_api", 60, 14)


def test_rest_mode_keeps_the_day_easy_until_it_is_switched_off(rider, oura):
    rider.plan("vo2max", 75)
    oura.rest_mode(rider.day(-120))
    rider.go_to("11:00")
    rider.work()
    summary = call_of(rider).entry.summary
    assert summary == "MODIFY. You have switched on rest mode in Oura. Keep today easy."
    assert (fact(rider, "Rest mode").sources, stored(rider, 1)) == (("oura_api",), None)

    oura.rest_mode(rider.day(-120), end=rider.day())
    sync(rider, oura)
    rider.work()
    decision = call_of(rider).decision
    assert (decision.verdict, stored(rider, -1)) == ("GO", {"rest_mode": True})
    assert "rest_mode" not in [seen.key for seen in decision.signals]


def test_a_lapsed_membership_is_named_and_mends_itself(rider, oura):
    oura.night(rider.day())
    oura.is_member = False
    sync(rider, oura)
    assert "membership has lapsed" in connection_of(rider, oura).problem
    oura.is_member = True
    rider.wait(minutes=30)
    assert (stored(rider)["hrv"], connection_of(rider, oura).problem) == (60, "")


def test_an_unticked_scope_asks_to_reconnect(rider, oura):
    oura.unticked = {"daily"}
    oura.connect(rider)
    sync(rider, oura)
    connection = connection_of(rider, oura)
    assert (connection.state, oura.refreshes) == ("rejected", 0)
    assert "not given permission" in connection.problem


@pytest.mark.parametrize("status", [401, 403])
@pytest.mark.parametrize("refused", ["sleep", "rest_mode_period"])
def test_one_refused_list_costs_only_its_own_values(rider, oura, refused, status):
    oura.night(rider.day())
    oura.fail(Response({"detail": "No"}, status), on=refused, times=1000)
    sync(rider, oura)
    connection = connection_of(rider, oura)
    assert (connection.state, stored(rider)["readiness"]) == ("connected", 80)
    assert ("not your sleep" in connection.problem) == (refused == "sleep")
    assert rider.gates() == ["not_shared"] * (refused == "rest_mode_period")
    assert oura.refreshes == (status == 401)


def test_an_older_app_is_refreshed_at_the_older_address(rider, oura):
    oura.is_new_app = False
    oura.expire()
    sync(rider, oura)
    assert [request.host for request in oura.seen("POST")] == [
        "moi.ouraring.com",
        "api.ouraring.com",
    ]
    assert connection_of(rider, oura).synced_at
