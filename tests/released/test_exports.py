"""Each release's export of an account makes an account here."""

import datetime as dt
import io
import json

import pytest
from django.core.management import call_command

from agentlog.verify import first_fault
from agents.account.moving.importing import import_account
from agents.planning.inputs.digest import digest_of
from athletes.models import Job
from tests.agents.account.moving.checks import every_page_loads, rider_of
from tests.released.test_released import FOLDERS, rounded, with_keys_of
from training.models import Season

pytestmark = pytest.mark.both_databases


def printed(*arguments):
    call_command(*arguments, "--json", stdout=(out := io.StringIO()))
    return json.loads(out.getvalue())


@pytest.mark.parametrize("released", FOLDERS, ids=lambda folder: folder.name)
def test_it_imports_as_far_as_it_holds_and_coaching_carries_on(rider, clock, client, released):
    expected = json.loads((released / "expected.json").read_text())
    clock.move_to(dt.datetime.fromisoformat(expected["made_at"]))
    rider.rode([50, 60])
    export = released.with_name("exports") / f"{released.name}.zip"
    athlete = import_account(export, rider.origin, name="moved", email="").athlete

    for name, rows in [*expected["shown"].items(), ("log", expected["log"])]:
        shown = with_keys_of(rows, printed("show", "moved", name))
        assert rows and rounded(shown) == rounded(rows)
    notes = athlete.memories.filter(category="note")
    assert [each.text for each in notes] == expected["decrypted"]["memory"]
    assert [[t.question, t.answer] for t in athlete.turns.all()] == expected["decrypted"]["chat"]
    assert set(athlete.thresholds.values_list("measure", "sport")) == {
        ("ftp", "cycling"),
        ("lthr", ""),
    }
    assert athlete.workouts.filter(by_planner=True).exists()
    assert Season.objects.get(athlete=athlete).digest == digest_of(athlete)
    # The experiment that had drawn another style for her is the old site's.
    assert athlete.style == "balanced"
    replays = printed("replay", "moved")
    assert replays["replayed"] >= 5 and not replays["differs"]
    every_page_loads(client, athlete)

    moved = rider_of(athlete, clock)
    moved.go_to("09:00", 1)
    moved.tick()
    assert not Job.objects.exclude(error="").exists()
    assert [each.about for each in moved.log() if each.kind == "readiness"][-1] == moved.day()
    assert first_fault(athlete.chain) is None
