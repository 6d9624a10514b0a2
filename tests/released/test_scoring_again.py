"""What the first release stored of a faulty recording is scored again, once."""

import shutil
from pathlib import Path

from pytest import approx

from tests.ops.backups.sites import Installation

# Only columns that the first release has.
STORE_A_STUCK_METER = """
from tests.training.metrics.outings import Exactly, outing, ride
from training.metrics.packing import pack
from training.models import Activity, Recording
easy = ride(29.25, power=170)
stuck = outing("cycling", easy, ride(1.5, power=Exactly(1800)), easy)
rides = Recording.objects.filter(activity__load_source="power").order_by("-richness", "pk")
ride = rides.values("pk", "activity").last()
Recording.objects.filter(pk=ride["pk"]).update(streams=pack(stuck.streams), moving_s=3600)
Activity.objects.filter(pk=ride["activity"]).update(load=744, moving_s=3600)
"""


def test_stored_recordings_are_scored_again_with_one_entry(tmp_path):
    site = Installation(tmp_path)
    shutil.copytree(Path(__file__).parent / "0.1.0" / "home", site.home)
    site.manage("shell", "--no-imports", "-c", STORE_A_STUCK_METER)
    site.manage("migrate")
    before, entries = site.json("show", "ada", "activities"), len(site.json("show", "ada", "log"))
    for _ in range(2):
        site.manage("run_agent", "ada", "recheck")

    expected = [approx(46, abs=2) if each["load"] == 744 else each["load"] for each in before]
    assert 744 in [each["load"] for each in before]
    assert [each["load"] for each in site.json("show", "ada", "activities")] == expected
    (entry,) = [e for e in site.json("show", "ada", "log")[entries:] if e["kind"] == "activity"]
    assert entry["summary"] == f"Scored {len(before)} of your activities again."
    assert "such a part in 1 of them" in str(entry["detail"])
    assert "graded pace" in str(entry["detail"])
    assert site.json("verify_log")["ok"]


def test_the_second_releases_entry_names_only_what_has_changed_since(tmp_path):
    site = Installation(tmp_path)
    shutil.copytree(Path(__file__).parent / "0.2.0" / "home", site.home)
    site.manage("migrate")
    said = (
        "from training.models import Activity\n"
        "print(list(Activity.objects.order_by('pk').values_list('date', 'workout', 'is_pinned')))"
    )
    before = site.manage("shell", "--no-imports", "-c", said).stdout
    site.manage("run_agent", "ada", "recheck")

    *_, entry = [e for e in site.json("show", "ada", "log") if e["kind"] == "activity"]
    assert "graded pace" in str(entry["detail"]) and "sensor" not in str(entry["detail"])
    assert "datetime.date" in before
    assert site.manage("shell", "--no-imports", "-c", said).stdout == before
