import datetime as dt

import pytest
from pytest import approx

from agentlog.reading import OWNER, Audience, read
from agents.ability import estimates
from agents.ability.estimates_entries import replay
from agents.debrief.derived import Derived
from agents.models import AgentAction
from agents.operations import agent_actions
from athletes import accounts
from athletes.models import Measure
from athletes.thresholds import History
from athletes.transactions import atomic_for
from tests.agents.debrief.scenes import ride
from tests.web.pages.plans import from_library
from training import bests, history, manual
from training.readers.records import ActivityRecord

WELCOME = {"main_sport": "running", "experience": "regular", "weekly_hours": 5, "timezone": "UTC"}


def all_out(rider, seconds, offset, critical=280, **more):
    watts = [150] * 900 + [critical + 20_000 / seconds] * seconds + [150] * 900
    return ride(rider, watts, offset, **more)


def three_efforts(rider, first=-20, **more):
    return [all_out(rider, s, first + 2 * n, **more) for n, s in enumerate((180, 420, 720))]


def waiting(rider):
    return list(rider.athlete.agent_actions.filter(state="pending").order_by("pk"))


def answer(rider, action, reply):
    agent_actions.answer(rider.athlete, action.pk, reply, rider.origin)
    rider.work()


def propose(rider, measure, value):
    with atomic_for(rider.athlete, rider.origin) as tx:
        return estimates.propose(tx, measure, value, ["Workouts failed."], sport="cycling")


@pytest.mark.both_databases
def test_an_old_history_gives_a_first_ftp_with_its_efforts_and_a_receipt(rider, command):
    rider.athlete.thresholds.all().delete()
    three_efforts(rider, -100)
    (action,) = waiting(rider)
    entry = read(action.entry, OWNER)
    assert action.description == "Set your FTP to 279 W, starting Tue 3 March."
    assert entry.content.reasoning[0].text == "You held 391 W for 3 min on Sun 23 November."
    assert round(entry.content.receipt["estimates"]["ftp"]) == 279
    replayed = command("replay", "ada", "--json").json
    assert replayed["same"] == replayed["replayed"] > 0
    assert replay(entry.content.receipt | {"estimates": {"ftp": 300}}) == "differs"

    answer(rider, action, "approve")
    row = rider.athlete.thresholds.get()
    assert (row.value, row.source) == (279, "estimated") and row.low < 279 < row.high
    assert not waiting(rider)


def test_striking_out_or_deleting_an_effort_withdraws_the_proposal(rider):
    short, _, long = three_efforts(rider)
    assert len(waiting(rider)) == 1
    bests.strike(rider.athlete, short.pk, 180, rider.origin)
    rider.work()
    assert not waiting(rider)

    bests.put_back(rider.athlete, short.pk, 1, rider.origin)
    rider.work()
    (action,) = waiting(rider)
    assert action in Derived.of(rider.athlete, [(long.pk, long.date.isoformat())]).proposals
    manual.delete_activity(rider.athlete, long.pk, rider.origin)
    rider.work()
    assert not waiting(rider)


def test_efforts_that_were_no_test_lower_nothing(rider):
    three_efforts(rider, critical=225)
    found = estimates.estimates_of(rider.athlete, rider.day())["cycling"]
    assert found["critical_power"].value == approx(225, abs=1)
    assert not waiting(rider)


def test_a_short_test_is_not_read_as_twenty_minutes(rider):
    from_library(rider, "ride_test_5", 35)
    all_out(rider, 300, 0, critical=250)
    assert not waiting(rider) and not rider.athlete.memories.filter(topic="ftp_estimate")
    rider.go_to("08:00", 3)
    from_library(rider, "ride_test_12", 42)
    all_out(rider, 720, 0, critical=220)
    assert [each.arguments["value"] for each in waiting(rider)] == [223]


def test_one_proposal_waits_at_a_time_and_a_rejected_figure_rests_four_weeks(rider):
    assert propose(rider, Measure.FTP, 240) and propose(rider, Measure.FTP, 230)
    (action,) = waiting(rider)
    answer(rider, action, "reject")
    assert not propose(rider, Measure.FTP, 232) and not propose(rider, Measure.FTP, 900)
    rider.go_to("08:00", 36)
    assert propose(rider, Measure.FTP, 232)


