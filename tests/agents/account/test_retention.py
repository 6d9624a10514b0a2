import datetime as dt

import pytest

from agentlog import verify
from agents.chat import conversation
from athletes.models import Measure
from athletes.thresholds import set_threshold
from tests.agents.account.scenes import curve, dump, exported, holding, ride
from tests.rider import Rider, csv

PAGES = ("/", "/log/", "/fitness/", "/scorecard/", "/chat/", "/import/", "/privacy/")


@pytest.fixture
def past(rider):
    """A day with a bit of everything, and a value that can be searched for."""
    ride(rider, -1)
    rider.proposal()
    rider.upload(csv([{"date": rider.day(), "hrv": 37.4321, "resting_hr": 937.4321}]))
    conversation.ask(rider.athlete, "I have chest pain, HRV 37.4321", rider.origin)
    rider.work()
    tables = dump(decrypted=True)
    assert holding("37.4321", tables) >= {
        *("training_wellnessday", "training_importstep", "training_importedfile", "agents_turn")
    }
    assert "agentlog_entrycontent" in holding("36 ms", tables)


def is_forgotten():
    tables = dump(decrypted=True)
    return not holding("37.4321", tables) and not holding("36 ms", tables)


def pages_open(rider, browser):
    browser.force_login(rider.athlete)
    pages = [*PAGES, *(f"/activities/{each.pk}/" for each in rider.athlete.activities.all())]
    pages += [f"/log/{entry.id}/" for entry in rider.log() if not entry.is_intact]
    pages += [f"/workouts/{each.pk}/" for each in rider.athlete.workouts.all()]
    return all(browser.get(page).status_code == 200 for page in pages)


@pytest.mark.both_databases
def test_old_health_data_goes_while_the_curve_and_the_chain_stay(rider, past, client, clock):
    rider.wait(days=100)
    assert not rider.log("erasure")
    ride(rider, -1)
    rider.upload(csv([{"date": rider.day(-90), "hrv": 50}, {"date": rider.day(-91), "hrv": 51}]))
    before = curve(rider)

    client.force_login(rider.athlete)
    client.post("/privacy/", {"retention_days": 90})
    rider.tick()
    assert is_forgotten()
    assert rider.athlete.wellness.get().date == rider.day(-90)
    old, new = rider.athlete.activities.order_by("date")
    assert not old.recordings.get().samples() and new.recordings.get().samples()
    assert curve(rider) == before
    assert verify.first_fault(rider.athlete.chain) is None
    assert all(entry.is_intact for entry in rider.log("consent"))
    assert pages_open(rider, client)

    newcomer = Rider("bea", clock)
    newcomer.upload(exported(rider))
    assert curve(newcomer) == before

    for each in (rider, newcomer):
        set_threshold(each.athlete, Measure.FTP, 100, rider.day(-200), each.origin)
        each.work()
        assert each.athlete.activities.earliest("date").load == old.load

    rider.wait(days=1)
    assert not rider.athlete.wellness.exists()


def test_an_illness_that_has_not_ended_is_not_forgotten(rider):
    rider.check_in(sick=True)
    rider.set(retention_days=90)
    rider.wait(days=100)
    assert rider.log("erasure") and rider.athlete.wellness.get().values["sick"]


def test_too_short_a_time_is_refused(rider, owner):
    assert "90" in str(owner.post("/privacy/", {"retention_days": 89}).context["form"].errors)
    rider.athlete.refresh_from_db()
    assert rider.athlete.retention_days is None


def test_wellness_can_be_deleted_once_consent_is_withdrawn(rider, past, owner):
    before = curve(rider)
    assert "Withdraw your" in owner.post("/privacy/delete-wellness/", follow=True).text
    rider.consent("biometrics", False)
    assert "Delete it for good" in owner.get("/privacy/").text
    owner.post("/privacy/delete-wellness/")
    rider.clock.shift(dt.timedelta(minutes=1))
    rider.work()
    assert is_forgotten()
    assert curve(rider) == before and rider.athlete.activities.get().recordings.get().samples()
    assert verify.first_fault(rider.athlete.chain) is None
    assert pages_open(rider, owner)
