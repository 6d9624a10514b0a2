"""A threshold's sport, source and range, from the page to loads, targets and exports."""

import io
import json
import re
import zipfile
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from agentlog.writing import locked
from agents.imports import lifecycle
from agents.operations import agent_actions
from agents.operations.settings import SetThreshold
from agents.planning import workouts
from athletes.models import Measure
from athletes.thresholds import History, set_threshold
from athletes.transactions import Refused, atomic_for
from tests.agents.account.scenes import exported
from tests.rider import Rider
from tests.web.pages.charts import record, words
from training.prescribing import gentlest
from training.scoring import Scorer

PAGE = "/settings/thresholds/"


def save(rider, measure, value, offset=0, **more):
    set_threshold(rider.athlete, Measure(measure), value, rider.day(offset), rider.origin, **more)


def stored(rider, *names):
    return list(rider.athlete.thresholds.order_by("pk").values_list(*names))


def approve_ftp(rider, watts, offset):
    with atomic_for(rider.athlete, rider.origin) as tx:
        wanted = SetThreshold(watts=watts, since=rider.day(offset))
        agent_actions.propose(tx, wanted, [], until=rider.day(7))
    action = rider.athlete.agent_actions.latest("pk")
    agent_actions.answer(rider.athlete, action.pk, "approve", rider.origin)
    return action


def account_file(rider):
    with zipfile.ZipFile(io.BytesIO(exported(rider))) as archive:
        (name,) = [name for name in archive.namelist() if name.startswith("data/account")]
        return json.loads(archive.read(name))


def test_a_running_heart_rate_rescores_runs_and_leaves_rides(rider, owner):
    run, ride = record(rider, 1, "running", heart_rate=150), record(rider, 2, heart_rate=150)
    before = ride.load
    assert run.load == before
    for _ in range(2):
        owner.post(PAGE, {"measure": "lthr", "sport": "running", "value": 150, "since": run.date})
    rider.work()

    loads = dict(rider.athlete.activities.values_list("sport", "load"))
    assert loads == {"running": pytest.approx(100, abs=0.1), "cycling": before}
    assert "142–157" in words(owner.get(f"/activities/{run.pk}/"))
    assert "156–173" in words(owner.get(f"/activities/{ride.pk}/"))
    page = words(owner.get(PAGE))
    assert page.count("150 bpm Running · From 2 March 2026 · Typed in") == 1
    assert "165 bpm All sports · From 3 March 2026" in page
    assert "Threshold heart rate for running set: 150" in rider.log("settings")[-1].text()


def test_a_sport_s_own_value_wins_from_its_day_even_over_a_later_general_one(rider):
    save(rider, "lthr", 172, 5, sport="running")
    save(rider, "lthr", 160, 10)
    save(rider, "max_hr", 195, 10, sport="running")
    scorer = Scorer(rider.athlete)
    runs = [scorer.thresholds(rider.day(n), "running") for n in (-9, 4, 5, 10)]
    assert [(each.lthr, each.max_hr) for each in runs] == [(165, 195)] * 2 + [(172, 195)] * 2
    assert runs[0].ftp is None
    assert History(rider.athlete).on(rider.day(10), "padel") == {"lthr": 160}


def test_only_a_threshold_or_maximum_heart_rate_takes_the_chosen_sport(rider, owner):
    for measure, value in (("ftp", 260), ("pace", "4:30"), ("resting_hr", 48), ("max_hr", 190)):
        form = {"measure": measure, "value": value, "since": rider.day(1), "sport": "swimming"}
        owner.post(PAGE, form)
    assert stored(rider, "sport")[2:] == [("cycling",), ("running",), ("",), ("swimming",)]


def test_the_threshold_stays_below_the_maximum_in_every_sport(rider):
    save(rider, "lthr", 180, sport="running")
    with pytest.raises(Refused, match="below maximum heart rate for running"):
        save(rider, "max_hr", 178)
    with pytest.raises(Refused, match="below maximum heart rate for cycling"):
        save(rider, "max_hr", 160, sport="cycling")
    save(rider, "max_hr", 195, sport="running")
    save(rider, "max_hr", 178)
    assert History(rider.athlete).on(rider.day(), "cycling")["max_hr"] == 178


def test_undoing_a_debrief_s_ftp_brings_back_the_source_and_range(rider, owner):
    save(rider, "ftp", 255, source="intervals", low=245, high=262)
    before = words(owner.get(PAGE))
    assert "Between 245 W and 262 W" in before and "Read from intervals.icu" in before
    action = approve_ftp(rider, 270, 0)
    assert "FTP 270 W From 3 March 2026 · Proposed by a debrief Remove" in words(owner.get(PAGE))
    agent_actions.answer(rider.athlete, action.pk, "undo", rider.origin)
    assert stored(rider, "value", "source", "low", "high")[0] == (255, "intervals", 245, 262)


def test_an_export_carries_them_and_its_import_can_be_undone(rider, clock):
    save(rider, "lthr", 172, sport="running", source="debrief", low=168, high=175)
    bea = Rider("bea", clock)
    bea.upload(exported(rider))
    names = ("measure", "value", "sport", "source", "low", "high")
    assert stored(bea, *names) == stored(rider, *names)
    lifecycle.undo_import(bea.athlete, bea.athlete.imports.get().pk, bea.origin)
    assert stored(bea, "value") == [(250,), (165,)]


def test_an_export_from_before_they_had_sports_still_imports(rider, clock):
    file, bea = account_file(rider), Rider("bea", clock)
    file["account"]["thresholds"] = [
        {"measure": measure, "since": "2025-01-01", "value": value}
        for measure, value in (("ftp", 240), ("pace", 280), ("lthr", 160))
    ]
    bea.upload(json.dumps(file).encode())
    sports = ("cycling", "running", "")
    assert stored(bea, "sport", "source")[2:] == [(sport, "imported") for sport in sports]


@pytest.mark.both_databases
def test_the_migration_tells_sources_from_the_log_and_from_imports(rider):
    save(rider, "pace", 270, source="intervals")
    approve_ftp(rider, 270, 1)
    file = account_file(rider)
    file["account"]["thresholds"].append({"measure": "ftp", "since": "2025-01-01", "value": 200})
    rider.upload(json.dumps(file).encode())
    save(rider, "max_hr", 190)
    with locked(rider.athlete.chain_id, rider.origin) as chain:
        chain.erase([rider.log("settings")[-1].seq], "Asked for.", about=rider.day())
    rider.athlete.thresholds.update(source="")

    import_module("athletes.migrations.0006_threshold_sport_and_source").give_sources(apps, None)
    sources = [source for (source,) in stored(rider, "source")]
    assert sources == ["typed", "typed", "intervals", "debrief", "imported", ""]


def test_a_run_s_targets_and_file_use_the_running_heart_rate(rider, owner):
    def shown(sport):
        details = workouts.Details(rider.day(1), gentlest(sport, "endurance", 45))
        workouts.add_workout(rider.athlete, details, rider.origin)
        pk = rider.athlete.workouts.latest("pk").pk
        file = owner.get(reverse("download_workout", args=[pk, "fit"])).content
        return re.findall(r"\d+ bpm", words(owner.get(reverse("workout", args=[pk])))), file

    run, ride = shown("running"), shown("cycling")
    save(rider, "lthr", 180, sport="running")
    targets, file = shown("running")
    assert int(max(targets)[:3]) > int(max(run[0])[:3]) and file != run[1]
    assert shown("cycling") == ride