def test_a_heart_rate_is_kept_from_those_who_may_not_see_health_data(rider):
    propose(rider, Measure.LTHR, 171)
    answer(rider, waiting(rider)[0], "approve")
    assert History(rider.athlete).on(rider.day(1), "cycling")["lthr"] == 171
    assert "171 bpm" in rider.log("coach_action")[0].text()
    assert not any("171" in read(each, Audience()).text() for each in rider._entries())


def test_an_action_stored_by_an_earlier_version_still_works(rider):
    propose(rider, Measure.FTP, 266)
    AgentAction.objects.update(arguments={"watts": 266, "since": rider.day(1).isoformat()})
    answer(rider, waiting(rider)[0], "approve")
    assert rider.athlete.thresholds.get(value=266).source == "debrief"


def test_a_long_break_proposes_less_once_on_return(rider):
    rider.rode([50] * 10)
    rider.athlete.time_off.create(first=rider.day(), last=rider.day(27))
    rider.go_to("08:00", 28)
    estimates.follow(rider.athlete, rider.origin)
    assert not waiting(rider)
    ride(rider, [140] * 1800)
    (action,) = waiting(rider)
    assert action.arguments["value"] == 235
    rider.go_to("08:00", 3)
    answer(rider, action, "reject")
    ride(rider, [140] * 1800)
    assert rider.athlete.agent_actions.count() == 1


def test_a_swim_is_scored_by_the_cube_of_its_speed(rider, owner):
    form = {"measure": "swim_pace", "value": "1:40 /100 m", "since": rider.day()}
    assert "1:40 /100 m" in owner.post("/settings/thresholds/", form, follow=True).text
    record = ActivityRecord("swimming", date=rider.day(), moving_s=3600, distance_m=2880)
    swim = manual.add_activity(rider.athlete, record, rider.origin)
    assert (swim.load, swim.load_source) == (approx(51.2), "pace")


@pytest.fixture
def runner(db, clock, client):
    athlete = accounts.create_account("bea", email="bea@example.org", password="a long password")
    client.force_login(athlete)
    return athlete


def test_a_race_at_the_welcome_gives_a_first_pace_and_costs_no_fitness(runner, client):
    race = {"race_distance": 10, "race_time": "50:00", "race_date": "2026-02-08"}
    client.post("/welcome/", WELCOME | race)
    runner.refresh_from_db()
    row, run = runner.thresholds.get(), runner.activities.get()
    assert (row.measure, row.value, row.source) == ("pace", 303, "race")
    assert (run.is_race, run.date, run.distance_m) == (True, dt.date(2026, 2, 8), 10_000)
    assert history.state_on(runner, dt.date(2026, 3, 3))[0] is None


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"race_date": ""}, "needs its distance, time and date"),
        ({"race_date": "2026-04-01"}, "in the last year"),
        ({"race_distance": 42, "race_time": "0:50:00"}, "Check its distance and time"),
    ],
)
def test_a_race_that_cannot_be_right_stores_nothing(runner, client, change, error):
    race = {"race_distance": 10, "race_time": "50:00", "race_date": "2026-02-08"}
    assert error in client.post("/welcome/", WELCOME | race | change).text
    runner.refresh_from_db()
    assert not (runner.onboarded_at or runner.activities.exists())


def test_show_gives_the_estimates_and_changes_nothing(rider, command):
    three_efforts(rider)
    entries = len(rider.log())
    shown = command("show", rider.athlete.username, "ability", "--json").json
    assert shown["critical_power"]["value"] == approx(280, abs=1)
    assert shown["w_prime"]["low"] < 20_000 < shown["w_prime"]["high"]
    assert (shown["threshold_pace"], shown["swim_pace"], shown["pace_curve"]) == (None, None, [])
    assert shown["power_curve"][0] == {"seconds": 5, "value": 391.1, "date": "2026-02-11"}
    assert len(rider.log()) == entries
    assert "critical_power" in command("show", rider.athlete.username, "ability").out
